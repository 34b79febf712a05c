// Bindings that earlier compilations chose and later ones must keep.

#ifndef HLSLRES_BINDINGS_LOCK_H
#define HLSLRES_BINDINGS_LOCK_H

#include "HLSLRes/Bindings/Options.h"

namespace mlir::hlslres {

struct BindingLock {
  struct Entry {
    ResourceClass resourceClass = ResourceClass::SRV;
    /// The largest range that the resource has had; 0 is unbounded.
    uint32_t count = 1;
    std::optional<Slot> d3d12, vulkan, vulkanCounter;
  };

  /// By the resource's name in the source.
  std::map<std::string, Entry, std::less<>> entries;

  /// Reads the JSON of a lock file, in UTF-8.
  static llvm::Expected<BindingLock> parse(StringRef json);

  /// Writes sorted JSON with one resource on each line.
  void print(raw_ostream &os) const;
};

} // namespace mlir::hlslres

#endif // HLSLRES_BINDINGS_LOCK_H
