// Runs a program without a shell, and without files that could be left behind.

#ifndef HLSLRES_LIB_SUPPORT_CHILDPROCESS_H
#define HLSLRES_LIB_SUPPORT_CHILDPROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <sys/types.h>

namespace mlir::hlslres {

/// A file without a name, which lasts as long as this object.
class ScratchFile {
public:
  explicit ScratchFile(llvm::StringRef contents = "");
  ScratchFile(const ScratchFile &) = delete;
  ScratchFile &operator=(const ScratchFile &) = delete;
  ~ScratchFile();

  /// Negative if the file could not be made.
  int getDescriptor() const { return descriptor; }
  /// The name under which a child that is given this file opens it.
  std::string getPath() const {
    return "/dev/fd/" + std::to_string(descriptor);
  }
  std::string read() const;

private:
  int descriptor = -1;
};

class ChildProcess {
public:
  ChildProcess() = default;
  ~ChildProcess() { (void)wait(); }

  /// `arguments` starts with the program's path.
  llvm::Error start(llvm::ArrayRef<std::string> arguments,
                    llvm::ArrayRef<const ScratchFile *> files = {});

  /// Starts a copy of this process, which exits with what `work` returns.
  llvm::Error fork(llvm::function_ref<int()> work);

  /// The started child gets SIGXCPU or SIGXFSZ when it passes these.
  void limit(unsigned processorSeconds, size_t outputBytes) const;

  /// Returns the exit status, or the negated number of the signal that ended
  /// it.
  int wait();

  ScratchFile output;
  ScratchFile errors;

private:
  pid_t id = 0;
  int status = 0;
};

/// Runs `work` in a copy of this process, with limits on time and memory, and
/// returns its result. LLVM's and MLIR's binary readers trust their input, and
/// so may crash on a damaged file.
llvm::Expected<std::string>
runIsolated(size_t inputSize,
            llvm::function_ref<llvm::Expected<std::string>()> work);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_SUPPORT_CHILDPROCESS_H
