// All that LLVM's support library lacks and each system does in its own way.
// Posix.cpp and Windows.cpp define it, and no other file calls the system.

#ifndef HLSLRES_LIB_SUPPORT_PLATFORM_H
#define HLSLRES_LIB_SUPPORT_PLATFORM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace mlir::hlslres::platform {

/// For a program's `main`: asks for this stack, and tunes the heap.
void prepareProcess(size_t stackSize);

/// Writes to standard error and exits with status 1, without allocating.
[[noreturn]] void exitWithMessage(llvm::ArrayRef<llvm::StringRef> texts);

/// Memory that the caller of a COM interface frees; null if there is none.
void *allocateForCaller(size_t size);

/// Whether this thread's stack is known to be as large.
bool hasStackOf(size_t size);

/// The CPU time that this thread has used.
std::chrono::nanoseconds getThreadTime();

/// The bytes that the process may use.
uint64_t getMemoryLimit();

/// Keeps a crash of `work` away from the caller: LLVM's and MLIR's binary
/// readers trust their input. Where processes can be copied, it runs in a copy,
/// with limits on time and memory.
llvm::Expected<std::string>
runIsolated(size_t inputSize,
            llvm::function_ref<llvm::Expected<std::string>()> work);

/// Whether a canonical path stands for an open descriptor.
bool namesDescriptor(llvm::StringRef path);

/// What a symbolic link holds, even if that leads to no file.
std::optional<std::string> readLink(llvm::StringRef path);

/// A file that cannot be left behind, and lasts as long as this object.
class ScratchFile {
public:
  ScratchFile();
  ScratchFile(const ScratchFile &) = delete;
  ScratchFile &operator=(const ScratchFile &) = delete;
  ~ScratchFile();

  /// Negative if the file could not be made.
  int getDescriptor() const { return descriptor; }
  /// The name under which this process opens it.
  const std::string &getPath() const { return path; }
  std::string read() const;

private:
  int descriptor = -1;
  std::string path;
};

/// Writes to a device or a pipe.
std::error_code writeStream(const std::string &path, llvm::StringRef bytes);

/// A file that is complete on disk before it takes its place. Where the file
/// system allows, it has no name until then, so that a kill leaves nothing.
class PendingFile {
public:
  /// `target` is canonical. A file that is replaced passes on its mode.
  explicit PendingFile(std::string target);
  ~PendingFile();

  std::error_code write(llvm::StringRef bytes);
  /// Frees the descriptor. The last step that a full disk can fail.
  std::error_code name();
  std::error_code replace();

private:
  struct State;
  std::unique_ptr<State> state;
};

/// From `start` to its end, this thread's signals wait.
class SignalDelay {
public:
  SignalDelay();
  ~SignalDelay();
  void start();

private:
  struct State;
  std::unique_ptr<State> state;
};

/// A turn at a folder, which no other thread or process has meanwhile.
class FolderLock {
public:
  explicit FolderLock(std::string folder) : folder(std::move(folder)) {}
  FolderLock(const FolderLock &) = delete;
  ~FolderLock();

  /// Without `waits`, gives `operation_would_block` if another has the turn.
  std::error_code lock(bool waits);

private:
  std::string folder;
  intptr_t handle = -1;
};

} // namespace mlir::hlslres::platform

#endif // HLSLRES_LIB_SUPPORT_PLATFORM_H
