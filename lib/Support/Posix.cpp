// Platform.h for Linux.

#include "Platform.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Path.h"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <malloc.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace mlir::hlslres::platform {

using llvm::errnoAsErrorCode;
using llvm::StringRef;
using llvm::sys::RetryAfterSignal;

void prepareProcess(size_t stackSize) {
  if (rlimit limit;
      getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < stackSize) {
    limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, stackSize);
    setrlimit(RLIMIT_STACK, &limit);
  }
  // Without mimalloc: ask the kernel for memory in few steps, and keep it for
  // the next job.
  mallopt(M_TOP_PAD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  // Past a file size limit, let the write fail so that it is reported.
  std::signal(SIGXFSZ, SIG_IGN);
}

static std::error_code writeAll(int descriptor, StringRef bytes) {
  while (!bytes.empty()) {
    ssize_t count =
        RetryAfterSignal(-1, ::write, descriptor, bytes.data(), bytes.size());
    if (count < 0)
      return errnoAsErrorCode();
    bytes = bytes.drop_front(count);
  }
  return {};
}

void exitWithMessage(llvm::ArrayRef<StringRef> texts) {
  for (StringRef text : texts)
    (void)writeAll(STDERR_FILENO, text);
  _exit(1);
}

void *allocateForCaller(size_t size) { return std::malloc(size); }

bool hasStackOf(size_t size) {
  rlimit limit;
  return gettid() == getpid() && getrlimit(RLIMIT_STACK, &limit) == 0 &&
         limit.rlim_cur >= size;
}

std::chrono::nanoseconds getThreadTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) +
         std::chrono::nanoseconds(time.tv_nsec);
}

uint64_t getMemoryLimit() {
  rlim_t bytes = RLIM_INFINITY;
  for (int resource : {RLIMIT_AS, RLIMIT_DATA})
    if (rlimit limit; getrlimit(resource, &limit) == 0)
      bytes = std::min(bytes, limit.rlim_cur);
  return bytes;
}

// The last byte of the child's output. A host that ignores SIGCHLD never learns
// the exit status.
constexpr char resultMark = '\1', errorMark = '\2';

[[noreturn]] static void answer(StringRef text, char mark) {
  llvm::raw_fd_ostream stream(STDOUT_FILENO, /*shouldClose=*/false,
                              /*unbuffered=*/true);
  stream << text;
  if (!stream.has_error())
    stream << mark;
  _exit(0);
}

static void lowerLimit(int resource, rlim_t value) {
  if (rlimit limit; getrlimit(resource, &limit) == 0) {
    limit.rlim_cur = std::min(limit.rlim_cur, value);
    setrlimit(resource, &limit);
  }
}

static void confine(size_t inputSize) {
  unsigned seconds = 2 + inputSize / (256 << 10);
  constexpr rlim_t maxMoreBytes = rlim_t(1536) << 20;
  // The host's handlers would report a crash of the host.
  for (int signal :
       {SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP, SIGXCPU})
    std::signal(signal, SIG_DFL);
  llvm::remove_fatal_error_handler();
  llvm::install_fatal_error_handler(
      [](void *, const char *reason, bool) { answer(reason, errorMark); });
  lowerLimit(RLIMIT_CORE, 0);
  lowerLimit(RLIMIT_CPU, seconds);
  // A lock that another thread held at the fork is never released.
  alarm(60 + 10 * seconds);
  if (FILE *sizes = std::fopen("/proc/self/statm", "r")) {
    if (unsigned long pages = 0; std::fscanf(sizes, "%lu", &pages) == 1)
      lowerLimit(RLIMIT_AS, pages * getpagesize() + maxMoreBytes);
    std::fclose(sizes);
  }
}

llvm::Expected<std::string>
runIsolated(size_t inputSize,
            llvm::function_ref<llvm::Expected<std::string>()> work) {
  ScratchFile output, errors;
  pid_t child = fork();
  if (child < 0)
    return llvm::errorCodeToError(errnoAsErrorCode());
  if (child == 0) {
    if (dup2(output.getDescriptor(), STDOUT_FILENO) < 0 ||
        dup2(errors.getDescriptor(), STDERR_FILENO) < 0)
      _exit(EXIT_FAILURE);
    confine(inputSize);
    llvm::Expected<std::string> result = work();
    if (result)
      answer(*result, resultMark);
    answer(toString(result.takeError()), errorMark);
  }
  RetryAfterSignal(-1, ::waitpid, child, nullptr, 0);
  std::string text = output.read();
  char mark = text.empty() ? 0 : text.back();
  if (mark != resultMark && mark != errorMark)
    return llvm::createStringError("it is damaged");
  text.pop_back();
  if (mark == errorMark)
    return llvm::createStringError(text);
  return text;
}

