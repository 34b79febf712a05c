// Reads inputs as people save them.

#include "ReadFiles.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::Expected;
using llvm::MemoryBuffer;
using llvm::StringRef;
using llvm::Twine;
namespace fs = llvm::sys::fs;

Expected<std::unique_ptr<MemoryBuffer>> hlslres::readFile(StringRef path) {
  auto fail = [&](const Twine &reason) {
    return llvm::createStringError("cannot read '" + path + "': " + reason);
  };
  auto tooLarge = [&] {
    return fail("it is larger than " + Twine(maxInputSize >> 20) + " MiB");
  };
  Expected<fs::file_t> file = fs::openNativeFileForRead(path);
  if (!file)
    return fail(toString(file.takeError()));
  llvm::scope_exit close([&] { (void)fs::closeFile(*file); });

  fs::file_status status;
  if (!fs::status(*file, status) && fs::is_regular_file(status)) {
    if (status.getSize() > maxInputSize)
      return tooLarge();
    auto buffer = MemoryBuffer::getOpenFile(*file, path, status.getSize(),
                                            /*RequiresNullTerminator=*/true,
                                            /*IsVolatile=*/true);
    if (!buffer)
      return fail(buffer.getError().message());
    return std::move(*buffer);
  }

  // A pipe or a device may never end.
  std::string bytes;
  char chunk[1 << 14];
  while (bytes.size() <= maxInputSize) {
    Expected<size_t> count = fs::readNativeFile(*file, chunk);
    if (!count)
      return fail(toString(count.takeError()));
    if (*count == 0)
      return MemoryBuffer::getMemBufferCopy(bytes, path);
    bytes.append(chunk, *count);
  }
  return tooLarge();
}

Expected<std::string> hlslres::readTextFile(StringRef path) {
  Expected<std::unique_ptr<MemoryBuffer>> buffer = readFile(path);
  if (!buffer)
    return buffer.takeError();
  return decodeText(**buffer);
}
