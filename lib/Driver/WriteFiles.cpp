// Writes outputs whole or not at all.

#include "Files.h"
#include "Options.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <deque>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::hlslres;
using llvm::Error;
namespace fs = llvm::sys::fs;

std::string hlslres::getCanonicalPath(StringRef path) {
  SmallString<128> real;
  if (!fs::real_path(path, real))
    return real.str().str();
  StringRef folder = llvm::sys::path::parent_path(path);
  if (fs::real_path(folder.empty() ? "." : folder, real))
    return path.str();
  llvm::sys::path::append(real, llvm::sys::path::filename(path));
  return real.str().str();
}

bool hlslres::isStream(StringRef path) {
  fs::file_status status;
  return !fs::status(path, status) && !fs::is_regular_file(status) &&
         !fs::is_directory(status);
}

Error hlslres::checkOutputs(ArrayRef<OutputFile> outputs,
                            ArrayRef<std::string> inputs) {
  llvm::StringSet<> paths;
  for (const OutputFile &output : outputs) {
    if (output.path == "-" || isStream(output.path))
      continue;
    if (outputs.size() > 1 &&
        !paths.insert(getCanonicalPath(output.path)).second)
      return makeError("two outputs would be written to '" + output.path + "'");
    for (const std::string &input : inputs)
      if (fs::equivalent(input, output.path))
        return makeError("the output '" + output.path +
                         "' would overwrite the input '" + input + "'");
  }
  return Error::success();
}

namespace {

/// An output that is complete on disk but not yet in its place. Where the file
/// system allows, it has no name until then, so that a kill leaves nothing.
class PendingFile {
public:
  explicit PendingFile(const OutputFile &output) : output(output) {}
  PendingFile(const PendingFile &) = delete;

  ~PendingFile() {
    if (descriptor >= 0)
      close(descriptor);
    if (!temporary.empty())
      unlink(temporary.c_str());
  }

  Error write() {
    if (fs::is_directory(output.path))
      return fail(EISDIR);
    if (isStream(output.path))
      descriptor = open(output.path.c_str(), O_WRONLY | O_CLOEXEC);
    else
      openBeside();
    if (descriptor < 0)
      return fail(errno);
    for (StringRef rest = output.bytes; !rest.empty();) {
      ssize_t count = llvm::sys::RetryAfterSignal(-1, ::write, descriptor,
                                                  rest.data(), rest.size());
      if (count < 0)
        return fail(errno);
      rest = rest.drop_front(count);
    }
    return Error::success();
  }

  /// The last step that a full disk can fail.
  Error name() {
    if (target.empty())
      return Error::success();
    std::string self = "/proc/self/fd/" + std::to_string(descriptor);
    if (temporary.empty() && !tryNames([&](const char *path) {
          return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path,
                        AT_SYMLINK_FOLLOW);
        }))
      return fail(errno);
    if (close(std::exchange(descriptor, -1)) != 0)
      return fail(errno);
    return Error::success();
  }

  Error replace() {
    if (!target.empty() && rename(temporary.c_str(), target.c_str()) != 0)
      return fail(errno);
    temporary.clear();
    return Error::success();
  }

private:
  Error fail(int code) const {
    return makeError("cannot write '" + output.path +
                     "': " + llvm::sys::StrError(code));
  }

  bool tryNames(function_ref<int(const char *)> create) {
    for (unsigned attempt = 0; attempt < 1000; ++attempt) {
      std::string path = (folder + "/.hlslres-" + Twine(getpid()) + "-" +
                          Twine(gettid()) + "-" + Twine(attempt))
                             .str();
      if (create(path.c_str()) >= 0) {
        temporary = path;
        return true;
      }
      if (errno != EEXIST)
        break;
    }
    return false;
  }

  void openBeside() {
    // Writing through a symbolic link keeps the link.
    target = fs::is_symlink_file(output.path) ? getCanonicalPath(output.path)
                                              : output.path;
    folder = llvm::sys::path::parent_path(target);
    if (folder.empty())
      folder = ".";
    if (access("/proc/self/fd", X_OK) == 0)
      descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
      tryNames([&](const char *path) {
        return descriptor =
                   open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
      });
  }

  const OutputFile &output;
  /// `target` is empty for a stream.
  std::string target, folder, temporary;
  int descriptor = -1;
};

} // namespace

Error hlslres::writeOutputs(ArrayRef<OutputFile> outputs,
                            raw_ostream *standardOutput) {
  sigset_t all, old;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, nullptr, &old);
  // Declared first, so that signals wait until temporary names are gone.
  llvm::scope_exit unblock(
      [&] { pthread_sigmask(SIG_SETMASK, &old, nullptr); });

  std::deque<PendingFile> files;
  for (const OutputFile &output : outputs) {
    if (output.path != "-") {
      if (Error error = files.emplace_back(output).write())
        return error;
    } else if (standardOutput) {
      *standardOutput << output.bytes;
    }
  }
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  for (auto step : {&PendingFile::name, &PendingFile::replace})
    for (PendingFile &file : files)
      if (Error error = (file.*step)())
        return error;
  return Error::success();
}
