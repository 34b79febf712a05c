// A binding lock on disk, which many processes may extend at once.

#ifndef HLSLRES_LIB_DRIVER_LOCKFILE_H
#define HLSLRES_LIB_DRIVER_LOCKFILE_H

#include "Files.h"
#include "HLSLRes/Bindings/Lock.h"

namespace mlir::hlslres {

/// No other thread or process opens the file between `open` and `release`.
class LockFile {
public:
  LockFile() = default;
  LockFile(const LockFile &) = delete;
  ~LockFile() { release(); }

  /// Waits for its turn, and reads the file if there is one.
  llvm::Error open(StringRef path);

  /// The file to write before `release`, unless nothing was added.
  std::optional<OutputFile> getUpdate() const;

  void release();

  BindingLock contents;

private:
  std::string path;
  /// As `contents` printed when it was read; empty if there was no file.
  std::string original;
  int folder = -1;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_LOCKFILE_H
