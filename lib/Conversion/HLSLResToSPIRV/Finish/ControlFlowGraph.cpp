#include "ControlFlowGraph.h"

#include "Conversion/HLSLResToSPIRV/Emitter.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "mlir/IR/Dominance.h"

namespace mlir::hlslres::spirv_lowering {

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

static constexpr DispatchBuilder spirvDispatch{
    [](OpBuilder &builder, Location location, int32_t number) {
      return Emitter(builder, location).word(number);
    },
    [](OpBuilder &builder, Location location, Type type) {
      return Emitter(builder, location).emit<spirv::UndefOp>(type, {});
    },
    [](OpBuilder &builder, Location location, Value selector,
       ArrayRef<Block *> targets, ArrayRef<ValueRange> passed) {
      spirv::SwitchOp::create(
          builder, location, selector, targets[0], passed[0],
          llvm::to_vector(llvm::seq<int32_t>(1, targets.size())),
          targets.drop_front(), passed.drop_front());
    }};

void normalizeGraph(Region &region) {
  eraseUnreachableBlocks(region);
  if (region.hasOneBlock())
    return;
  makeReducible(region, spirvDispatch);
  splitUnequalEdges(region);
  copyBareReturns(region);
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
