// A file that cannot be left behind.

#ifndef HLSLRES_LIB_SUPPORT_SCRATCHFILE_H
#define HLSLRES_LIB_SUPPORT_SCRATCHFILE_H

#include <string>

namespace mlir::hlslres {

/// A file without a name, which lasts as long as this object.
class ScratchFile {
public:
  ScratchFile();
  ScratchFile(const ScratchFile &) = delete;
  ScratchFile &operator=(const ScratchFile &) = delete;
  ~ScratchFile();

  /// Negative if the file could not be made.
  int getDescriptor() const { return descriptor; }
  /// The name under which a child that is given this file opens it.
  std::string getPath() const {
    return "/dev/fd/" + std::to_string(descriptor);
  }
  std::string read() const;

private:
  int descriptor = -1;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_SUPPORT_SCRATCHFILE_H
