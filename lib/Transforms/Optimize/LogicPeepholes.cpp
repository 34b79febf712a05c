// Shorter forms of comparisons, selects and conditions.

#include "Optimize.h"

using namespace mlir;
using namespace mlir::hlslres;
using arith::CmpIPredicate;

/// `x` if `value` is `!x`.
static Value getInverted(Value value) {
  auto inversion = value.getDefiningOp<arith::XOrIOp>();
  return inversion && holdsBools(value) &&
                 matchPattern(inversion.getRhs(), m_One())
             ? inversion.getLhs()
             : Value();
}

static Value invertComparison(MathBuilder &b, arith::XOrIOp op) {
  if (!getInverted(op))
    return {};
  if (auto test = getSoleDefinition<arith::CmpIOp>(b[0]))
    return b.compare(arith::invertPredicate(test.getPredicate()), test.getLhs(),
                     test.getRhs());
  auto test = getSoleDefinition<arith::CmpFOp>(b[0]);
  if (!test)
    return {};
  using Reals = arith::CmpFPredicate;
  constexpr std::pair<Reals, Reals> opposites[] = {
      {Reals::OEQ, Reals::UNE}, {Reals::OGT, Reals::ULE},
      {Reals::OGE, Reals::ULT}, {Reals::OLT, Reals::UGE},
      {Reals::OLE, Reals::UGT}, {Reals::ONE, Reals::UEQ}};
  for (auto [ordered, unordered] : opposites)
    if (test.getPredicate() == ordered || test.getPredicate() == unordered)
      return b.compare(test.getPredicate() == ordered ? unordered : ordered,
                       test.getLhs(), test.getRhs());
  return {};
}

/// Memory holds a bool as a word, which is then compared with 0.
static Value compareBool(MathBuilder &b, arith::CmpIOp op) {
  bool isEqual = op.getPredicate() == CmpIPredicate::eq;
  std::optional<APInt> known = getInteger(b[1]);
  if (!known || (!isEqual && op.getPredicate() != CmpIPredicate::ne))
    return {};
  Value flag = b[0];
  if (auto word = flag.getDefiningOp<arith::ExtUIOp>())
    flag = word.getIn();
  if (!holdsBools(flag) || known->ugt(1))
    return {};
  return known->isOne() == isEqual ? flag : b.invert(flag);
}

/// As an equality, a branch on it tells what the value is.
static Value compareWithZero(MathBuilder &b, arith::CmpIOp op) {
  std::optional<APInt> known = getInteger(b[1]);
  if (!known || known->ugt(1))
    return {};
  CmpIPredicate isZero =
      known->isOne() ? CmpIPredicate::ult : CmpIPredicate::ule;
  if (op.getPredicate() != isZero &&
      op.getPredicate() != arith::invertPredicate(isZero))
    return {};
  return b.compare(op.getPredicate() == isZero ? CmpIPredicate::eq
                                               : CmpIPredicate::ne,
                   b[0], b.integer(b[0], 0));
}

static Value combineBools(MathBuilder &b, Operation *op) {
  Value left = getWidenedBool(b[0]), right = getWidenedBool(b[1]);
  if (!left || !right || !(b[0].hasOneUse() || b[1].hasOneUse()))
    return {};
  return b.resize(b[0].getType(),
                  b.make(op->getName(), left.getType(), {left, right}));
}

static Value selectAsLogic(MathBuilder &b, arith::SelectOp op) {
  if (!isa<IntegerType>(getElementTypeOrSelf(op.getType())) ||
      withScalarType(op.getType(), b.getI1Type()) != b[0].getType())
    return {};
  if (matchPattern(b[1], m_One()) && matchPattern(b[2], m_Zero()))
    return b.resize(op.getType(), b[0]);
  if (!holdsBools(op))
    return {};
  if (matchPattern(b[2], m_Zero()) || b[2] == b[0])
    return b.both(b[0], b[1]);
  if (matchPattern(b[1], m_One()) || b[1] == b[0])
    return b.either(b[0], b[2]);
  if (matchPattern(b[1], m_Zero()) && matchPattern(b[2], m_One()))
    return b.invert(b[0]);
  return {};
}

static Value shortenSelect(MathBuilder &b) {
  if (Value opposite = getInverted(b[0]))
    return b.select(opposite, b[2], b[1]);
  for (unsigned arm : {1, 2})
    if (auto inner = b[arm].getDefiningOp<arith::SelectOp>();
        inner && inner.getCondition() == b[0])
      return b.select(b[0], arm == 1 ? inner.getTrueValue() : b[1],
                      arm == 2 ? inner.getFalseValue() : b[2]);
  return {};
}

