// The places that loads, stores and copies name.

#ifndef HLSLRES_LIB_TRANSFORMS_RESOLVE_MEMORYPLACE_H
#define HLSLRES_LIB_TRANSFORMS_RESOLVE_MEMORYPLACE_H

#include "Transforms/PassDetail.h"

namespace mlir::hlslres {

/// A part of a variable or a buffer.
struct MemoryPlace {
  explicit MemoryPlace(PathOpInterface op)
      : root(op.getRoot()), path(op.getPath()) {
    lookThroughParts();
  }
  explicit MemoryPlace(Value ref) : root(ref) { lookThroughParts(); }

  void lookThroughParts() {
    for (PartOp part; (part = root.getDefiningOp<PartOp>());
         root = part.getRoot()) {
      SmallVector<OpFoldResult> outer = part.getPath();
      path.insert(path.begin(), outer.begin(), outer.end());
    }
  }
  MemoryPlace operator+(ArrayRef<OpFoldResult> steps) const {
    MemoryPlace inner = *this;
    llvm::append_range(inner.path, steps);
    return inner;
  }
  Value load(OpBuilder &builder, Location loc, Type type) const {
    if (isa<RefType>(root.getType()))
      return LoadOp::create(builder, loc, type, root, path);
    return BufferLoadOp::create(builder, loc, type, root, path);
  }
  void store(OpBuilder &builder, Location loc, Value value) const {
    if (isa<RefType>(root.getType()))
      StoreOp::create(builder, loc, value, root, path);
    else
      BufferStoreOp::create(builder, loc, value, root, path);
  }

  Value root;
  SmallVector<OpFoldResult> path;
};

struct Transfer {
  MemoryPlace source, target;
  Type type;
};

inline std::optional<Transfer> getTransfer(Operation *op) {
  if (auto copy = dyn_cast<CopyOp>(op))
    return Transfer{MemoryPlace(copy.getSource()),
                    MemoryPlace(copy.getTarget()),
                    copy.getSource().getType().getPointeeType()};
  if (auto load = dyn_cast<BufferLoadIntoOp>(op))
    return Transfer{MemoryPlace(load), MemoryPlace(load.getTarget()),
                    load.getTarget().getType().getPointeeType()};
  if (auto store = dyn_cast<BufferStoreFromOp>(op))
    return Transfer{MemoryPlace(store.getSource()), MemoryPlace(store),
                    store.getSource().getType().getPointeeType()};
  return std::nullopt;
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_TRANSFORMS_RESOLVE_MEMORYPLACE_H
