// Finds included files as DXC does on Windows.

#include "Files.h"

#include "Support/ReadFiles.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace mlir::hlslres::frontend {

namespace fs = llvm::sys::fs;
namespace paths = llvm::sys::path;
namespace vfs = llvm::vfs;

void joinInfinities(std::string &text) {
  for (size_t at = 0; (at = text.find("1.#INF", at)) != std::string::npos;)
    text.replace(at, joinedInfinity.size(), joinedInfinity);
}

std::string splitInfinities(StringRef joined) {
  std::string text = joined.str();
  for (size_t at = 0;
       (at = text.find(joinedInfinity, at)) != std::string::npos;)
    text.replace(at, joinedInfinity.size(), "1.#INF");
  return text;
}

bool isBuiltIntoDXC(StringRef header) {
  return llvm::is_contained(
      {"dx/linalg.h", "enable_if", "type_traits", "vector_utils",
       "vk/khr/cooperative_matrix.h", "vk/opcode_selector.h", "vk/spirv.h"},
      paths::convert_to_slash(header, paths::Style::windows));
}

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

static std::string joinPath(StringRef folder, StringRef name) {
  SmallString<256> path(paths::convert_to_slash(folder, paths::Style::windows));
  paths::append(path, name);
  paths::remove_dots(path);
  return path.str().str();
}

namespace {

class DecodedFile : public vfs::File {
public:
  DecodedFile(const vfs::Status &own, StringRef text) : own(own), text(text) {}

  llvm::ErrorOr<vfs::Status> status() override { return own; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const Twine &, int64_t, bool, bool) override {
    return llvm::MemoryBuffer::getMemBuffer(text, own.getName());
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status own;
  StringRef text;
};

} // namespace

IncludedFiles::IncludedFiles(const FrontEndOptions &options,
                             std::set<std::string> *read)
    : ProxyFileSystem(vfs::getRealFileSystem()), options(options), read(read) {
  renameSearchFolder();
}

void IncludedFiles::enter(StringRef file) {
  includerFolders.push_back(paths::parent_path(file).str());
  renameSearchFolder();
}

void IncludedFiles::leave() {
  includerFolders.pop_back();
  renameSearchFolder();
}

void IncludedFiles::renameSearchFolder() {
  searchFolder = ("<search " + Twine(++numSearches) + ">").str();
}

/// A host's files are told apart by their paths.
static vfs::Status makeStatus(StringRef path) {
  SmallString<256> plain(path);
  paths::remove_dots(plain, /*remove_dot_dot=*/true);
  return vfs::Status(path, fs::UniqueID(1, llvm::xxh3_64bits(plain)), {}, 0, 0,
                     0, fs::file_type::regular_file, fs::all_read);
}

std::optional<IncludedFiles::Contents>
IncludedFiles::fetch(const std::string &path) {
  std::optional<std::string> given;
  fs::file_status onDisk;
  if (options.readInclude
          ? !(given = options.readInclude(path))
          : fs::status(path, onDisk) || !fs::is_regular_file(onDisk))
    return std::nullopt;
  if (read)
    read->insert(path);
  llvm::Expected<std::string> text =
      given ? decodeText({*given, path}) : readTextFile(path);
  if (!text) {
    fault = toString(text.takeError());
    return std::nullopt;
  }
  joinInfinities(*text);
  vfs::Status status = vfs::Status::copyWithNewSize(
      given ? makeStatus(path) : vfs::Status::copyWithNewName(onDisk, path),
      text->size());
  status.ExposesExternalVFSPath = true;
  return Contents{status, std::move(*text)};
}

const IncludedFiles::Contents *IncludedFiles::load(const std::string &path) {
  auto [known, isNew] = loaded.try_emplace(path);
  std::optional<Contents> &contents = known->second;
  if (isNew)
    contents = fetch(path);
  return contents ? &*contents : nullptr;
}

const IncludedFiles::Contents *IncludedFiles::find(StringRef path) {
  bool isSearched = path.consume_front(searchFolder + "/");
  if (!isSearched && !paths::is_absolute(path))
    return nullptr;
  std::string name = paths::convert_to_slash(path, paths::Style::windows);
  std::vector<std::string> candidates;
  if (paths::is_absolute(name)) {
    candidates.push_back(name);
  } else {
    for (const std::string &folder : llvm::reverse(includerFolders))
      candidates.push_back(joinPath(folder, name));
    for (const std::string &folder : options.includeFolders)
      candidates.push_back(joinPath(folder, name));
  }
  for (const std::string &candidate : candidates) {
    if (const Contents *contents = load(candidate); contents || !fault.empty())
      return contents;
    if (options.readInclude)
      continue;
    if (std::optional<std::string> other = matchLetterCase(candidate))
      if (const Contents *contents = load(*other); contents || !fault.empty())
        return contents;
  }
  return nullptr;
}

/// Clang asks for the folder of a name before it opens the file.
llvm::ErrorOr<vfs::Status> IncludedFiles::status(const Twine &path) {
  std::string name = path.str();
  return vfs::Status(name, fs::UniqueID(0, llvm::hash_value(name)), {}, 0, 0, 0,
                     fs::file_type::directory_file, fs::all_all);
}

llvm::ErrorOr<std::unique_ptr<vfs::File>>
IncludedFiles::openFileForRead(const Twine &path) {
  const Contents *contents = find(path.str());
  if (!contents)
    return std::make_error_code(std::errc::no_such_file_or_directory);
  return std::make_unique<DecodedFile>(contents->status, contents->text);
}

} // namespace mlir::hlslres::frontend
