// Shorter forms of integer arithmetic, which wraps. Folding has already put a
// constant operand last.

#include "Optimize.h"

using namespace mlir;
using namespace mlir::hlslres;

/// The bits that may be set in any lane of `value`.
static APInt getPossibleBits(Value value, unsigned depth = 0) {
  constexpr unsigned maxDepth = 4;
  APInt all = APInt::getAllOnes(getScalarBits(value.getType()));
  Operation *op = value.getDefiningOp();
  if (!op || depth == maxDepth)
    return all;
  if (std::optional<APInt> known = getInteger(value))
    return known->zextOrTrunc(all.getBitWidth());
  auto get = [&](unsigned index) {
    return getPossibleBits(op->getOperand(index), depth + 1);
  };
  if (isa<arith::AndIOp>(op))
    return get(0) & get(1);
  if (isa<arith::OrIOp, arith::XOrIOp>(op))
    return get(0) | get(1);
  if (isa<arith::SelectOp>(op))
    return get(1) | get(2);
  if (isa<arith::ExtUIOp, arith::TruncIOp>(op))
    return get(0).zextOrTrunc(all.getBitWidth());
  if (isa<F32ToF16Op>(op))
    return APInt(32, UINT16_MAX);
  std::optional<APInt> count = isa<arith::ShLIOp, arith::ShRUIOp>(op)
                                   ? getInteger(op->getOperand(1))
                                   : std::nullopt;
  if (!count || count->uge(all.getBitWidth()))
    return all;
  return isa<arith::ShLIOp>(op) ? get(0).shl(*count) : get(0).lshr(*count);
}

static Value dropMask(MathBuilder &b) {
  std::optional<APInt> mask = getInteger(b[1]);
  if (!mask || getElementTypeOrSelf(b[0]).isIndex())
    return {};
  APInt possible = getPossibleBits(b[0]);
  if (possible.isSubsetOf(*mask))
    return b[0];
  return possible.intersects(*mask) ? Value() : b.integer(b[0], 0);
}

/// `(x | a) ^ a` clears bits, which may be clear already.
static Value clearBits(MathBuilder &b) {
  auto set = b[0].getDefiningOp<arith::OrIOp>();
  return set && set.getRhs() == b[1] && isConstant(b[1])
             ? b.both(set.getLhs(), b.invert(b[1]))
             : Value();
}

/// `(x op a) op b` is `x op (a op b)`.
static Value gatherIntegers(MathBuilder &b, Operation *op) {
  Operation *inner = b[0].getDefiningOp();
  if (!inner || inner->getName() != op->getName() || !isConstant(b[1]) ||
      !isConstant(inner->getOperand(1)))
    return {};
  OperationName name = op->getName();
  Value both = b.make(name, b[0].getType(), {inner->getOperand(1), b[1]});
  return b.make(name, b[0].getType(), {inner->getOperand(0), both});
}

static Value gatherShifts(MathBuilder &b, Operation *op) {
  Operation *inner = b[0].getDefiningOp();
  if (!inner || inner->getName() != op->getName())
    return {};
  std::optional<APInt> first = getInteger(inner->getOperand(1)),
                       second = getInteger(b[1]);
  unsigned bits = getScalarBits(b[0].getType());
  if (!first || !second || first->uge(bits) || second->uge(bits))
    return {};
  uint64_t count = first->getZExtValue() + second->getZExtValue();
  if (count >= bits && !isa<arith::ShRSIOp>(op))
    return b.integer(b[0], 0);
  return b.make(op->getName(), b[0].getType(),
                {inner->getOperand(0),
                 b.integer(b[0], std::min<uint64_t>(count, bits - 1))});
}

/// `(x + a) * b` is `x * b + a * b`, and `(x << a) * b` is `x * (b << a)`.
static Value scaleInner(MathBuilder &b, Operation *op) {
  Operation *inner = b[0].getDefiningOp();
  if (!isa_and_present<arith::AddIOp, arith::MulIOp, arith::ShLIOp>(inner) ||
      !isConstant(b[1]) || !isConstant(inner->getOperand(1)) ||
      inner->getName() == op->getName() || !inner->hasOneUse())
    return {};
  auto apply = [&](Operation *kind, Value value) {
    return b.make(kind->getName(), value.getType(),
                  {value, kind->getOperand(1)});
  };
  if (!isa<arith::AddIOp>(inner))
    return b.mul(inner->getOperand(0),
                 apply(op, apply(inner, b.integer(b[0], 1))));
  Value scaled = apply(op, inner->getOperand(0));
  return b.add(scaled, apply(op, inner->getOperand(1)));
}

/// `(x + a) + y` is `(x + y) + a`, where neighbouring indices share `x + y`.
static Value moveAddendOut(MathBuilder &b) {
  for (unsigned index : {0, 1})
    if (auto sum = getSoleDefinition<arith::AddIOp>(b[index]);
        sum && isConstant(sum.getRhs()) && !isConstant(b[1 - index]))
      return b.add(b.add(sum.getLhs(), b[1 - index]), sum.getRhs());
  return {};
}

/// As a sum, it can gather with other constants.
static Value subtractAsSum(MathBuilder &b) {
  if (isConstant(b[1]) && !isConstant(b[0]))
    return b.add(b[0], b.sub(b.integer(b[0], 0), b[1]));
  return {};
}

