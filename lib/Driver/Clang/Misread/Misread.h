// Clang gives some expressions another meaning than HLSL does, and its IR no
// longer shows the right one. They are found in clang's syntax tree, and
// written in a way that it understands.

#ifndef HLSLRES_LIB_DRIVER_CLANG_MISREAD_MISREAD_H
#define HLSLRES_LIB_DRIVER_CLANG_MISREAD_MISREAD_H

#include "mlir/IR/MLIRContext.h"

#include <string>

namespace mlir::hlslres {

struct ClangReading {
  /// Preprocessed.
  StringRef source;
  /// Empty if clang crashed.
  StringRef ir;
  /// Its standard error.
  StringRef messages;
  /// Before HLSL 2021, `&&`, `||` and `?:` evaluate all their operands.
  bool isBefore2021 = false;
};

/// Whether the tree is worth another run of clang. It errs towards yes.
bool mayBeMisread(const ClangReading &reading);

/// The tree does not say which file an offset is in. So the source must begin
/// this far into its file, which is beyond the end of the prelude.
constexpr size_t treeSourceOffset = 1 << 20;

/// Returns the source with the same lines. `tree` is from `-ast-dump=json`.
FailureOr<std::string> repairMisread(const ClangReading &reading,
                                     StringRef tree, MLIRContext *context);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_CLANG_MISREAD_MISREAD_H
