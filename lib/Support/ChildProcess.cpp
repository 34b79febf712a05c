// Starts programs with posix_spawn, which is safe beside other threads.

#include "ChildProcess.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Errno.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::hlslres;
using llvm::ArrayRef;
using llvm::SmallVector;
using llvm::StringRef;
using llvm::sys::RetryAfterSignal;

static int createUnnamedFile() {
  int descriptor = memfd_create("hlslres", MFD_CLOEXEC);
  if (descriptor < 0 || descriptor > STDERR_FILENO)
    return descriptor;
  // A standard stream was closed; the child needs that number for its own.
  int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(descriptor);
  return moved;
}

ScratchFile::ScratchFile(StringRef contents) : descriptor(createUnnamedFile()) {
  while (descriptor >= 0 && !contents.empty()) {
    ssize_t count = RetryAfterSignal(-1, ::write, descriptor, contents.data(),
                                     contents.size());
    if (count <= 0)
      close(std::exchange(descriptor, -1));
    contents = contents.substr(count);
  }
}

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

llvm::Error ChildProcess::start(ArrayRef<std::string> arguments,
                                ArrayRef<const ScratchFile *> files) {
  SmallVector<char *> pointers;
  for (const std::string &argument : arguments)
    pointers.push_back(const_cast<char *>(argument.c_str()));
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  int problem = posix_spawn_file_actions_init(&actions);
  if (problem)
    return llvm::errorCodeToError({problem, std::generic_category()});
  auto give = [&](const ScratchFile &file, int number) {
    if (!problem)
      problem = posix_spawn_file_actions_adddup2(&actions, file.getDescriptor(),
                                                 number);
  };
  give(output, STDOUT_FILENO);
  give(errors, STDERR_FILENO);
  for (const ScratchFile *file : files)
    give(*file, file->getDescriptor());
  if (!problem)
    problem = posix_spawn(&id, pointers[0], &actions, nullptr, pointers.data(),
                          environ);
  posix_spawn_file_actions_destroy(&actions);
  if (problem)
    id = 0;
  return llvm::errorCodeToError({problem, std::generic_category()});
}

llvm::Error ChildProcess::fork(llvm::function_ref<int()> work) {
  if ((id = ::fork()) == 0) {
    bool isRedirected = dup2(output.getDescriptor(), STDOUT_FILENO) >= 0 &&
                        dup2(errors.getDescriptor(), STDERR_FILENO) >= 0;
    _exit(isRedirected ? work() : EXIT_FAILURE);
  }
  if (id > 0)
    return llvm::Error::success();
  id = 0;
  return llvm::errorCodeToError(llvm::errnoAsErrorCode());
}

void ChildProcess::limit(unsigned processorSeconds, size_t outputBytes) const {
  auto lower = [&](auto resource, rlim_t value) {
    if (rlimit limit; id && prlimit(id, resource, nullptr, &limit) == 0) {
      limit.rlim_cur = std::min(limit.rlim_cur, value);
      prlimit(id, resource, &limit, nullptr);
    }
  };
  lower(RLIMIT_CPU, processorSeconds);
  lower(RLIMIT_FSIZE, outputBytes);
  lower(RLIMIT_CORE, 0);
}

int ChildProcess::wait() {
  int state = 0;
  if (id &&
      RetryAfterSignal(-1, ::waitpid, std::exchange(id, 0), &state, 0) > 0)
    status = WIFSIGNALED(state) ? -WTERMSIG(state) : WEXITSTATUS(state);
  return status;
}