/// `c ? x * a : x * b` is `x * (c ? a : b)`.
static Value selectOperand(MathBuilder &b) {
  Operation *first = b[1].getDefiningOp(), *second = b[2].getDefiningOp();
  if (!isa_and_present<arith::AddFOp, arith::MulFOp, arith::AddIOp,
                       arith::MulIOp, arith::AndIOp, arith::OrIOp,
                       arith::XOrIOp>(first) ||
      !second || first->getName() != second->getName() || !first->hasOneUse() ||
      !second->hasOneUse())
    return {};
  b.flags = getFastMath(first) & getFastMath(second);
  for (unsigned shared : {0, 1})
    if (first->getOperand(shared) == second->getOperand(shared))
      return b.make(first->getName(), b[1].getType(),
                    {first->getOperand(shared),
                     b.select(b[0], first->getOperand(1 - shared),
                              second->getOperand(1 - shared))});
  return {};
}

/// Drivers that assume numbers fold `x != x`, but not a test for NaN.
static Value compareWithItself(MathBuilder &b, arith::CmpFOp op) {
  using Reals = arith::CmpFPredicate;
  if (b[0] != b[1] ||
      !llvm::is_contained({Reals::UNE, Reals::OEQ}, op.getPredicate()))
    return {};
  return b.compare(op.getPredicate() == Reals::UNE ? Reals::UNO : Reals::ORD,
                   b[0], b[0]);
}

/// An operation on a choice of two constants is a choice of two results.
static Value foldIntoSelect(MathBuilder &b, Operation *op) {
  auto choice = b[0].getDefiningOp<arith::SelectOp>();
  if (!choice || !isConstant(choice.getTrueValue()) ||
      !isConstant(choice.getFalseValue()) ||
      !llvm::all_of(op->getOperands().drop_front(), isConstant) ||
      (!choice->hasOneUse() && !isa<arith::CmpIOp, arith::CmpFOp>(op)))
    return {};
  auto apply = [&](Value arm) {
    IRMapping mapping;
    mapping.map(choice.getResult(), arm);
    return b.clone(*op, mapping)->getResult(0);
  };
  Value ifTrue = apply(choice.getTrueValue());
  return b.select(choice.getCondition(), ifTrue, apply(choice.getFalseValue()));
}

namespace {

struct SwapInvertedBranch : OpRewritePattern<cf::CondBranchOp> {
  explicit SwapInvertedBranch(MLIRContext *context)
      : OpRewritePattern(context) {
    setDebugName("swap-inverted-branch");
  }

  LogicalResult matchAndRewrite(cf::CondBranchOp op,
                                PatternRewriter &rewriter) const override {
    Value opposite = getInverted(op.getCondition());
    if (!opposite)
      return rewriter.notifyMatchFailure(op, "the condition is not inverted");
    auto swapped = cf::CondBranchOp::create(
        rewriter, op.getLoc(), opposite, op.getFalseDest(),
        op.getFalseDestOperands(), op.getTrueDest(), op.getTrueDestOperands());
    swapped->setDiscardableAttrs(op->getRawDictionaryAttrs());
    rewriter.eraseOp(op);
    return success();
  }
};

} // namespace

void hlslres::populateLogicPeepholes(RewritePatternSet &patterns) {
  FormulaFamily{"invert-comparison", patterns}.add<arith::XOrIOp>(
      invertComparison);
  FormulaFamily::onConstants("compare-bool", patterns)
      .add<arith::CmpIOp>(compareBool);
  FormulaFamily::onConstants("compare-with-zero", patterns)
      .add<arith::CmpIOp>(compareWithZero);
  FormulaFamily{"combine-bools", patterns}
      .add<arith::AndIOp, arith::OrIOp, arith::XOrIOp>(combineBools);
  FormulaFamily{"select-as-logic", patterns}.add<arith::SelectOp>(
      selectAsLogic);
  FormulaFamily{"shorten-select", patterns}.add<arith::SelectOp>(shortenSelect);
  FormulaFamily{"select-operand", patterns}.add<arith::SelectOp>(selectOperand);
  FormulaFamily{"compare-with-itself", patterns}.add<arith::CmpFOp>(
      compareWithItself);
  FormulaFamily{"fold-into-select", patterns}
      .add<arith::CmpIOp, arith::CmpFOp, arith::AddIOp, arith::MulIOp,
           arith::AddFOp, arith::MulFOp, arith::SIToFPOp, arith::UIToFPOp,
           arith::ExtFOp, arith::TruncFOp, arith::ExtUIOp, arith::ExtSIOp,
           arith::TruncIOp>(foldIntoSelect);
  patterns.add<SwapInvertedBranch>(patterns.getContext());
}
