// Walks for the passes that every shader goes through, and that mostly find
// nothing. MLIR's own walk makes three calls for each operation, and searches
// its interfaces each time.

#ifndef HLSLRES_LIB_ANALYSIS_WALK_H
#define HLSLRES_LIB_ANALYSIS_WALK_H

#include "mlir/IR/Operation.h"

#include <array>

namespace mlir::hlslres {

/// As `root->walk(visit)`: inner operations come first, and `visit` may erase
/// the one that it is given.
template <typename Visit>
void forEachOp(Operation *root, const Visit &visit) {
  for (Region &region : root->getRegions()) {
    for (Block &block : llvm::make_early_inc_range(region)) {
      for (Operation &op : llvm::make_early_inc_range(block)) {
        if (op.getNumRegions() == 0)
          visit(&op);
        else
          forEachOp(&op, visit);
      }
    }
  }
  visit(root);
}

/// Remembers what `Ask` says of each kind of operation, in the one slot that
/// the kind can have. The answer must not depend on the operation itself.
template <auto Ask>
class KindCache {
public:
  auto operator()(Operation *op) {
    const void *kind = op->getName().getAsOpaquePointer();
    Entry &entry =
        entries[uint64_t(uintptr_t(kind)) * 0x9E3779B97F4A7C15 >> (64 - bits)];
    if (entry.kind != kind)
      entry = {kind, Ask(op)};
    return entry.answer;
  }

private:
  static constexpr unsigned bits = 7;
  struct Entry {
    const void *kind;
    std::invoke_result_t<decltype(Ask), Operation *> answer;
  };
  std::array<Entry, 1U << bits> entries{};
};

template <typename... Interfaces>
bool implementsAny(Operation *op) {
  return isa<Interfaces...>(op);
}

/// Visits the operations that have one of the interfaces.
template <typename... Interfaces, typename Visit>
void forEachOpWith(Operation *root, const Visit &visit) {
  KindCache<implementsAny<Interfaces...>> isWanted;
  forEachOp(root, [&](Operation *op) {
    if (isWanted(op))
      visit(op);
  });
}

/// The operations of one kind, in the order of a walk.
template <typename OpT>
SmallVector<OpT> findOps(Operation *root) {
  SmallVector<OpT> found;
  forEachOp(root, [&](Operation *op) {
    if (auto own = dyn_cast<OpT>(op))
      found.push_back(own);
  });
  return found;
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_ANALYSIS_WALK_H
