// A large function does not fit the processor's cache, and its parts lie
// anywhere. A loop that knows what comes next asks for it early.

#ifndef HLSLRES_LIB_UTILS_FLOW_PREFETCH_H
#define HLSLRES_LIB_UTILS_FLOW_PREFETCH_H

#include "mlir/IR/Operation.h"

namespace mlir::hlslres {

/// An operation's results are before it, and its operands after it.
inline void prefetch(const Operation *op) {
  for (int offset : {-16, 48, 112, 176})
    LLVM_PREFETCH(reinterpret_cast<const char *>(op) + offset, 0, 3);
}

/// For a loop that has reached `blocks[index]`, and erases none of the blocks.
inline void prefetchAhead(ArrayRef<Block *> blocks, size_t index,
                          ptrdiff_t step = 1) {
  constexpr size_t cachedBlocks = 8192;
  if (blocks.size() < cachedBlocks)
    return;
  auto get = [&](ptrdiff_t distance) {
    size_t place = index + step * distance;
    return place < blocks.size() ? blocks[place] : nullptr;
  };
  if (Block *last = get(24)) {
    LLVM_PREFETCH(last, 0, 3);
    LLVM_PREFETCH(reinterpret_cast<const char *>(last + 1) - 1, 0, 3);
  }
  if (Block *middle = get(16); middle && !middle->empty()) {
    prefetch(&middle->front());
    prefetch(&middle->back());
    LLVM_PREFETCH(middle->args_begin(), 0, 3);
  }
  if (Block *first = get(8); first && !first->empty()) {
    // An operation finds its context through its location.
    LLVM_PREFETCH(first->back().getLoc().getAsOpaquePointer(), 0, 3);
    if (Operation *before = first->back().getPrevNode())
      prefetch(before);
    if (!first->args_empty())
      LLVM_PREFETCH(first->getArgument(0).getAsOpaquePointer(), 0, 3);
  }
}

/// For a loop that has reached `ops[index]`, and looks at the users of each
/// one's result. Each use leads to the next, so they are asked for in steps.
template <typename OpT>
void prefetchUsersAhead(ArrayRef<OpT> ops, size_t index) {
  constexpr size_t cachedOps = 4096, numUses = 3, step = 3;
  if (ops.size() < cachedOps || index + (numUses + 1) * step >= ops.size())
    return;
  prefetch(ops[index + (numUses + 1) * step]);
  for (size_t known = 0; known < numUses; ++known) {
    Value result = ops[index + (numUses - known) * step]->getResult(0);
    Value::use_iterator use = result.use_begin();
    for (size_t left = known; left != 0 && use != result.use_end(); --left)
      ++use;
    // A use lies behind its operation.
    if (use != result.use_end())
      for (int offset : {-128, -64, 0, 64})
        LLVM_PREFETCH(reinterpret_cast<const char *>(&*use) + offset, 0, 3);
  }
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_FLOW_PREFETCH_H
