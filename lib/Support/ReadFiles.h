// Reads inputs as people save them.

#ifndef HLSLRES_LIB_SUPPORT_READFILES_H
#define HLSLRES_LIB_SUPPORT_READFILES_H

#include "Text.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::hlslres {

/// The largest file that is read.
constexpr uint64_t maxInputSize = uint64_t(128) << 20;

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(llvm::StringRef path);

llvm::Expected<std::string> readTextFile(llvm::StringRef path);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_SUPPORT_READFILES_H
