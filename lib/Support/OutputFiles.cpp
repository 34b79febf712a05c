// How every tool writes: outputs are whole, or left as they were.

#include "OutputFiles.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <atomic>
#include <csignal>
#include <deque>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::hlslres;
using llvm::ArrayRef;
using llvm::Error;
using llvm::SmallString;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

/// Where the links to open descriptors are, such as the one of standard output.
static constexpr llvm::StringLiteral descriptorLinks = "/proc/";

std::string hlslres::getCanonicalPath(StringRef path) {
  constexpr unsigned maxLinks = 40;
  SmallString<128> current(path);
  // Links are followed by hand, since the last one may lead to no file yet.
  for (unsigned links = 0; links < maxLinks; ++links) {
    StringRef parent = llvm::sys::path::parent_path(current);
    SmallString<128> folder;
    if (fs::real_path(parent.empty() ? "." : parent, folder))
      break;
    SmallString<128> real(folder);
    llvm::sys::path::append(real, llvm::sys::path::filename(current));
    char target[PATH_MAX];
    ssize_t size = readlink(real.c_str(), target, sizeof(target));
    if (size < 0 || real.starts_with(descriptorLinks))
      return real.str().str();
    current = StringRef(target, size);
    llvm::sys::path::make_absolute(folder, current);
  }
  return current.str().str();
}

bool hlslres::isStream(StringRef path) {
  fs::file_status status;
  return !fs::status(path, status) && !fs::is_directory(status) &&
         (!fs::is_regular_file(status) ||
          StringRef(getCanonicalPath(path)).starts_with(descriptorLinks));
}

Error hlslres::checkOutputs(ArrayRef<OutputFile> outputs,
                            ArrayRef<std::string> inputs) {
  llvm::StringSet<> paths;
  for (const OutputFile &output : outputs) {
    if (output.path == "-" || isStream(output.path))
      continue;
    if (outputs.size() > 1 &&
        !paths.insert(getCanonicalPath(output.path)).second)
      return llvm::createStringError("two outputs would be written to '" +
                                     output.path + "'");
    for (const std::string &input : inputs)
      if (fs::equivalent(input, output.path))
        return llvm::createStringError("the output '" + output.path +
                                       "' would overwrite the input '" + input +
                                       "'");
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
      descriptor = open(output.path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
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
    if (target.empty() || descriptor < 0)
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
    return llvm::createStringError("cannot write '" + output.path +
                                   "': " + llvm::sys::StrError(code));
  }

  bool tryNames(llvm::function_ref<int(const char *)> create) {
    static std::atomic<uint64_t> serial = 0;
    for (unsigned attempt = 0; attempt < 1000; ++attempt) {
      std::string path = (folder + "/.hlslres-" + llvm::Twine(getpid()) + "-" +
                          llvm::Twine(serial++))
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
    struct stat old;
    bool exists = stat(output.path.c_str(), &old) == 0;
    if (!exists && errno != ENOENT)
      return;
    mode_t mode = exists ? old.st_mode & 0777 : 0666;
    target = getCanonicalPath(output.path);
    folder = llvm::sys::path::parent_path(target);
    if (folder.empty())
      folder = ".";
    if (access("/proc/self/fd", X_OK) == 0)
      descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (descriptor < 0)
      tryNames([&](const char *path) {
        return descriptor =
                   open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
      });
    if (descriptor < 0 || !exists)
      return;
    // Some users and file systems may keep neither, which is no reason to fail.
    if (fchown(descriptor, old.st_uid, old.st_gid) != 0)
      (void)!fchown(descriptor, -1, old.st_gid);
    fchmod(descriptor, mode);
  }

  const OutputFile &output;
  /// `target` is empty for a stream.
  std::string target, folder, temporary;
  int descriptor = -1;
};

} // namespace

Error hlslres::writeOutputs(ArrayRef<OutputFile> outputs,
                            llvm::raw_ostream *standardOutput) {
  sigset_t all, old;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, nullptr, &old);
  // Declared first, so that signals wait until temporary names are gone.
  llvm::scope_exit unblock(
      [&] { pthread_sigmask(SIG_SETMASK, &old, nullptr); });

  // A file without a name needs a descriptor, and those are limited.
  constexpr size_t maxUnnamed = 64;
  std::deque<PendingFile> files;
  llvm::SmallVector<const OutputFile *> streams;
  for (const OutputFile &output : outputs) {
    if (output.path == "-" || isStream(output.path)) {
      streams.push_back(&output);
      continue;
    }
    if (Error error = files.emplace_back(output).write())
      return error;
    if (files.size() > maxUnnamed) {
      pthread_sigmask(SIG_BLOCK, &all, nullptr);
      if (Error error = files.back().name())
        return error;
    }
  }
  // These cannot be taken back, so they wait until the files are complete.
  for (const OutputFile *stream : streams) {
    if (stream->path != "-") {
      if (Error error = PendingFile(*stream).write())
        return error;
    } else if (standardOutput) {
      *standardOutput << stream->bytes;
    }
  }
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  for (auto step : {&PendingFile::name, &PendingFile::replace})
    for (PendingFile &file : files)
      if (Error error = (file.*step)())
        return error;
  return Error::success();
}

std::string StagedOutput::stage(StringRef given) {
  path = given;
  return path == "-" ? path : scratch.getPath();
}

Error StagedOutput::commit(ArrayRef<std::string> inputs) {
  if (path == "-")
    return Error::success();
  OutputFile output{path, scratch.read()};
  if (Error error = checkOutputs(output, inputs))
    return error;
  return writeOutputs(output, nullptr);
}
