// What the source says of a scalar beyond its bits.

#ifndef HLSLRES_LIB_IMPORT_READ_SCALARFLAGS_H
#define HLSLRES_LIB_IMPORT_READ_SCALARFLAGS_H

#include "DebugTypes.h"
#include "HLSLRes/Dialect/HLSLRes/Types.h"

namespace mlir::hlslres::importer {

/// From debug info, or else from the words of the declaration. Either may be
/// missing.
ScalarFlags findScalarFlags(Type type, llvm::hlslres::DebugType debug,
                            ArrayRef<StringRef> specifiers);

} // namespace mlir::hlslres::importer

#endif // HLSLRES_LIB_IMPORT_READ_SCALARFLAGS_H
