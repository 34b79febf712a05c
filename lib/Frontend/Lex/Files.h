// Finds included files as DXC does on Windows.

#ifndef HLSLRES_LIB_FRONTEND_LEX_FILES_H
#define HLSLRES_LIB_FRONTEND_LEX_FILES_H

#include "DiskFiles.h"

#include <set>

namespace mlir::hlslres::frontend {

/// Spells `1.#INF` as one token of the same length.
void joinInfinities(std::string &text);
/// The text as it was before that.
std::string splitInfinities(StringRef text);

/// Whether DXC finds this header without a file, and we do not.
bool isBuiltOnlyIntoDXC(StringRef header);
constexpr StringLiteral joinedInfinity = "1._INF";

/// Clang sees one search folder, which does not exist. A name in it is looked
/// for beside each file that is being read, innermost first, and then in the
/// folders of `-I`, and last among the built-in headers. Backslashes and letter
/// case do not matter.
class IncludedFiles : public llvm::vfs::ProxyFileSystem {
public:
  IncludedFiles(const FrontEndOptions &options, std::set<std::string> *read);

  /// Keeps the input's decoded text, and returns what clang must read.
  StringRef addInput(StringRef name, std::string text);
  /// Null unless `buffer` is the text of the input or of an include.
  const LexedText *findLexed(const char *buffer) const {
    return lexedTexts.lookup(buffer);
  }

  void enter(StringRef file);
  void leave();
  unsigned getDepth() const { return includerFolders.size(); }
  /// Its name changes with the files that are being read, because clang
  /// remembers what it has found under a name.
  StringRef getSearchFolder() const { return searchFolder; }
  /// Why the last file that exists could not be read.
  std::string takeFault() { return std::exchange(fault, {}); }

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &path) override;

private:
  using Contents = DiskFiles::File;
  DiskFiles &getDiskFiles();
  const Contents *find(StringRef path);
  const Contents *load(const std::string &path);
  const Contents *loadBuiltIn(StringRef name);
  void renameSearchFolder();

  const FrontEndOptions &options;
  std::set<std::string> *read;
  DiskFiles ownFiles;
  std::vector<std::string> includerFolders;
  std::string searchFolder, fault;
  unsigned numSearches = 0;
  llvm::StringMap<std::shared_ptr<const Contents>> loaded;
  std::shared_ptr<const Contents> input;
  DenseMap<const char *, const LexedText *> lexedTexts;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_FILES_H
