// Reads inputs as people save them, and writes outputs whole or not at all.

#ifndef HLSLRES_LIB_DRIVER_FILES_H
#define HLSLRES_LIB_DRIVER_FILES_H

#include "Support/Text.h"
#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::hlslres {

/// The largest file that the driver reads.
constexpr uint64_t maxInputSize = uint64_t(128) << 20;

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(StringRef path);

llvm::Expected<std::string> readTextFile(StringRef path);

struct OutputFile {
  /// "-" is standard output.
  std::string path;
  std::string bytes;
};

/// One name for all the ways to spell a file's path, whether it exists or not.
std::string getCanonicalPath(StringRef path);

/// Whether the path is a device or a pipe, which is written and not replaced.
bool isStream(StringRef path);

/// Refuses outputs that would replace an input or each other.
llvm::Error checkOutputs(ArrayRef<OutputFile> outputs,
                         ArrayRef<std::string> inputs);

/// Writes every file in full before it replaces the first.
llvm::Error writeOutputs(ArrayRef<OutputFile> outputs,
                         raw_ostream *standardOutput);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_FILES_H
