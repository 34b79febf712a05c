// Turns what clang says into diagnostics.

#ifndef HLSLRES_LIB_DRIVER_CLANG_CLANGMESSAGES_H
#define HLSLRES_LIB_DRIVER_CLANG_CLANGMESSAGES_H

#include "mlir/IR/Location.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::hlslres {

constexpr unsigned oldestClang = 22, newestClang = 23;

/// The major version, from clang's IR or from what --version prints.
std::optional<unsigned> findClangVersion(StringRef text);

/// What --version prints.
std::string askClangVersion(StringRef clang);

/// Refuses a clang whose `text` does not show a supported version.
LogicalResult checkClangVersion(StringRef clang, StringRef text,
                                Location location);

/// Clang is asked to warn of these, but the warnings are not passed on.
struct LossyConversions {
  /// Lines, of any file.
  DenseSet<unsigned> ofFloats, ofIntegers;
};
LossyConversions findLossyConversions(StringRef errors);

/// Clang 22 loops for ever on some casts of matrices.
constexpr unsigned maxClangSeconds = 30;

struct ClangRun {
  std::string clang;
  /// As ChildProcess::wait gives it.
  int status;
  StringRef errors;
};

/// A message without a place of its own goes to `location`.
LogicalResult reportClangRun(const ClangRun &run, Location location,
                             bool warningsAsErrors);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_CLANG_CLANGMESSAGES_H
