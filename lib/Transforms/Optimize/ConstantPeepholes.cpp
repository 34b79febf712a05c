// Gives some value to what C leaves undefined, so that it takes no other code
// with it, and folds the functions that MLIR does not.

#include "Optimize.h"
#include "Utils/Math/Formulas.h"

#include "llvm/ADT/APSInt.h"

using namespace mlir;
using namespace mlir::hlslres;

static bool isUndefinedNumber(OpOperand &use) {
  Value value = use.get();
  if (!value.getDefiningOp<ub::PoisonOp>() ||
      !getElementTypeOrSelf(value).isIntOrIndexOrFloat())
    return false;
  Operation *op = use.getOwner();
  if (isa<arith::SelectOp, cf::CondBranchOp, cf::SwitchOp>(op))
    return use.getOperandNumber() == 0;
  // MLIR's folder crashes when it inserts poison into a constant vector.
  if (isa<vector::InsertOp>(op))
    return use.getOperandNumber() != 1;
  if (isa<vector::ExtractOp>(op))
    return use.getOperandNumber() != 0;
  return isa<arith::ArithDialect, math::MathDialect>(op->getDialect());
}

bool hlslres::readsUndefined(Operation *op) {
  for (OpOperand &use : op->getOpOperands())
    if (use.get().getDefiningOp<ub::PoisonOp>() && op->getDialect() &&
        isUndefinedNumber(use))
      return true;
  return false;
}

namespace {

struct DefineUndefined : LabelledPattern {
  explicit DefineUndefined(MLIRContext *context)
      : LabelledPattern(context, "define-undefined", /*benefit=*/2) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (!readsUndefined(op))
      return rewriter.notifyMatchFailure(op, "it reads no undefined number");
    if (auto insert = dyn_cast<vector::InsertOp>(op);
        insert && insert.getValueToStore().getDefiningOp<ub::PoisonOp>()) {
      rewriter.replaceOp(op, insert.getDest());
      return success();
    }
    rewriter.modifyOpInPlace(op, [&] {
      for (OpOperand &use : op->getOpOperands())
        if (isUndefinedNumber(use))
          use.set(arith::ConstantOp::create(
              rewriter, op->getLoc(),
              rewriter.getZeroAttr(use.get().getType())));
    });
    return success();
  }
};

} // namespace

/// Applies `map` to each lane of the constant first operand.
static Value mapConstant(MathBuilder &b, Operation *op,
                         function_ref<Attribute(APFloat, Type)> map) {
  Attribute known = getConstantValue(b[0]);
  if (!known)
    return {};
  Type type = op->getResult(0).getType(), scalar = getElementTypeOrSelf(type);
  if (auto real = dyn_cast<FloatAttr>(known))
    return b.constant(type, cast<TypedAttr>(map(real.getValue(), scalar)));
  auto lanes = dyn_cast<DenseFPElementsAttr>(known);
  if (!lanes)
    return {};
  SmallVector<Attribute> results;
  for (const APFloat &lane : lanes)
    results.push_back(map(lane, scalar));
  return arith::ConstantOp::create(
      b, DenseElementsAttr::get(cast<ShapedType>(type), results));
}

/// Direct3D's rule: the nearest integer that the type has, and 0 for NaN.
static Value convertToInteger(MathBuilder &b, Operation *op) {
  return mapConstant(b, op, [op](const APFloat &value, Type type) {
    llvm::APSInt result(getScalarBits(type), isa<arith::FPToUIOp>(op));
    bool isExact = false;
    value.convertToInteger(result, APFloat::rmTowardZero, &isExact);
    return IntegerAttr::get(type, result);
  });
}

static Value narrowFloat(MathBuilder &b, arith::TruncFOp op) {
  if (op.getRoundingmode())
    return {};
  return mapConstant(b, op, [](APFloat value, Type type) {
    bool isRounded = false;
    value.convert(cast<FloatType>(type).getFloatSemantics(),
                  APFloat::rmNearestTiesToEven, &isRounded);
    return FloatAttr::get(type, value);
  });
}

static Value saturateConstant(MathBuilder &b, SaturateOp op) {
  return mapConstant(b, op, [](const APFloat &value, Type type) {
    const llvm::fltSemantics &format = value.getSemantics();
    return FloatAttr::get(
        type, llvm::minnum(llvm::maxnum(value, APFloat::getZero(format)),
                           APFloat::getOne(format)));
  });
}

/// Its formula then folds step by step.
static Value spellOutConstant(MathBuilder &b, Operation *op) {
  if (!llvm::all_of(op->getOperands(), isConstant))
    return {};
  return formulas::spellOut(b, cast<CompoundMathOpInterface>(op),
                            /*keepsDot=*/false);
}

/// Direct3D gives all ones, for the quotient and the remainder.
static Value divideByZero(MathBuilder &b) {
  return matchPattern(b[1], m_Zero()) ? b.integer(b[0], -1) : Value();
}

/// Both targets' hardware takes the low bits of the count.
static Value wrapShift(MathBuilder &b, Operation *op) {
  std::optional<APInt> count = getInteger(b[1]);
  unsigned bits = getScalarBits(b[0].getType());
  if (!count || count->ult(bits))
    return {};
  return b.make(op->getName(), b[0].getType(),
                {b[0], b.integer(b[1], count->urem(bits))});
}

void hlslres::populateConstantPeepholes(RewritePatternSet &patterns) {
  patterns.add<DefineUndefined>(patterns.getContext());
  populateOutOfRangePatterns(patterns);
  FormulaFamily::onConstants("divide-by-zero", patterns)
      .add<arith::DivUIOp, arith::DivSIOp, arith::RemUIOp, arith::RemSIOp>(
          divideByZero);
  FormulaFamily::onConstants("wrap-shift-count", patterns)
      .add<arith::ShLIOp, arith::ShRUIOp, arith::ShRSIOp>(wrapShift);
  FormulaFamily::onConstants("convert-constant", patterns)
      .add<arith::FPToUIOp, arith::FPToSIOp>(convertToInteger)
      .add<arith::TruncFOp>(narrowFloat);
  FormulaFamily::onConstants("fold-function", patterns)
      .add<SaturateOp>(saturateConstant)
      .add<MadOp, LerpOp, SmoothstepOp, DotOp, LengthOp, NormalizeOp, CrossOp,
           ReflectOp, RefractOp>(spellOutConstant)
      .add<FracOp>([](MathBuilder &b) {
        return isConstant(b[0]) ? b.sub(b[0], b.make<math::FloorOp>(b[0]))
                                : Value();
      })
      .add<math::RsqrtOp>([](MathBuilder &b) {
        return isConstant(b[0]) ? b.div(b.real(1), b.make<math::SqrtOp>(b[0]))
                                : Value();
      });
}
