// Binding locks on disk, which many processes may extend at once.

#include "LockFile.h"

#include "Options.h"
#include "Support/ReadFiles.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <thread>

using namespace mlir;
using namespace mlir::hlslres;
using llvm::Error;

static std::error_code awaitTurn(platform::FolderLock &folder, StringRef path,
                                 const DriverHost &host) {
  // The short waits of a parallel build are not worth a message.
  constexpr unsigned quietMilliseconds = 250;
  for (unsigned waited = 0; waited < quietMilliseconds; ++waited) {
    if (std::error_code code = folder.lock(/*waits=*/false);
        code != std::errc::operation_would_block)
      return code;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  if (host.report)
    host.report({DiagnosticSeverity::Note, "", 0, 0,
                 ("waiting for the binding lock '" + path +
                  "', whose folder another build holds")
                     .str()});
  return folder.lock(/*waits=*/true);
}

static Error readLockFile(LockFile &file) {
  if (file.path == "-" || isStream(file.path))
    return makeError("it is not a file");
  file.exists = llvm::sys::fs::exists(file.path);
  if (file.exists) {
    llvm::Expected<std::string> text = readTextFile(file.path);
    if (!text)
      return text.takeError();
    if (Error error = BindingLock::parse(*text).moveInto(file.contents))
      return error;
  }
  file.editor.emplace(file.contents);
  return Error::success();
}

void LockFiles::open(ArrayRef<std::string> paths, const DriverHost &host) {
  for (const std::string &path : paths)
    get(path).path = path;
  // A file is replaced or may not exist, and a second one would stay behind. So
  // turns are taken on folders, in one order, which no two runs can deadlock.
  std::map<std::string, SmallVector<LockFile *>> byFolder;
  for (auto &[canonical, file] : files)
    byFolder[llvm::sys::path::parent_path(canonical).str()].push_back(&file);
  for (auto &[name, inside] : byFolder) {
    std::error_code refusal =
        awaitTurn(folders.emplace_back(name.empty() ? "." : name),
                  inside.front()->path, host);
    for (LockFile *file : inside)
      if (Error error =
              refusal ? makeError(refusal.message()) : readLockFile(*file))
        file->error = "cannot use the binding lock '" + file->path +
                      "': " + toString(std::move(error));
  }
}

std::vector<OutputFile> LockFiles::getUpdates() const {
  std::vector<OutputFile> updates;
  for (const LockFile &file : llvm::make_second_range(files)) {
    if (!file.isAhead)
      continue;
    llvm::raw_string_ostream stream(
        updates.emplace_back(OutputFile{file.path, {}}).bytes);
    file.contents.print(stream);
  }
  return updates;
}
