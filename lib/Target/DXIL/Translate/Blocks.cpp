// Translates a function's blocks, with their phis and branches.

#include "FunctionTranslator.h"

#include "HLSLRes/Dialect/HLSLRes/Hints.h"

namespace mlir::hlslres::dxil {

/// The reachable blocks in reverse post-order, which has each definition before
/// its uses. Where it can, it has a first successor before a second.
static SmallVector<Block *> orderBlocks(Block *entry) {
  SmallVector<Block *> order;
  DenseSet<Block *> seen{entry};
  SmallVector<std::pair<Block *, unsigned>> stack{
      {entry, entry->getNumSuccessors()}};
  while (!stack.empty()) {
    auto &[block, unvisited] = stack.back();
    if (unvisited == 0) {
      order.push_back(stack.pop_back_val().first);
      continue;
    }
    Block *successor = block->getSuccessor(--unvisited);
    if (seen.insert(successor).second)
      stack.emplace_back(successor, successor->getNumSuccessors());
  }
  std::reverse(order.begin(), order.end());
  return order;
}

LogicalResult FunctionTranslator::addPhis(Block *block) {
  for (BlockArgument argument : block->getArguments()) {
    const typed::Type *type =
        constants.getScalarType(argument.getType(), argument.getLoc());
    if (!type)
      return failure();
    values[argument] = &program.addInstruction(blockNumbers.lookup(block),
                                               Instruction::Phi, type, {});
  }
  return success();
}

LogicalResult FunctionTranslator::addBlocks(Block *entry) {
  order = orderBlocks(entry);
  program.blocks.resize(order.size());
  for (auto [number, block] : llvm::enumerate(order)) {
    blockNumbers[block] = number;
    if (number && failed(addPhis(block)))
      return failure();
  }
  return success();
}

static void attachHint(Operation *op, typed::Instruction &branch,
                       typed::Program &program) {
  if (std::optional<BranchHint> hint = getBranchHint(op);
      hint && op->getNumSuccessors() > 1) {
    program.attach(branch, typed::Attachment::ControlFlowHint,
                   program.addDistinct(
                       {program.getString("dx.controlflow.hints"),
                        program.getWord(hint == BranchHint::Branch ? 1 : 2)}));
  } else if (LoopHintAttr loop = getLoopHint(op)) {
    SmallVector<const typed::Metadata *> request{program.getString(
        loop.getKind() == LoopHint::Loop ? "llvm.loop.unroll.disable"
        : loop.getCount()                ? "llvm.loop.unroll.count"
                                         : "llvm.loop.unroll.full")};
    if (loop.getCount())
      request.push_back(program.getWord(loop.getCount()));
    program.attach(branch, typed::Attachment::Loop,
                   program.addDistinct(program.getTuple(request)));
  }
}

// A terminator's operands are its selector, then each successor's in turn.
LogicalResult FunctionTranslator::translateBranch(Operation *op,
                                                  ValueRange selector) {
  Operands operands;
  if (failed(appendOperands(selector, operands, op->getLoc())))
    return failure();
  auto switchOp = dyn_cast<LLVM::SwitchOp>(op);
  if (switchOp && switchOp.getCaseValues())
    for (const APInt &value : switchOp.getCaseValuesAttr())
      operands.push_back(
          program.getScalar(operands.front()->type, value.getZExtValue()));
  Instruction &branch =
      emit(op, switchOp ? Instruction::Switch : Instruction::Branch,
           program.getVoid(), operands);
  attachHint(op, branch, program);

  ValueRange rest = op->getOperands().drop_front(selector.size());
  llvm::SmallDenseMap<Block *, ValueRange> firstEdges;
  for (Block *successor : op->getSuccessors()) {
    ValueRange passed = rest.take_front(successor->getNumArguments());
    rest = rest.drop_front(passed.size());
    unsigned source = currentBlock;
    unsigned target = blockNumbers.lookup(successor);
    // A phi cannot tell two edges from one block apart: give one its own block.
    if (llvm::equal(firstEdges.try_emplace(successor, passed).first->second,
                    passed)) {
      branch.blocks.push_back(target);
    } else {
      source = program.blocks.size();
      program.blocks.emplace_back();
      program.addInstruction(source, Instruction::Branch, program.getVoid(), {})
          .blocks.push_back(target);
      branch.blocks.push_back(source);
    }
    Operands incoming;
    if (failed(appendOperands(passed, incoming, op->getLoc())))
      return failure();
    for (auto [value, phi] : llvm::zip(incoming, program.blocks[target])) {
      phi->operands.push_back(value);
      phi->blocks.push_back(source);
    }
  }
  return success();
}

} // namespace mlir::hlslres::dxil
