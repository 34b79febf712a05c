// Keeps a reader that may crash away from the caller's process.

#ifndef HLSLRES_LIB_SUPPORT_ISOLATION_H
#define HLSLRES_LIB_SUPPORT_ISOLATION_H

#include "llvm/Support/Error.h"

#include <string>

namespace mlir::hlslres {

/// Runs `work` in a copy of this process, with limits on time and memory, and
/// returns its result. LLVM's and MLIR's binary readers trust their input, and
/// so may crash on a damaged file.
llvm::Expected<std::string>
runIsolated(size_t inputSize,
            llvm::function_ref<llvm::Expected<std::string>()> work);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_SUPPORT_ISOLATION_H
