// Matches an entry point's stage variables to its parameters and their members.

#ifndef HLSLRES_LIB_IMPORT_REPAIR_SIGNATURES_H
#define HLSLRES_LIB_IMPORT_REPAIR_SIGNATURES_H

#include "Import/Read/DebugTypes.h"

namespace llvm::hlslres {

constexpr unsigned inputSpace = 7, outputSpace = 8;

using StageElements = DenseMap<const GlobalVariable *, DebugType>;

/// Needs unoptimised IR with debug info, and adds nothing without. Clang takes
/// an `out` parameter for an input that holds a pointer; this makes it an
/// output.
Error describeSignature(Function &entry, StageElements &elements);

} // namespace llvm::hlslres

#endif // HLSLRES_LIB_IMPORT_REPAIR_SIGNATURES_H
