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

/// A use lies behind its operation.
inline void prefetch(const OpOperand &use) {
  for (int offset : {-128, -64, 0, 64})
    LLVM_PREFETCH(reinterpret_cast<const char *>(&use) + offset, 0, 3);
}

/// What a loop reads of each block. Asking for more would crowd that out.
enum class BlockPart { Branch, ArgumentUses, Code };

/// For a loop that has reached `blocks[index]`, and erases none of the blocks.
template <BlockPart Part = BlockPart::Code>
void prefetchAhead(ArrayRef<Block *> blocks, size_t index, ptrdiff_t step = 1) {
  constexpr size_t cachedBlocks = 8192;
  if (blocks.size() < cachedBlocks)
    return;
  auto get = [&](ptrdiff_t distance) {
    size_t place = index + step * distance;
    return place < blocks.size() ? blocks[place] : nullptr;
  };
  if (Block *block = get(24)) {
    LLVM_PREFETCH(block, 0, 3);
    LLVM_PREFETCH(reinterpret_cast<const char *>(block + 1) - 1, 0, 3);
  }
  if constexpr (Part != BlockPart::ArgumentUses)
    if (Block *block = get(16); block && !block->empty())
      prefetch(&block->back());
  if constexpr (Part != BlockPart::Branch) {
    if (Block *block = get(16))
      LLVM_PREFETCH(block->args_begin(), 0, 3);
    if (Block *block = get(8); block && !block->args_empty())
      LLVM_PREFETCH(block->getArgument(0).getAsOpaquePointer(), 0, 3);
  }
  if constexpr (Part == BlockPart::ArgumentUses)
    if (Block *block = get(4);
        block && !block->args_empty() && !block->getArgument(0).use_empty())
      prefetch(*block->getArgument(0).use_begin());
  if constexpr (Part == BlockPart::Code) {
    if (Block *block = get(16); block && !block->empty())
      prefetch(&block->front());
    if (Block *block = get(8); block && !block->empty()) {
      // An operation finds its context through its location.
      LLVM_PREFETCH(block->back().getLoc().getAsOpaquePointer(), 0, 3);
      if (Operation *before = block->back().getPrevNode())
        prefetch(before);
    }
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
    if (use != result.use_end())
      prefetch(*use);
  }
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_FLOW_PREFETCH_H
