// Reads an input again where a shader asks for its value at another point.

#include "Transforms/PassDetail.h"
#include "Utils/Math/MathBuilder.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_RESOLVEEVALUATIONSPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

namespace {

/// Repeats the moves that lead to one evaluation, on inputs that are read anew.
class Evaluator {
public:
  Evaluator(EvaluateOp op, OpBuilder &builder, SymbolTableCollection &symbols)
      : op(op), builder(builder), symbols(symbols) {}

  /// Null if the value is more than lanes of inputs.
  Value evaluate(Value value, unsigned depth = 0) {
    constexpr unsigned maxDepth = 256;
    if (auto known = values.find(value); known != values.end())
      return known->second;
    Value result = depth < maxDepth ? repeat(value, depth) : Value();
    return values[value] = result;
  }

  StringRef fault = "this needs an input of the pixel shader, not a value that "
                    "is computed from one";

private:
  Value read(InputLoadOp load) {
    auto variable = symbols.lookupNearestSymbolFrom<StageVariableOp>(
        load, load.getVariableAttr());
    bool isFlat = !isa<FloatType>(getElementTypeOrSelf(load.getType())) ||
                  bitEnumContainsAny(
                      variable.getInterpolation().value_or(Interpolation::None),
                      Interpolation::NoInterpolation);
    if (op.getPoint() != EvaluationPoint::Vertex)
      return isFlat ? load.getResult()
                    : InputEvaluateOp::create(builder, op.getLoc(),
                                              load.getType(), op.getPointAttr(),
                                              load.getVariableAttr(),
                                              load.getRow(), op.getAt())
                          .getResult();
    if (isFlat)
      return InputLoadAtOp::create(builder, op.getLoc(), load.getType(),
                                   load.getVariableAttr(), op.getAt(),
                                   load.getRow());
    fault = "only an input with 'nointerpolation' can be read at a vertex";
    return {};
  }

  Value repeat(Value value, unsigned depth) {
    Operation *source = value.getDefiningOp();
    if (!source || source->hasTrait<OpTrait::ConstantLike>())
      return source ? value : Value();
    if (auto load = dyn_cast<InputLoadOp>(source))
      return read(load);
    if (auto inner = dyn_cast<EvaluateOp>(source))
      return evaluate(inner.getValue(), depth + 1);
    size_t first = isa<arith::SelectOp>(source), end = source->getNumOperands();
    if (isa<vector::ExtractOp, vector::InsertOp>(source))
      end = isa<vector::InsertOp>(source) ? 2 : 1;
    else if (!isa<arith::SelectOp, arith::ExtFOp, arith::TruncFOp, PreciseOp,
                  vector::ShuffleOp, vector::FromElementsOp,
                  vector::BroadcastOp>(source) &&
             !(op.getPoint() == EvaluationPoint::Vertex &&
               isa<arith::CmpIOp, arith::ExtUIOp>(source)))
      return {};
    IRMapping mapping;
    for (Value operand : source->getOperands().slice(first, end - first)) {
      Value again = evaluate(operand, depth + 1);
      if (!again)
        return {};
      mapping.map(operand, again);
    }
    return builder.clone(*source, mapping)->getResult(0);
  }

  EvaluateOp op;
  OpBuilder &builder;
  SymbolTableCollection &symbols;
  DenseMap<Value, Value> values;
};

struct ResolveEvaluations
    : hlslres::impl::ResolveEvaluationsPassBase<ResolveEvaluations> {
  void runOnOperation() override {
    SymbolTableCollection symbols;
    SmallVector<EvaluateOp> evaluations = findOps<EvaluateOp>(getOperation());
    if (evaluations.empty())
      return markAllAnalysesPreserved();
    for (EvaluateOp op : llvm::reverse(evaluations)) {
      OpBuilder builder(op);
      Evaluator evaluator(op, builder, symbols);
      Value value = evaluator.evaluate(op.getValue());
      if (!value) {
        emitError(op.getLoc(), evaluator.fault);
        return signalPassFailure();
      }
      op.replaceAllUsesWith(value);
      op.erase();
    }
  }
};

} // namespace
