// Makes a typed program of a shader.

#ifndef HLSLRES_LIB_TARGET_DXIL_TRANSLATE_H
#define HLSLRES_LIB_TARGET_DXIL_TRANSLATE_H

#include "Shader.h"
#include "Target/DXIL/Bitcode/Program.h"

namespace mlir::hlslres::dxil {

/// Adds the functions, with the globals and declarations that they use.
LogicalResult translateFunctions(const Shader &shader, typed::Program &program);

/// Adds the named `!dx.*` metadata. The functions must be there.
void translateMetadata(const Shader &shader, typed::Program &program);

/// Does both, and sets the data layout.
LogicalResult translateProgram(const Shader &shader, typed::Program &program);

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_TRANSLATE_H
