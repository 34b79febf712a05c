#include "ControlFlowGraph.h"

#include "Conversion/HLSLResToSPIRV/Emitter.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace mlir::hlslres::spirv_lowering {

SmallVector<Block *> getReversePostOrder(Region &region) {
  auto blocks = llvm::to_vector(llvm::post_order(&region.front()));
  std::reverse(blocks.begin(), blocks.end());
  return blocks;
}

OperandRange getEdgeArguments(Operation *terminator, unsigned index) {
  // Finding a switch's operands takes time, and most edges have none.
  if (!terminator->getSuccessor(index)->getNumArguments())
    return terminator->getOperands().take_front(0);
  return cast<BranchOpInterface>(terminator)
      .getSuccessorOperands(index)
      .getForwardedOperands();
}

void eraseUnreachableBlocks(Region &region) {
  if (region.empty() || region.hasOneBlock())
    return;
  DenseSet<Block *> reachable(llvm::from_range, getReversePostOrder(region));
  for (Block &block : region)
    if (!reachable.contains(&block))
      block.dropAllReferences();
  for (Block &block : llvm::make_early_inc_range(region))
    if (!reachable.contains(&block))
      block.erase();
}

/// Starts a block that takes the arguments of `model`, just before that one.
static Block *createBlockLike(OpBuilder &builder, Block *model) {
  return builder.createBlock(
      model, model->getArgumentTypes(),
      llvm::map_to_vector(model->getArguments(),
                          [](BlockArgument value) { return value.getLoc(); }));
}

static void splitUnequalEdges(Region &region) {
  OpBuilder builder(region.getContext());
  for (Block &block : region) {
    Operation *terminator = block.getTerminator();
    llvm::SmallDenseMap<Block *, unsigned> firstEdges;
    for (unsigned index : llvm::seq(terminator->getNumSuccessors())) {
      Block *target = terminator->getSuccessor(index);
      auto [first, isNew] = firstEdges.try_emplace(target, index);
      if (isNew || llvm::equal(getEdgeArguments(terminator, index),
                               getEdgeArguments(terminator, first->second)))
        continue;
      Block *between = createBlockLike(builder, target);
      spirv::BranchOp::create(builder, terminator->getLoc(), target,
                              between->getArguments());
      terminator->setSuccessor(between, index);
    }
  }
}

/// A return can stand anywhere, so early ones need not find a way to the end.
static void copyBareReturns(Region &region) {
  OpBuilder builder(region.getContext());
  for (Block &block : llvm::make_early_inc_range(region)) {
    Operation *exit = &block.front();
    if (!isa<spirv::ReturnOp, spirv::UnreachableOp>(exit) ||
        !llvm::hasNItemsOrMore(block.getUses(), 3))
      continue;
    DenseMap<Operation *, Block *> copies{
        {block.use_begin()->getOwner(), &block}};
    for (BlockOperand &edge : llvm::make_early_inc_range(block.getUses())) {
      Block *&copy = copies[edge.getOwner()];
      if (!copy) {
        copy = createBlockLike(builder, &block);
        builder.clone(*exit);
      }
      if (copy != &block)
        edge.set(copy);
    }
  }
}

static bool isReducible(Region &region) {
  DominanceInfo dominance;
  DenseSet<Block *> seen;
  for (Block *block : getReversePostOrder(region)) {
    seen.insert(block);
    for (Block *successor : block->getSuccessors())
      if (seen.contains(successor) && !dominance.dominates(successor, block))
        return false;
  }
  return true;
}

/// The strongly connected components of more than one block, by Kosaraju.
static SmallVector<SmallVector<Block *>> findCycles(ArrayRef<Block *> blocks) {
  DenseSet<Block *> unvisited(llvm::from_range, blocks);
  SmallVector<Block *> postOrder;
  SmallVector<std::pair<Block *, unsigned>> stack;
  for (Block *root : blocks) {
    if (unvisited.erase(root))
      stack.emplace_back(root, 0);
    while (!stack.empty()) {
      auto &[block, next] = stack.back();
      if (next == block->getNumSuccessors())
        postOrder.push_back(stack.pop_back_val().first);
      else if (Block *successor = block->getSuccessor(next++);
               unvisited.erase(successor))
        stack.emplace_back(successor, 0);
    }
  }

  SmallVector<SmallVector<Block *>> cycles;
  unvisited.insert_range(blocks);
  for (Block *root : llvm::reverse(postOrder)) {
    if (!unvisited.erase(root))
      continue;
    SmallVector<Block *> cycle{root};
    for (size_t i = 0; i < cycle.size(); ++i)
      for (Block *predecessor : cycle[i]->getPredecessors())
        if (unvisited.erase(predecessor))
          cycle.push_back(predecessor);
    if (cycle.size() > 1)
      cycles.push_back(std::move(cycle));
  }
  return cycles;
}

