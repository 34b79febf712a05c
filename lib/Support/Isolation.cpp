// Keeps a reader that may crash away from the caller's process.

#include "Isolation.h"

#include "ScratchFile.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"

#include <csignal>
#include <cstdio>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using llvm::StringRef;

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
hlslres::runIsolated(size_t inputSize,
                     llvm::function_ref<llvm::Expected<std::string>()> work) {
  ScratchFile output, errors;
  pid_t child = fork();
  if (child < 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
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
  llvm::sys::RetryAfterSignal(-1, ::waitpid, child, nullptr, 0);
  std::string text = output.read();
  char mark = text.empty() ? 0 : text.back();
  if (mark != resultMark && mark != errorMark)
    return llvm::createStringError("it is damaged");
  text.pop_back();
  if (mark == errorMark)
    return llvm::createStringError(text);
  return text;
}
