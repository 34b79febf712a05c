// The files on disk that shaders include, each read and lexed once.

#ifndef HLSLRES_LIB_FRONTEND_LEX_DISKFILES_H
#define HLSLRES_LIB_FRONTEND_LEX_DISKFILES_H

#include "HLSLRes/Frontend/Frontend.h"
#include "LexedText.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <mutex>

namespace mlir::hlslres::frontend {

class DiskFiles {
public:
  struct File {
    /// Its name is the path as the disk spells it.
    llvm::vfs::Status status;
    std::string text;
    /// It points into `text`.
    LexedText lexed;
    /// Why it could not be read, if so.
    std::string fault;

    /// Takes the decoded text, or its error.
    File(const llvm::vfs::Status &found, llvm::Expected<std::string> read);
    File(const File &) = delete;
    File &operator=(const File &) = delete;
  };

  /// The file at `path` in any letter case; null if there is none.
  std::shared_ptr<const File> find(const std::string &path);
  /// A job's input, which the driver has read. Jobs share it if it is the same.
  std::shared_ptr<const File> share(const llvm::vfs::Status &status,
                                    std::string text);

private:
  std::optional<std::shared_ptr<const File>> lookUp(StringRef key);
  std::shared_ptr<const File> remember(StringRef key,
                                       std::shared_ptr<const File> file);

  std::mutex mutex;
  llvm::StringMap<std::shared_ptr<const File>> known;
  size_t numBytes = 0;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_DISKFILES_H