bool namesDescriptor(StringRef path) { return path.starts_with("/proc/"); }

std::optional<std::string> readLink(StringRef path) {
  char target[PATH_MAX];
  ssize_t size = readlink(path.str().c_str(), target, sizeof(target));
  return size < 0 ? std::nullopt : std::optional(std::string(target, size));
}

static int createUnnamedFile() {
  int descriptor = memfd_create("hlslres", MFD_CLOEXEC);
  if (descriptor < 0 || descriptor > STDERR_FILENO)
    return descriptor;
  // A standard stream was closed; the child needs that number for its own.
  int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(descriptor);
  return moved;
}

ScratchFile::ScratchFile()
    : descriptor(createUnnamedFile()),
      path("/dev/fd/" + std::to_string(descriptor)) {}

ScratchFile::~ScratchFile() {
  if (descriptor >= 0)
    close(descriptor);
}

std::string ScratchFile::read() const {
  std::string text(std::max<off_t>(lseek(descriptor, 0, SEEK_END), 0), '\0');
  size_t done = 0;
  while (done < text.size()) {
    ssize_t count = RetryAfterSignal(-1, ::pread, descriptor, &text[done],
                                     text.size() - done, done);
    if (count <= 0)
      break;
    done += count;
  }
  text.resize(done);
  return text;
}

std::error_code writeStream(const std::string &path, StringRef bytes) {
  int descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (descriptor < 0)
    return errnoAsErrorCode();
  std::error_code error = writeAll(descriptor, bytes);
  close(descriptor);
  return error;
}

struct PendingFile::State {
  bool tryNames(llvm::function_ref<int(const char *)> create);
  void openBeside();

  std::string target, folder, temporary;
  int descriptor = -1;
};

bool PendingFile::State::tryNames(
    llvm::function_ref<int(const char *)> create) {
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

void PendingFile::State::openBeside() {
  struct stat old;
  bool exists = stat(target.c_str(), &old) == 0;
  if (!exists && errno != ENOENT)
    return;
  mode_t mode = exists ? old.st_mode & 0777 : 0666;
  folder = llvm::sys::path::parent_path(target);
  if (folder.empty())
    folder = ".";
  static const bool canNameLater = access("/proc/self/fd", X_OK) == 0;
  if (canNameLater)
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

PendingFile::PendingFile(std::string target)
    : state(new State{std::move(target), "", ""}) {}

PendingFile::~PendingFile() {
  if (state->descriptor >= 0)
    close(state->descriptor);
  if (!state->temporary.empty())
    unlink(state->temporary.c_str());
}

std::error_code PendingFile::write(StringRef bytes) {
  state->openBeside();
  return state->descriptor < 0 ? errnoAsErrorCode()
                               : writeAll(state->descriptor, bytes);
}

std::error_code PendingFile::name() {
  if (state->descriptor < 0)
    return {};
  std::string self = "/proc/self/fd/" + std::to_string(state->descriptor);
  auto link = [&](const char *path) {
    return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path, AT_SYMLINK_FOLLOW);
  };
  if ((state->temporary.empty() && !state->tryNames(link)) ||
      close(std::exchange(state->descriptor, -1)) != 0)
    return errnoAsErrorCode();
  return {};
}

std::error_code PendingFile::replace() {
  if (rename(state->temporary.c_str(), state->target.c_str()) != 0)
    return errnoAsErrorCode();
  state->temporary.clear();
  return {};
}

struct SignalDelay::State {
  sigset_t old;
};

SignalDelay::SignalDelay() : state(new State) {
  pthread_sigmask(SIG_BLOCK, nullptr, &state->old);
}

SignalDelay::~SignalDelay() {
  pthread_sigmask(SIG_SETMASK, &state->old, nullptr);
}

void SignalDelay::start() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
}

std::error_code FolderLock::lock(bool waits) {
  if (handle < 0)
    handle = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (handle < 0 || RetryAfterSignal(-1, flock, int(handle),
                                     waits ? LOCK_EX : LOCK_EX | LOCK_NB) != 0)
    return errnoAsErrorCode();
  return {};
}

FolderLock::~FolderLock() {
  if (handle < 0)
    return;
  // A child that another thread is starting may still share the descriptor.
  flock(int(handle), LOCK_UN);
  close(int(handle));
}

} // namespace mlir::hlslres::platform
