// A file that cannot be left behind.

#include "ScratchFile.h"

#include "llvm/Support/Errno.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

using namespace mlir::hlslres;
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

ScratchFile::ScratchFile() : descriptor(createUnnamedFile()) {}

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
