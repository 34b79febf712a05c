// Imports a function's blocks and the branches between them.

#include "FunctionImporter.h"

#include "Utils/Flow/ControlFlow.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/IR/CFG.h"

namespace mlir::hlslres::importer {

FailureOr<Values> FunctionImporter::getEdgeOperands(llvm::BasicBlock *from,
                                                    llvm::BasicBlock *to) {
  Values operands;
  for (llvm::PHINode &phi : to->phis()) {
    if (phi.getType()->isPointerTy())
      continue;
    llvm::Value *incoming = phi.getIncomingValueForBlock(from);
    if (failed(prepareOperand(incoming)))
      return failure();
    llvm::append_range(operands, getLeaves(incoming));
  }
  adaptPoison(operands, blocks[to]->getArgumentTypes());
  return operands;
}

static void addBranchHint(llvm::Instruction &input, Operation *branch) {
  llvm::MDNode *node = input.getMetadata("hlsl.controlflow.hint");
  auto *number = node && node->getNumOperands() == 2
                     ? llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(
                           node->getOperand(1))
                     : nullptr;
  if (number && !number->isZero() && branch->getNumSuccessors() > 1)
    branch->setDiscardableAttr(
        HLSLResDialect::branchHintAttrName,
        BranchHintAttr::get(branch->getContext(), number->isOne()
                                                      ? BranchHint::Branch
                                                      : BranchHint::Flatten));
}

static LoopHintAttr readLoopHint(llvm::MDNode *loop, MLIRContext *context) {
  if (!loop)
    return {};
  for (const llvm::MDOperand &operand :
       llvm::drop_begin(loop->operands(), loop->getNumOperands() != 0)) {
    auto *request = dyn_cast_if_present<llvm::MDNode>(operand);
    auto *name =
        request && request->getNumOperands()
            ? dyn_cast_if_present<llvm::MDString>(request->getOperand(0))
            : nullptr;
    StringRef word = name ? name->getString() : "";
    if (!word.consume_front("llvm.loop.unroll."))
      continue;
    if (word == "disable")
      return LoopHintAttr::get(context, LoopHint::Loop, 0);
    auto *count = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(
        request->operands().back());
    if (word == "enable" || word == "full" || word == "count")
      return LoopHintAttr::get(context, LoopHint::Unroll,
                               count ? count->getLimitedValue(INT32_MAX) : 0);
  }
  return {};
}

void FunctionImporter::addLoopHint(llvm::Instruction &input,
                                   Operation *branch) {
  LoopHintAttr hint = readLoopHint(
      input.getMetadata(llvm::LLVMContext::MD_loop), builder.getContext());
  for (BlockOperand &edge : branch->getBlockOperands())
    if (hint && startedBlocks.contains(edge.get()))
      hintBackEdge(edge, hint);
}

LogicalResult
FunctionImporter::translateTerminator(llvm::Instruction &terminator) {
  if (!isa<llvm::ReturnInst, llvm::UnreachableInst, llvm::BranchInst,
           llvm::SwitchInst>(terminator))
    return emitError() << "'" << terminator.getOpcodeName()
                       << "' is not supported";
  llvm::Value *operand =
      terminator.getNumOperands() ? terminator.getOperand(0) : nullptr;
  if (operand && failed(prepareOperand(operand)))
    return failure();
  if (terminator.getNumSuccessors() == 0) {
    // Neither target has `unreachable`.
    Values results = operand ? getLeaves(operand) : Values();
    for (Type type : output.getResultTypes().drop_front(results.size()))
      results.push_back(ub::PoisonOp::create(builder, type));
    adaptPoison(results, output.getResultTypes());
    func::ReturnOp::create(builder, results);
    return success();
  }

  SmallVector<Block *, 2> targets;
  SmallVector<Values, 2> operands;
  for (llvm::BasicBlock *successor : llvm::successors(&terminator)) {
    FailureOr<Values> edge = getEdgeOperands(terminator.getParent(), successor);
    if (failed(edge))
      return failure();
    targets.push_back(blocks[successor]);
    operands.push_back(std::move(*edge));
  }
  if (targets.size() == 1) {
    cf::BranchOp::create(builder, targets[0], operands[0]);
  } else if (auto *choice = dyn_cast<llvm::SwitchInst>(&terminator)) {
    SmallVector<APInt> cases;
    for (auto entry : choice->cases())
      cases.push_back(entry.getCaseValue()->getValue());
    cf::SwitchOp::create(builder, get(operand), targets[0], operands[0], cases,
                         ArrayRef(targets).drop_front(),
                         SmallVector<ValueRange>(llvm::drop_begin(operands)));
  } else {
    cf::CondBranchOp::create(builder, get(operand), targets[0], operands[0],
                             targets[1], operands[1]);
  }
  Operation *branch = &builder.getInsertionBlock()->back();
  addBranchHint(terminator, branch);
  addLoopHint(terminator, branch);
  return success();
}

LogicalResult FunctionImporter::run() {
  Location location = output.getLoc();
  Block *entry = output.addEntryBlock();
  ArrayRef<BlockArgument> parameters = entry->getArguments();
  for (llvm::Argument &argument : input.args()) {
    if (argument.getType()->isPointerTy()) {
      Root &root = variables[&argument];
      root.value = parameters.consume_front();
      root.shape = *module.getVariableShape(&argument, location);
      continue;
    }
    size_t count = module.getLeaves(argument.getType(), location)->size();
    values[&argument] = Values(parameters.take_front(count));
    parameters = parameters.drop_front(count);
  }

  llvm::ReversePostOrderTraversal<llvm::Function *> order(&input);
  for (llvm::BasicBlock *block : order)
    blocks[block] = nullptr;
  for (llvm::BasicBlock &block : input) {
    if (!blocks.contains(&block))
      continue;
    Block *imported = blocks[&block] =
        block.isEntryBlock() ? entry : output.addBlock();
    for (llvm::PHINode &phi : block.phis()) {
      if (phi.getType()->isPointerTy())
        continue;
      SmallVector<Type, 1> types;
      if (failed(module.convertTypes(&phi, phi.getType(), location, types)))
        return failure();
      Values &leaves = values[&phi];
      for (Type type : types)
        leaves.push_back(imported->addArgument(type, location));
    }
  }

  Block start;
  prologue.setInsertionPointToEnd(&start);
  llvm::scope_exit prepend([&] {
    entry->getOperations().splice(entry->begin(), start.getOperations());
  });
  for (llvm::BasicBlock *block : order) {
    builder.setInsertionPointToEnd(blocks[block]);
    startedBlocks.insert(blocks[block]);
    for (llvm::Instruction &instruction : *block)
      if (failed(importInstruction(instruction)))
        return failure();
  }
  return success();
}

} // namespace mlir::hlslres::importer
