// Turns the constructs of a flat, structured graph into stock region
// operations.

#include "Conversion/HLSLResToSPIRV/Emitter.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "StructurePlan.h"

namespace mlir::hlslres::spirv_lowering {

template <typename ControlAttr>
static auto getControl(const Construct &construct) {
  auto hint = dyn_cast_if_present<ControlAttr>(construct.header->control);
  return hint ? hint.getValue() : decltype(hint.getValue())::None;
}

static void markFlat(OpBuilder &builder, const Construct &construct) {
  Operation *branch = construct.header->op;
  builder.setInsertionPoint(branch);
  Value selection = spirv_ext::SelectionMergeOp::create(
      builder, branch->getLoc(), builder.getNoneType());
  if (Attribute control = construct.header->control)
    selection.getDefiningOp()->setDiscardableAttr(spirv_ext::controlAttrName,
                                                  control);
  builder.setInsertionPointToStart(construct.merge);
  spirv_ext::MergeBlockOp::create(builder, branch->getLoc(), selection);
}

/// The values of `body` that are used outside it. Nested regions have already
/// turned theirs into results.
static SmallVector<Value>
findResults(Region &body, function_ref<bool(OpOperand &)> isOutside) {
  SmallVector<Value> results;
  auto consider = [&](ValueRange values) {
    for (Value value : values)
      if (llvm::any_of(value.getUses(), isOutside))
        results.push_back(value);
  };
  for (Block &block : body) {
    consider(block.getArguments());
    for (Operation &op : block)
      consider(op.getResults());
  }
  return results;
}

/// Makes the block before an empty continue target that target. Drivers then
/// see a loop's increment where front ends put it, and can rotate the loop.
static void fillContinueTarget(spirv::LoopOp loop) {
  Block *target = loop.getContinueBlock();
  Block *last = target->getSinglePredecessor();
  if (!last || last == loop.getHeaderBlock() || !last->hasOneUse() ||
      !last->args_empty() || !target->args_empty() ||
      !isa<spirv::BranchOp>(last->back()) ||
      llvm::any_of(*last, [](Operation &op) {
        return op.getNumRegions() != 0 || spirv_ext::endsShader(&op) ||
               isa<spirv_ext::MergeBlockOp, spirv::FunctionCallOp>(op);
      }))
    return;
  last->back().erase();
  target->getOperations().splice(target->begin(), last->getOperations());
  last->replaceAllUsesWith(target);
  last->erase();
}

// The code before the branch and that of the merge block end up in one block,
// on either side of the new operation.
static void nest(OpBuilder &builder, Region &region,
                 const Construct &construct) {
  Operation *branch = construct.header->op;
  Location location = branch->getLoc();
  Block *header = branch->getBlock();
  Block *merge = construct.merge;
  Operation *following = &merge->front();

  // Results are known only afterwards, so a stand-in holds the blocks first.
  builder.setInsertionPoint(branch);
  auto selection = getControl<spirv::SelectionControlAttr>(construct);
  auto holder = spirv::SelectionOp::create(builder, location, selection);
  Region &body = holder.getBody();
  Block *first = &body.emplaceBlock();
  branch->moveBefore(first, first->end());
  header->getOperations().splice(header->end(), merge->getOperations());
  body.getBlocks().splice(body.end(), region.getBlocks(),
                          std::next(header->getIterator()),
                          std::next(merge->getIterator()));
  auto isOutside = [&](OpOperand &use) {
    return !body.isAncestor(use.getOwner()->getParentRegion());
  };
  SmallVector<Value> results = findResults(body, isOutside);
  builder.setInsertionPointToEnd(merge);
  spirv::MergeOp::create(builder, location, results);
  if (results.empty() && !construct.isLoop)
    return;

  builder.setInsertionPoint(following);
  SmallVector<Type> types(ValueRange(results).getTypes());
  Operation *op =
      construct.isLoop
          ? spirv::LoopOp::create(builder, location, types,
                                  getControl<spirv::LoopControlAttr>(construct))
          : spirv::SelectionOp::create(builder, location, types, selection)
                .getOperation();
  for (auto [value, result] : llvm::zip(results, op->getResults()))
    value.replaceUsesWithIf(result, isOutside);
  op->getRegion(0).takeBody(body);
  holder.erase();
  if (auto loop = dyn_cast<spirv::LoopOp>(op))
    fillContinueTarget(loop);
}

void nestConstructs(Region &region, ArrayRef<Construct> constructs) {
  // In the entry block, constants and addresses need not become results.
  Block &entry = region.front();
  for (Block &block : llvm::drop_begin(region))
    for (Operation &op : llvm::make_early_inc_range(block))
      if (isGlobalValue(&op))
        op.moveBefore(entry.getTerminator());

  OpBuilder builder(region.getContext());
  for (const Construct &construct : constructs) {
    if (construct.isLeft)
      markFlat(builder, construct);
    else
      nest(builder, region, construct);
  }
}

} // namespace mlir::hlslres::spirv_lowering
