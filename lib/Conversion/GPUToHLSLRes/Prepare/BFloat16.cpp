#include "BFloat16.h"

#include "Utils/Math/MathBuilder.h"
#include "Utils/ReplaceTypes.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::hlslres;

static bool isBFloat(Type type) {
  return !isa<BaseMemRefType>(type) && getElementTypeOrSelf(type).isBF16();
}

namespace {

class BFloatBuilder : public MathBuilder {
public:
  explicit BFloatBuilder(Operation *op)
      : MathBuilder(op->getLoc(), OpBuilder(op), {},
                    arith::FastMathFlags::none) {}

  Value widen(Value value) {
    Value bits =
        convert<arith::ExtUIOp>(getI32Type(), view(getI16Type(), value));
    return convert<arith::BitcastOp>(
        getF32Type(), make<arith::ShLIOp>(bits, integer(bits, 16)));
  }

  Value narrow(Value value) {
    Value bits = getElementTypeOrSelf(value).isF64()
                     ? roundToOdd(value)
                     : convert<arith::BitcastOp>(getI32Type(), value);
    Value sixteen = integer(bits, 16);
    Value upper = make<arith::ShRUIOp>(bits, sixteen);
    // A tie goes up only from an odd number.
    Value half = add(both(upper, integer(bits, 1)), integer(bits, 0x7FFF));
    Value rounded = make<arith::ShRUIOp>(add(bits, half), sixteen);
    Value quiet = either(upper, integer(bits, 0x40));
    Value result = select(compare(Reals::UNO, value, value), quiet, rounded);
    return view(getBF16Type(), convert<arith::TruncIOp>(getI16Type(), result));
  }

  /// The cast goes when `bf16` has become `i16`.
  Value view(Type scalar, Value value) {
    return UnrealizedConversionCastOp::create(
               *this, withScalarType(value.getType(), scalar), value)
        .getResult(0);
  }

private:
  /// The bits of an `f32` that rounds as the double does.
  Value roundToOdd(Value value) {
    Value single = convert<arith::TruncFOp>(getF32Type(), value);
    Value back = abs(convert<arith::ExtFOp>(getF64Type(), single));
    Value size = abs(value);
    auto asWord = [&](Reals predicate) {
      return convert<arith::ExtUIOp>(getI32Type(),
                                     compare(predicate, back, size));
    };
    Value bits = convert<arith::BitcastOp>(getI32Type(), single);
    bits = sub(bits, asWord(Reals::OGT));
    return either(bits, asWord(Reals::ONE));
  }
};

} // namespace

/// Whether `op` computes with its numbers, instead of only moving their bits.
static bool computes(Operation *op) {
  if (isa<arith::ArithDialect, math::MathDialect>(op->getDialect()))
    return !isa<arith::BitcastOp, arith::ConstantOp, arith::SelectOp>(op);
  return isa<vector::ContractionOp, vector::FMAOp, vector::MultiDimReductionOp,
             vector::OuterProductOp, vector::ReductionOp, vector::ScanOp,
             gpu::AllReduceOp, gpu::SubgroupReduceOp>(op);
}

/// Returns false for an operation that has no such form.
static bool computeInSingles(Operation *op) {
  auto rounding = dyn_cast<arith::TruncFOp>(op);
  if (isa<memref::AtomicRMWOp>(op) ||
      (op->getNumRegions() && !op->getRegion(0).empty()) ||
      (rounding && rounding.getRoundingmode().value_or(
                       arith::RoundingMode::to_nearest_even) !=
                       arith::RoundingMode::to_nearest_even))
    return false;
  // A mask holds one operation and nothing else.
  Operation *outer =
      isa<vector::MaskOp>(op->getParentOp()) ? op->getParentOp() : op;
  BFloatBuilder b(outer);
  if (rounding) {
    rounding.replaceAllUsesWith(b.narrow(rounding.getIn()));
    rounding.erase();
    return true;
  }
  for (OpOperand &operand : op->getOpOperands())
    if (isBFloat(operand.get().getType()))
      operand.set(b.widen(operand.get()));
  if (auto extension = dyn_cast<arith::ExtFOp>(op);
      extension && extension.getType() == extension.getIn().getType()) {
    extension.replaceAllUsesWith(extension.getIn());
    extension.erase();
    return true;
  }
  b.setInsertionPointAfter(outer);
  for (auto [own, result] :
       llvm::zip_equal(op->getResults(), outer->getResults())) {
    if (!isBFloat(result.getType()))
      continue;
    auto uses = llvm::to_vector(llvm::make_pointer_range(result.getUses()));
    own.setType(withScalarType(own.getType(), b.getF32Type()));
    result.setType(own.getType());
    Value rounded = b.narrow(result);
    for (OpOperand *use : uses)
      use->set(rounded);
  }
  return true;
}

static Attribute toBits(Attribute attribute) {
  Type bits = IntegerType::get(attribute.getContext(), 16);
  if (auto real = dyn_cast<FloatAttr>(attribute);
      real && real.getType().isBF16())
    return IntegerAttr::get(bits, real.getValue().bitcastToAPInt());
  auto list = dyn_cast<DenseElementsAttr>(attribute);
  return list && list.getElementType().isBF16() ? list.bitcast(bits)
                                                : attribute;
}

LogicalResult from_gpu::emulateBFloat16(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if ((computes(op) || isa<memref::AtomicRMWOp>(op)) &&
        (llvm::any_of(op->getOperandTypes(), isBFloat) ||
         llvm::any_of(op->getResultTypes(), isBFloat)))
      ops.push_back(op);
  });
  for (Operation *op : ops)
    if (!computeInSingles(op))
      return emitError(op->getLoc(), "this form of '")
             << op->getName() << "' is not supported on 'bf16'";
  replaceTypes(
      module,
      [](Type type) -> Type {
        return type.isBF16() ? IntegerType::get(type.getContext(), 16) : type;
      },
      toBits);
  return success();
}
