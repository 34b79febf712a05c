// How every tool writes: outputs are whole, or left as they were.

#ifndef HLSLRES_LIB_SUPPORT_OUTPUTFILES_H
#define HLSLRES_LIB_SUPPORT_OUTPUTFILES_H

#include "Platform.h"

#include "llvm/Support/Error.h"

namespace mlir::hlslres {

struct OutputFile {
  /// "-" is standard output.
  std::string path;
  std::string bytes;
};

/// One name for all the ways to spell a file's path, whether it exists or not.
std::string getCanonicalPath(llvm::StringRef path);

/// Whether the path is a device, a pipe or an open descriptor, which is written
/// and not replaced.
bool isStream(llvm::StringRef path);

/// Refuses outputs that would replace an input or each other.
llvm::Error checkOutputs(llvm::ArrayRef<OutputFile> outputs,
                         llvm::ArrayRef<std::string> inputs);

/// Writes every file in full before it replaces the first. A replaced file
/// keeps its mode, and a symbolic link to it stays a link.
llvm::Error writeOutputs(llvm::ArrayRef<OutputFile> outputs,
                         llvm::raw_ostream *standardOutput);

/// Gives a name to upstream's tools, which empty their output when they start
/// and delete it when they fail.
class StagedOutput {
public:
  /// Returns the name to write to in place of `path`.
  std::string stage(llvm::StringRef path);

  /// Moves what was written to the real path.
  llvm::Error commit(llvm::ArrayRef<std::string> inputs = {});

private:
  std::string path = "-";
  platform::ScratchFile scratch;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_SUPPORT_OUTPUTFILES_H
