// Reads inputs as people save them.

#ifndef HLSLRES_LIB_DRIVER_READFILES_H
#define HLSLRES_LIB_DRIVER_READFILES_H

#include "Support/Text.h"
#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::hlslres {

/// The largest file that the driver reads.
constexpr uint64_t maxInputSize = uint64_t(128) << 20;

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(StringRef path);

llvm::Expected<std::string> readTextFile(StringRef path);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_READFILES_H
