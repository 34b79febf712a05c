// Encodes a function and its control flow.

#ifndef HLSLRES_LIB_TARGET_SPIRV_FUNCTIONWRITER_H
#define HLSLRES_LIB_TARGET_SPIRV_FUNCTIONWRITER_H

#include "DebugWriter.h"
#include "Instructions.h"

namespace mlir::hlslres::spirv_writer {

void writeFunction(ModuleWriter &module, InstructionWriter &instructions,
                   DebugWriter &debug, spirv::FuncOp function);

} // namespace mlir::hlslres::spirv_writer

#endif // HLSLRES_LIB_TARGET_SPIRV_FUNCTIONWRITER_H
