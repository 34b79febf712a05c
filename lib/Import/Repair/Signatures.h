// Matches an entry point's stage variables to its parameters and their members.

#ifndef HLSLRES_LIB_IMPORT_REPAIR_SIGNATURES_H
#define HLSLRES_LIB_IMPORT_REPAIR_SIGNATURES_H

#include "Import/Read/DebugTypes.h"

namespace llvm::hlslres {

constexpr unsigned inputSpace = 7, outputSpace = 8;

/// What the source says about a stage variable.
struct StageElement {
  DebugType type;
  /// Its own, and those of the parameter and the members around it.
  SmallVector<StringRef, 2> specifiers = {};
  std::optional<uint32_t> location = {};
  StringRef vulkanBuiltIn = {};
  std::optional<WrittenWord> unsupportedAttribute = {};
  /// Whether a row of the signature is a row of the matrix, or a column.
  bool isRowMajor = false;
};
using StageElements = DenseMap<const GlobalVariable *, StageElement>;

/// Needs unoptimised IR with debug info, and adds nothing without. Clang takes
/// an `out` parameter for an input that holds a pointer; this makes it an
/// output.
Error describeSignature(Function &entry, const SourceScan *source,
                        StageElements &elements);

} // namespace llvm::hlslres

#endif // HLSLRES_LIB_IMPORT_REPAIR_SIGNATURES_H
