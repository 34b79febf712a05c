// The files on disk that shaders include, each read and lexed once.

#include "DiskFiles.h"

#include "Files.h"
#include "Support/ReadFiles.h"
#include "llvm/Support/Path.h"

namespace mlir::hlslres::frontend {

namespace fs = llvm::sys::fs;
namespace paths = llvm::sys::path;
using llvm::vfs::Status;

/// The entry of `folder` with this name in any letter case; the first by name
/// if there are several.
static std::optional<std::string> findEntry(StringRef folder, StringRef name) {
  std::optional<std::string> found;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
       !error && entry != end; entry.increment(error))
    if (StringRef own = paths::filename(entry->path());
        own.equals_insensitive(name) && (!found || own < *found))
      found = own.str();
  return found;
}

static std::optional<std::string> matchLetterCase(StringRef path) {
  SmallString<256> known;
  for (StringRef part :
       llvm::make_range(paths::begin(path), paths::end(path))) {
    SmallString<256> longer = known;
    paths::append(longer, part);
    if (fs::exists(longer))
      known = longer;
    else if (std::optional<std::string> entry = findEntry(known, part))
      paths::append(known, *entry);
    else
      return std::nullopt;
  }
  return known.str().str();
}

DiskFiles::File::File(const Status &found, llvm::Expected<std::string> read) {
  if (llvm::Error error = std::move(read).moveInto(text))
    fault = toString(std::move(error));
  joinInfinities(text);
  lexed = LexedText(text);
  status = Status::copyWithNewSize(found, text.size());
  status.ExposesExternalVFSPath = true;
}

static std::shared_ptr<const DiskFiles::File> readInclude(StringRef path) {
  fs::file_status onDisk;
  if (fs::status(path, onDisk) || !fs::is_regular_file(onDisk))
    return nullptr;
  return std::make_shared<DiskFiles::File>(
      Status::copyWithNewName(onDisk, path), readTextFile(path));
}

std::optional<std::shared_ptr<const DiskFiles::File>>
DiskFiles::lookUp(StringRef key) {
  std::lock_guard lock(mutex);
  auto entry = known.find(key);
  return entry == known.end() ? std::nullopt : std::optional(entry->second);
}

std::shared_ptr<const DiskFiles::File>
DiskFiles::remember(StringRef key, std::shared_ptr<const File> file) {
  constexpr size_t maxBytes = 16 << 20, bytesPerEntry = 256;
  std::lock_guard lock(mutex);
  if (numBytes > maxBytes) {
    known.clear();
    numBytes = 0;
  }
  numBytes += bytesPerEntry + key.size() +
              (file ? file->text.size() + file->lexed.getNumBytes() : 0);
  return known[key] = std::move(file);
}

std::shared_ptr<const DiskFiles::File>
DiskFiles::find(const std::string &path) {
  if (auto earlier = lookUp(path))
    return *earlier;
  std::shared_ptr<const File> file = readInclude(path);
  if (std::optional<std::string> other =
          file ? std::nullopt : matchLetterCase(path))
    file = readInclude(*other);
  return remember(path, std::move(file));
}

std::shared_ptr<const DiskFiles::File> DiskFiles::share(const Status &status,
                                                        std::string text) {
  // No path has a null byte.
  std::string key = status.getName().str() + '\0';
  joinInfinities(text);
  if (auto earlier = lookUp(key); earlier && (*earlier)->text == text)
    return *earlier;
  return remember(key, std::make_shared<File>(status, std::move(text)));
}

} // namespace mlir::hlslres::frontend
