// Binding locks on disk, which many processes may extend at once.

#ifndef HLSLRES_LIB_DRIVER_LOCKFILE_H
#define HLSLRES_LIB_DRIVER_LOCKFILE_H

#include "Bindings/Locks/LockEditor.h"
#include "HLSLRes/Driver/Driver.h"
#include "Support/OutputFiles.h"

#include <list>

namespace mlir::hlslres {

struct LockFile {
  std::string path;
  /// Why it cannot be used; then there is no editor.
  std::string error;
  BindingLock contents;
  std::optional<LockEditor> editor;
  bool exists = false;
  /// Whether `contents` has more than the disk.
  bool isAhead = false;
};

/// The locks of one run, which no other run opens between `open` and `release`.
class LockFiles {
public:
  /// Waits for its turn, and reads the files that exist.
  void open(ArrayRef<std::string> paths, const DriverHost &host);

  LockFile &get(StringRef path) { return files[getCanonicalPath(path)]; }

  /// The files to write before `release`.
  std::vector<OutputFile> getUpdates() const;

  void release() { folders.clear(); }

private:
  std::map<std::string, LockFile> files;
  std::list<platform::FolderLock> folders;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_LOCKFILE_H
