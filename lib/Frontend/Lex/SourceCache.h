// What one compile leaves for the next.

#ifndef HLSLRES_LIB_FRONTEND_LEX_SOURCECACHE_H
#define HLSLRES_LIB_FRONTEND_LEX_SOURCECACHE_H

#include "DiskFiles.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::hlslres {

class SourceCache {
public:
  frontend::DiskFiles files;

  std::mutex bodiesMutex;
  /// The keys of IdleBodies.
  DenseSet<uint64_t> cleanBodies;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_FRONTEND_LEX_SOURCECACHE_H
