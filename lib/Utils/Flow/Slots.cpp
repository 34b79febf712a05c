// Places block arguments at the joins of a slot's writes, and renames.

#include "Slots.h"

#include "ControlFlow.h"
#include "Prefetch.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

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

std::vector<Slots::Access> Slots::takeAccesses(const FlowGraph &graph,
                                               std::vector<unsigned> &starts) {
  std::vector<Access> ordered;
  ordered.reserve(accesses.size());
  for (auto [number, block] : llvm::enumerate(graph.getBlocks())) {
    prefetchAhead(graph.getBlocks(), number);
    starts.push_back(ordered.size());
    for (Operation &op : *block) {
      auto access = accesses.find(&op);
      if (access == accesses.end())
        continue;
      ordered.emplace_back(*access);
      Slot &slot = slots[access->second];
      bool writes = op.getNumResults() == 0;
      if (!std::exchange(slot.isSeen, true) && writes)
        slot.firstWriter = number;
      auto &blocks = writes ? slot.writers : slot.readers;
      if (blocks.empty() || blocks.back() != number)
        blocks.push_back(number);
    }
  }
  starts.push_back(ordered.size());
  accesses.clear();
  return ordered;
}

Slots::SlotsByBlock Slots::placeArguments(const Dominators &dominators) {
  const FlowGraph &graph = dominators.getGraph();
  SlotsByBlock arguments(graph.size());
  if (graph.size() == 1)
    return arguments;
  SmallVector<unsigned> ranks = graph.getRanks();
  Joins joins(dominators);
  for (auto [number, slot] : llvm::enumerate(slots)) {
    if (slot.readers.empty())
      continue;
    unsigned lastRead = 0;
    std::optional<unsigned> scope = slot.firstWriter;
    for (unsigned reader : slot.readers) {
      lastRead = std::max(lastRead, ranks[reader]);
      if (scope && !dominators.dominates(*scope, reader))
        scope.reset();
    }
    // A write before all reads hides whatever met outside its scope.
    auto mayBeRead = [&](unsigned block) {
      return ranks[block] <= lastRead &&
             (!scope ||
              (block != *scope && dominators.dominates(*scope, block)));
    };
    for (unsigned join : joins.find(slot.writers, mayBeRead))
      arguments[join].push_back(number);
  }
  return arguments;
}

Value Slots::getCurrent(Slot &slot, Block *entry) {
  if (slot.current)
    return slot.current;
  if (!slot.start) {
    auto builder = OpBuilder::atBlockBegin(entry);
    if (slot.initialValue)
      slot.start =
          arith::ConstantOp::create(builder, slot.loc, slot.initialValue);
    else
      slot.start = ub::PoisonOp::create(builder, slot.loc, slot.type);
  }
  return slot.start;
}

void Slots::promote(const FlowGraph &graph) {
  if (accesses.empty())
    return;
  Block *entry = graph.getBlocks().front();
  Dominators dominators(graph);
  std::vector<unsigned> starts;
  std::vector<Access> ordered = takeAccesses(graph, starts);
  SlotsByBlock arguments = placeArguments(dominators);

  SmallVector<std::pair<unsigned, Value>> overwritten;
  SmallVector<size_t> marks;
  auto set = [&](unsigned number, Value value) {
    overwritten.emplace_back(number,
                             std::exchange(slots[number].current, value));
  };
  auto enter = [&](unsigned own, Block *block) {
    marks.push_back(overwritten.size());
    for (unsigned number : arguments[own])
      set(number, block->addArgument(slots[number].type, slots[number].loc));
    for (size_t index : llvm::seq(starts[own], starts[own + 1])) {
      if (constexpr size_t ahead = 8; index + ahead < ordered.size())
        prefetch(ordered[index + ahead].first);
      auto [op, slot] = ordered[index];
      if (op->getNumResults())
        op->getResult(0).replaceAllUsesWith(getCurrent(slots[slot], entry));
      else
        set(slot, op->getOperand(0));
      op->erase();
    }
    for (BlockOperand &edge : block->back().getBlockOperands())
      if (ArrayRef wanted = arguments[graph.getNumber(edge.get())];
          !wanted.empty())
        appendEdgeOperands(edge,
                           llvm::map_to_vector(wanted, [&](unsigned number) {
                             return getCurrent(slots[number], entry);
                           }));
  };
  dominators.walk(enter, [&] {
    for (size_t mark = marks.pop_back_val(); overwritten.size() > mark;) {
      auto [number, value] = overwritten.pop_back_val();
      slots[number].current = value;
    }
  });
}
