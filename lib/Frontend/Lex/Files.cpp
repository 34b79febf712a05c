// Finds included files as DXC does on Windows.

#include "Files.h"

#include "SourceCache.h"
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

bool isBuiltOnlyIntoDXC(StringRef header) {
  return llvm::is_contained(
      {"dx/linalg.h", "vk/opcode_selector.h"},
      paths::convert_to_slash(header, paths::Style::windows));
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

DiskFiles &IncludedFiles::getDiskFiles() {
  return options.sourceCache ? options.sourceCache->files : ownFiles;
}

StringRef IncludedFiles::addInput(StringRef name, std::string text) {
  input = getDiskFiles().share(makeStatus(name), std::move(text));
  lexedTexts[input->text.data()] = &input->lexed;
  return input->text;
}

const IncludedFiles::Contents *IncludedFiles::load(const std::string &path) {
  auto [known, isNew] = loaded.try_emplace(path);
  std::shared_ptr<const Contents> &contents = known->second;
  if (isNew && !options.readInclude)
    contents = getDiskFiles().find(path);
  else if (auto given = isNew ? options.readInclude(path) : std::nullopt)
    contents = std::make_shared<Contents>(makeStatus(path),
                                          decodeText({*given, path}));
  if (isNew && contents && read)
    read->insert(contents->status.getName().str());
  return contents.get();
}

/// It is no file, so no depfile lists it.
const IncludedFiles::Contents *IncludedFiles::loadBuiltIn(StringRef name) {
  struct Header {
    StringLiteral name, text;
  };
  static constexpr Header headers[] = {
#include "BuiltInHeaders.inc"
  };
  for (const Header &header : headers) {
    if (!header.name.equals_insensitive(name))
      continue;
    std::string path = ("<built-in>/" + header.name).str();
    std::shared_ptr<const Contents> &contents = loaded[path];
    if (!contents)
      contents =
          std::make_shared<Contents>(makeStatus(path), header.text.str());
    return contents.get();
  }
  return nullptr;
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
    if (const Contents *contents = load(candidate)) {
      fault = contents->fault;
      return fault.empty() ? contents : nullptr;
    }
  }
  return loadBuiltIn(name);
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
  lexedTexts[contents->text.data()] = &contents->lexed;
  return std::make_unique<DecodedFile>(contents->status, contents->text);
}

} // namespace mlir::hlslres::frontend
