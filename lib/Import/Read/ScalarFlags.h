// What debug info says of a scalar beyond its bits.

#ifndef HLSLRES_LIB_IMPORT_READ_SCALARFLAGS_H
#define HLSLRES_LIB_IMPORT_READ_SCALARFLAGS_H

#include "DebugTypes.h"
#include "HLSLRes/Dialect/HLSLRes/Types.h"

namespace mlir::hlslres::importer {

ScalarFlags findScalarFlags(Type type, llvm::hlslres::DebugType debug);

} // namespace mlir::hlslres::importer

#endif // HLSLRES_LIB_IMPORT_READ_SCALARFLAGS_H
