// A binding lock on disk, which many processes may extend at once.

#include "LockFile.h"

#include "Options.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::hlslres;
using llvm::Error;

static std::string print(const BindingLock &lock) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  lock.print(stream);
  return text;
}

Error LockFile::open(StringRef given) {
  path = given;
  auto fail = [&](const Twine &reason) {
    return makeError("cannot use the binding lock '" + path + "': " + reason);
  };
  if (path == "-" || isStream(path))
    return fail("it is not a file");

  // The file itself is replaced or may not exist, and a second one would stay
  // behind. So the turns are taken on its folder.
  std::string name = llvm::sys::path::parent_path(getCanonicalPath(path)).str();
  folder = ::open(name.empty() ? "." : name.c_str(),
                  O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0 ||
      llvm::sys::RetryAfterSignal(-1, flock, folder, LOCK_EX) != 0)
    return fail(llvm::sys::StrError());
  if (!llvm::sys::fs::exists(path))
    return Error::success();

  llvm::Expected<std::string> text = readTextFile(path);
  if (!text)
    return fail(toString(text.takeError()));
  if (Error error = BindingLock::parse(*text).moveInto(contents))
    return fail(toString(std::move(error)));
  original = print(contents);
  return Error::success();
}

std::optional<OutputFile> LockFile::getUpdate() const {
  std::string text = print(contents);
  if (path.empty() || text == original)
    return std::nullopt;
  return OutputFile{path, std::move(text)};
}

void LockFile::release() {
  if (folder < 0)
    return;
  // A child that another thread is starting may still share the descriptor.
  flock(folder, LOCK_UN);
  close(std::exchange(folder, -1));
}
