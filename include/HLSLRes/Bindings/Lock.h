// Bindings that earlier compilations chose and later ones must keep.

#ifndef HLSLRES_BINDINGS_LOCK_H
#define HLSLRES_BINDINGS_LOCK_H

#include "HLSLRes/Bindings/Options.h"

#include <set>

namespace mlir::hlslres {

struct BindingLock {
  struct Entry {
    ResourceClass resourceClass = ResourceClass::SRV;
    /// The largest range that the resource has had; 0 is unbounded.
    uint32_t count = 1;
    std::optional<Slot> d3d12, vulkan, vulkanCounter;
    /// Version 1 left namespaces out, so the name may be short for another.
    bool isFromVersion1 = false;
    /// Where the file had it, for messages.
    unsigned line = 0;
  };

  /// The root signature that --link gave to a set of shaders.
  struct Link {
    std::set<std::string> shaders;
    std::vector<int32_t> rootSignature;

    bool operator==(const Link &other) const {
      return shaders == other.shaders && rootSignature == other.rootSignature;
    }
  };

  /// By the resource's qualified name in the source.
  std::map<std::string, Entry, std::less<>> entries;
  std::vector<Link> links;

  /// Reads the JSON of a lock file, in UTF-8.
  static llvm::Expected<BindingLock> parse(StringRef json);

  /// Writes sorted JSON with one resource on each line.
  void print(raw_ostream &os) const;
};

} // namespace mlir::hlslres

#endif // HLSLRES_BINDINGS_LOCK_H