/// Leads every edge to one of `entries` through a new header that switches.
static void addHeader(ArrayRef<Block *> entries,
                      const DenseSet<Block *> &cycle) {
  Location location = entries.front()->getTerminator()->getLoc();
  OpBuilder builder(location.getContext());
  Emitter e(builder, location);
  Block *header =
      builder.createBlock(entries.front(), builder.getI32Type(), location);
  SmallVector<Block *> cases;
  for (auto [number, entry] : llvm::enumerate(entries)) {
    auto variables = llvm::map_to_vector(
        entry->getArgumentTypes(), [&](Type type) { return e.variable(type); });
    // One way in from outside the cycle, and one from inside.
    Block *ways[2] = {};
    for (BlockOperand &edge : llvm::make_early_inc_range(entry->getUses())) {
      Block *&way = ways[cycle.contains(edge.getOwner()->getBlock())];
      if (!way) {
        way = createBlockLike(builder, entry);
        for (auto [variable, value] : llvm::zip(variables, way->getArguments()))
          e.store(variable, value);
        spirv::BranchOp::create(builder, location, header, e.word(number));
      }
      edge.set(way);
    }
    cases.push_back(builder.createBlock(entry));
    spirv::BranchOp::create(builder, location, entry,
                            llvm::map_to_vector(variables, [&](Value from) {
                              return e.load(from);
                            }));
  }
  builder.setInsertionPointToEnd(header);
  Block *last = cases.pop_back_val();
  spirv::SwitchOp::create(builder, location, header->getArgument(0), last,
                          ValueRange(),
                          llvm::to_vector(llvm::seq<int32_t>(cases.size())),
                          cases, SmallVector<ValueRange>(cases.size()));
}

static void makeReducible(Region &region) {
  SmallVector<SmallVector<Block *>> worklist =
      findCycles(getReversePostOrder(region));
  while (!worklist.empty()) {
    SmallVector<Block *> blocks = worklist.pop_back_val();
    DenseSet<Block *> cycle(llvm::from_range, blocks);
    SmallVector<Block *> entries, rest;
    for (Block *block : blocks) {
      bool isInner = llvm::all_of(block->getPredecessors(), [&](Block *from) {
        return cycle.contains(from);
      });
      (isInner ? rest : entries).push_back(block);
    }
    if (entries.size() > 1)
      addHeader(entries, cycle);
    llvm::append_range(worklist, findCycles(rest));
  }
}

void normalizeGraph(Region &region) {
  eraseUnreachableBlocks(region);
  if (region.hasOneBlock())
    return;
  splitUnequalEdges(region);
  copyBareReturns(region);
  if (isReducible(region))
    return;
  makeReducible(region);
  repairDominance(region);
}

/// No variable can hold a pointer or a descriptor, so those are made again.
static bool isRemade(Operation *op) {
  auto load = dyn_cast<spirv::LoadOp>(op);
  return isGlobalValue(op) || isa<spirv::AccessChainOp>(op) ||
         isa<spirv_ext::ImageTexelPointerOp>(op) ||
         (load &&
          cast<spirv::PointerType>(load.getPtr().getType()).getStorageClass() ==
              spirv::StorageClass::UniformConstant);
}

void repairDominance(Region &region) {
  DominanceInfo dominance;
  SmallVector<OpOperand *> broken;
  auto check = [&](Operation *op) {
    Block *block = region.findAncestorBlockInRegion(*op->getBlock());
    for (OpOperand &operand : op->getOpOperands()) {
      Block *source = operand.get().getParentBlock();
      if (source != block && source->getParent() == &region &&
          !dominance.dominates(source, block))
        broken.push_back(&operand);
    }
  };
  region.walk(check);

  OpBuilder builder(region.getContext());
  DenseMap<Value, Value> variables;
  DenseMap<std::pair<Value, Block *>, Value> copies;
  while (!broken.empty()) {
    OpOperand *operand = broken.pop_back_val();
    Value value = operand->get();
    Operation *user = operand->getOwner(), *definition = value.getDefiningOp();
    if (definition && isRemade(definition)) {
      builder.setInsertionPoint(user);
      Operation *copy = builder.clone(*definition);
      operand->set(copy->getResult(0));
      check(copy);
      continue;
    }
    Emitter e(builder, value.getLoc());
    Value &variable = variables[value];
    if (!variable) {
      builder.setInsertionPointAfterValue(value);
      variable = e.variable(value.getType());
      e.store(variable, value);
    }
    Value &copy = copies[{value, user->getBlock()}];
    if (!copy) {
      builder.setInsertionPointToStart(user->getBlock());
      copy = e.load(variable);
    }
    operand->set(copy);
  }
}

} // namespace mlir::hlslres::spirv_lowering
