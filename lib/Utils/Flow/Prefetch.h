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
    if (Operation *before = first->back().getPrevNode())
      prefetch(before);
    if (!first->args_empty())
      LLVM_PREFETCH(first->getArgument(0).getAsOpaquePointer(), 0, 3);
  }
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_FLOW_PREFETCH_H