/// A negated constant is left to fold, or this would undo `subtractAsSum`.
static Value addNegated(MathBuilder &b) {
  for (unsigned index : {1, 0})
    if (auto negated = b[index].getDefiningOp<arith::SubIOp>();
        negated && matchPattern(negated.getLhs(), m_Zero()) &&
        !isConstant(negated.getRhs()))
      return b.sub(b[1 - index], negated.getRhs());
  return {};
}

static Value useShift(MathBuilder &b, Operation *op) {
  std::optional<APInt> divisor = getInteger(b[1]);
  if (!divisor || !divisor->isPowerOf2())
    return {};
  if (isa<arith::MulIOp>(op))
    return b.make<arith::ShLIOp>(b[0], b.integer(b[0], divisor->logBase2()));
  if (isa<arith::RemUIOp>(op))
    return b.both(b[0], b.constant(b[0].getType(), *divisor - 1));
  return b.make<arith::ShRUIOp>(b[0], b.integer(b[0], divisor->logBase2()));
}

/// The low bits of these depend only on their operands' low bits. Indices that
/// clang computes in 64 bits would otherwise need a device that has them.
static Value narrowArithmetic(MathBuilder &b, arith::TruncIOp op) {
  Operation *wide = b[0].getDefiningOp();
  auto isNarrow = [&](Value value) {
    Operation *cast = value.getDefiningOp();
    return isConstant(value) ||
           (isa_and_present<arith::ExtUIOp, arith::ExtSIOp>(cast) &&
            cast->getOperand(0).getType() == op.getType());
  };
  if (!isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp,
                       arith::AndIOp, arith::OrIOp, arith::XOrIOp>(wide) ||
      !wide->hasOneUse() || !llvm::all_of(wide->getOperands(), isNarrow))
    return {};
  Value left = b.resize(op.getType(), wide->getOperand(0));
  return b.make(wide->getName(), op.getType(),
                {left, b.resize(op.getType(), wide->getOperand(1))});
}

static Value joinBitcasts(MathBuilder &b, arith::BitcastOp op) {
  auto inner = b[0].getDefiningOp<arith::BitcastOp>();
  return inner && inner.getIn().getType() == op.getType() ? inner.getIn()
                                                          : Value();
}

/// A raw buffer holds any type, so `asfloat` of a load needs no instruction.
static Value loadAsFloats(MathBuilder &b, BufferLoadOp load) {
  if (!isa<RawBufferType>(load.getRoot().getType()) || load->use_empty() ||
      !hlslres::detail::isWords(load.getType()) ||
      !llvm::all_of(load->getUsers(), llvm::IsaPred<arith::BitcastOp>))
    return {};
  Value floats = BufferLoadOp::create(
      b, withScalarType(load.getType(), b.getF32Type()), load.getRoot(),
      load.getPath(), load.getIsVolatile());
  return b.convert<arith::BitcastOp>(load.getType(), floats);
}

namespace {

struct StoreAsFloats : OpRewritePattern<BufferStoreOp> {
  explicit StoreAsFloats(MLIRContext *context)
      : OpRewritePattern(context), label(*this, "retype-raw-access") {}

  LogicalResult matchAndRewrite(BufferStoreOp store,
                                PatternRewriter &rewriter) const override {
    auto words = store.getValue().getDefiningOp<arith::BitcastOp>();
    if (!isa<RawBufferType>(store.getRoot().getType()) || !words ||
        !hlslres::detail::isSingles(words.getIn().getType()))
      return rewriter.notifyMatchFailure(store, "it stores no floats as words");
    rewriter.modifyOpInPlace(
        store, [&] { store.getValueMutable().assign(words.getIn()); });
    return success();
  }

  FamilyLabel label;
};

} // namespace

void hlslres::populateIntegerPeepholes(RewritePatternSet &patterns) {
  FormulaFamily::onConstants("drop-mask", patterns)
      .add<arith::AndIOp>(dropMask)
      .add<arith::XOrIOp>(clearBits);
  FormulaFamily::onConstants("gather-integers", patterns)
      .add<arith::AddIOp, arith::MulIOp, arith::AndIOp, arith::OrIOp,
           arith::XOrIOp>(gatherIntegers)
      .add<arith::ShLIOp, arith::ShRUIOp, arith::ShRSIOp>(gatherShifts)
      .add<arith::SubIOp>(subtractAsSum);
  FormulaFamily{"add-negated", patterns}.add<arith::AddIOp>(addNegated);
  FormulaFamily::onConstants("use-power-of-two", patterns)
      .add<arith::MulIOp, arith::DivUIOp, arith::RemUIOp>(useShift);
  FormulaFamily{"move-constant-out", patterns}
      .add<arith::MulIOp, arith::ShLIOp>(scaleInner)
      .add<arith::AddIOp>(moveAddendOut);
  FormulaFamily{"retype-raw-access", patterns}.add<BufferLoadOp>(loadAsFloats);
  patterns.add<StoreAsFloats>(patterns.getContext());
  FormulaFamily{"narrow-arithmetic", patterns}.add<arith::TruncIOp>(
      narrowArithmetic);
  FormulaFamily{"join-bitcasts", patterns}.add<arith::BitcastOp>(joinBitcasts);
}
