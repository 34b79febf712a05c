// Places block arguments at the joins of a slot's writes, and renames.

#include "Slots.h"

#include "ControlFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::hlslres;

unsigned Slots::add(Type type, Location loc, TypedAttr initialValue) {
  slots.push_back({type, loc, initialValue});
  return slots.size() - 1;
}

void Slots::noteCopy(Operation *original, Operation *copy) {
  if (auto access = accesses.find(original); access != accesses.end())
    addAccess(access->second, copy);
}

void Slots::write(OpBuilder &builder, unsigned slot, Value value) {
  addAccess(slot, UnrealizedConversionCastOp::create(builder, slots[slot].loc,
                                                     TypeRange(), value));
}

Value Slots::read(OpBuilder &builder, unsigned slot) {
  Operation *op = UnrealizedConversionCastOp::create(
      builder, slots[slot].loc, slots[slot].type, ValueRange());
  addAccess(slot, op);
  return op->getResult(0);
}

Slots::SlotsByBlock Slots::placeArguments(Region &body,
                                          DominanceInfo &dominance) {
  SlotsByBlock arguments;
  if (body.hasOneBlock())
    return arguments;
  for (Block *block : getBlocksInOrder(body)) {
    for (Operation &op : *block) {
      auto access = accesses.find(&op);
      if (access == accesses.end())
        continue;
      Slot &slot = slots[access->second];
      bool writes = op.getNumResults() == 0;
      if (!std::exchange(slot.isSeen, true) && writes)
        slot.firstWriter = block;
      auto &blocks = writes ? slot.writers : slot.readers;
      if (blocks.empty() || blocks.back() != block)
        blocks.push_back(block);
    }
  }

  // No block leads to one with a higher rank.
  DenseMap<Block *, unsigned> ranks;
  unsigned rank = 0;
  for (auto cycle = llvm::scc_begin(&body.front()); !cycle.isAtEnd();
       ++cycle, ++rank)
    for (Block *block : *cycle)
      ranks[block] = rank;

  Joins joins(body, dominance);
  for (auto [number, slot] : llvm::enumerate(slots)) {
    unsigned lastRead = rank;
    Block *scope = slot.firstWriter;
    for (Block *reader : slot.readers) {
      lastRead = std::min(lastRead, ranks[reader]);
      if (scope && !dominance.dominates(scope, reader))
        scope = nullptr;
    }
    // A write before all reads hides whatever met outside its scope.
    auto mayBeRead = [&](Block *block) {
      return ranks[block] >= lastRead &&
             (!scope || dominance.properlyDominates(scope, block));
    };
    for (Block *join : joins.find(slot.writers, mayBeRead))
      arguments[join].push_back(number);
  }
  return arguments;
}

Value Slots::getCurrent(Slot &slot, Region &body) {
  if (slot.current)
    return slot.current;
  if (!slot.start) {
    auto builder = OpBuilder::atBlockBegin(&body.front());
    if (slot.initialValue)
      slot.start =
          arith::ConstantOp::create(builder, slot.loc, slot.initialValue);
    else
      slot.start = ub::PoisonOp::create(builder, slot.loc, slot.type);
  }
  return slot.start;
}

void Slots::promote(Region &body) {
  if (accesses.empty())
    return;
  DominanceInfo dominance;
  SlotsByBlock arguments = placeArguments(body, dominance);
  for (auto &[block, numbers] : arguments)
    for (unsigned number : numbers)
      block->addArgument(slots[number].type, slots[number].loc);

  SmallVector<std::pair<unsigned, Value>> overwritten;
  SmallVector<size_t> marks;
  auto set = [&](unsigned number, Value value) {
    overwritten.emplace_back(number,
                             std::exchange(slots[number].current, value));
  };
  auto enter = [&](Block *block) {
    marks.push_back(overwritten.size());
    if (auto own = arguments.find(block); own != arguments.end())
      for (auto [number, argument] :
           llvm::zip_equal(own->second,
                           block->getArguments().take_back(own->second.size())))
        set(number, argument);
    for (Operation &op : llvm::make_early_inc_range(*block)) {
      auto access = accesses.find(&op);
      if (access == accesses.end())
        continue;
      if (op.getNumResults())
        op.getResult(0).replaceAllUsesWith(
            getCurrent(slots[access->second], body));
      else
        set(access->second, op.getOperand(0));
      accesses.erase(access);
      op.erase();
    }
    for (BlockOperand &edge : block->back().getBlockOperands())
      if (auto wanted = arguments.find(edge.get()); wanted != arguments.end())
        getMutableEdgeOperands(edge).append(
            llvm::map_to_vector(wanted->second, [&](unsigned number) {
              return getCurrent(slots[number], body);
            }));
  };
  walkDominators(body, dominance, enter, [&](Block *) {
    for (size_t mark = marks.pop_back_val(); overwritten.size() > mark;) {
      auto [number, value] = overwritten.pop_back_val();
      slots[number].current = value;
    }
  });
}
