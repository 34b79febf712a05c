// The ways to make a module smaller.

#include "Edits.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::hlslres;

static bool canBecomeZero(Value value) {
  Type type = value.getType();
  if (auto vector = dyn_cast<VectorType>(type))
    type = vector.getElementType();
  return value.use_empty() || type.isSignlessIntOrIndexOrFloat();
}

/// A region shares one zero of each type. Null for a value without uses.
static Value getZeroFor(Value value, Region &region, RewriterBase &rewriter) {
  if (value.use_empty())
    return {};
  TypedAttr zero = rewriter.getZeroAttr(value.getType());
  for (Operation &op : region.front()) {
    auto constant = dyn_cast<arith::ConstantOp>(op);
    if (!constant)
      break;
    if (constant.getValue() == zero)
      return constant;
  }
  rewriter.setInsertionPointToStart(&region.front());
  return arith::ConstantOp::create(rewriter, value.getLoc(), zero);
}

static bool eraseOrZero(Operation *op, RewriterBase &rewriter) {
  if (op->hasTrait<OpTrait::IsTerminator>() ||
      (op->hasTrait<OpTrait::ConstantLike>() && !op->use_empty()) ||
      !llvm::all_of(op->getResults(), canBecomeZero))
    return false;
  if (isa<SymbolOpInterface>(op) &&
      !SymbolTable::symbolKnownUseEmpty(op, op->getParentRegion()))
    return false;
  for (Value result : op->getResults())
    if (Value zero = getZeroFor(result, *op->getParentRegion(), rewriter))
      rewriter.replaceAllUsesWith(result, zero);
  rewriter.eraseOp(op);
  return true;
}

/// It also serves handles and references, which have no zero.
template <bool First>
static bool forwardOperand(Operation *op, RewriterBase &rewriter) {
  if (op->getNumResults() != 1)
    return false;
  auto fitting = llvm::filter_to_vector(op->getOperands(), [&](Value operand) {
    return operand.getType() == op->getResult(0).getType() &&
           operand != op->getResult(0);
  });
  if (fitting.size() < (First ? 1 : 2))
    return false;
  rewriter.replaceOp(op, First ? fitting.front() : fitting.back());
  return true;
}

template <bool First>
static bool takeEdge(Operation *op, RewriterBase &rewriter) {
  if (!isa<cf::CondBranchOp, cf::SwitchOp>(op))
    return false;
  Region *region = op->getParentRegion();
  unsigned index = First ? 0 : op->getNumSuccessors() - 1;
  rewriter.setInsertionPoint(op);
  rewriter.replaceOpWithNewOp<cf::BranchOp>(op, op->getSuccessor(index),
                                            cast<BranchOpInterface>(op)
                                                .getSuccessorOperands(index)
                                                .getForwardedOperands());
  (void)eraseUnreachableBlocks(rewriter, *region);
  return true;
}

/// For a switch, whose wanted case may be neither its first nor its last.
static bool dropLastCase(Operation *op, RewriterBase &rewriter) {
  auto choice = dyn_cast<cf::SwitchOp>(op);
  if (!choice || op->getNumSuccessors() < 2)
    return false;
  SmallVector<APInt> values(choice.getCaseValuesAttr().getValues<APInt>());
  SmallVector<ValueRange> operands;
  values.pop_back();
  for (unsigned index : llvm::seq<unsigned>(values.size()))
    operands.push_back(choice.getCaseOperands(index));
  Region *region = op->getParentRegion();
  rewriter.setInsertionPoint(op);
  rewriter.replaceOpWithNewOp<cf::SwitchOp>(
      op, choice.getFlag(), choice.getDefaultDestination(),
      choice.getDefaultOperands(), values,
      choice.getCaseDestinations().drop_back(), operands);
  (void)eraseUnreachableBlocks(rewriter, *region);
  return true;
}

static bool joinBlocks(Operation *op, RewriterBase &rewriter) {
  auto jump = dyn_cast<cf::BranchOp>(op);
  Block *block = op->getBlock();
  if (!jump || jump.getDest() == block || !jump.getDest()->hasOneUse())
    return false;
  Block *next = jump.getDest();
  SmallVector<Value> passed(jump.getDestOperands());
  rewriter.eraseOp(op);
  rewriter.mergeBlocks(next, block, passed);
  return true;
}

/// Runs one region of a branch or loop once, in its place.
template <unsigned Index>
static bool unwrapRegion(Operation *op, RewriterBase &rewriter) {
  if (!isa<RegionBranchOpInterface>(op) || op->getNumRegions() <= Index ||
      !op->getRegion(Index).hasOneBlock())
    return false;
  Block &body = op->getRegion(Index).front();
  if (!body.mightHaveTerminator() ||
      !llvm::all_of(body.getArguments(), canBecomeZero))
    return false;
  Operation *yield = body.getTerminator();
  if (!op->use_empty() &&
      !llvm::equal(yield->getOperandTypes(), op->getResultTypes()))
    return false;
  for (Value argument : body.getArguments())
    if (Value zero = getZeroFor(argument, *op->getParentRegion(), rewriter))
      rewriter.replaceAllUsesWith(argument, zero);
  if (!op->use_empty())
    rewriter.replaceAllOpUsesWith(op, yield->getOperands());
  rewriter.eraseOp(yield);
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         body.getOperations());
  rewriter.eraseOp(op);
  return true;
}

/// Only this takes away block arguments, and cycles of dead values.
static bool tidyRegions(Operation *op, RewriterBase &rewriter) {
  return op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         succeeded(simplifyRegions(rewriter, op->getRegions(),
                                   /*mergeBlocks=*/false));
}

ArrayRef<reducer::Edit> reducer::getEdits() {
  static constexpr Edit edits[] = {
      eraseOrZero,     takeEdge<true>,       takeEdge<false>,
      dropLastCase,    joinBlocks,           unwrapRegion<0>,
      unwrapRegion<1>, forwardOperand<true>, forwardOperand<false>,
      tidyRegions};
  return edits;
}
