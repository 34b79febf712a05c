// With N holders, lane L keeps the columns L, L + N... of a matrix, row by row.
// Later lanes repeat the first N. So a product needs only the left factor from
// other lanes, and every index into a vector is a constant.

#include "WaveMatrices.h"

#include "Analysis/Walk.h"
#include "Integers.h"
#include "MathBuilder.h"
#include "Utils/Cell.h"
#include "Utils/ReplaceTypes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <numeric>

using namespace mlir;
using namespace mlir::hlslres;

namespace {

class MatrixExpander : MathBuilder {
public:
  MatrixExpander(Operation *op, uint32_t holders)
      : MathBuilder(op->getLoc(), OpBuilder(op), op->getOperands(),
                    arith::FastMathFlags::none),
        holders(holders) {}

  static VectorType getShare(WaveMatrixType type, uint32_t holders) {
    return VectorType::get(type.getRows() * type.getColumns() / holders,
                           type.getElementType());
  }

  Value expand(WaveMatrixLoadOp op) {
    Lanes elements;
    forEachCell(op, [&](Cell cell) { elements.push_back(cell.load()); });
    return gather(elements);
  }

  Value expand(WaveMatrixStoreOp op) {
    Lanes elements = scatter(op.getMatrix());
    Value isHolder =
        compare(Integers::ult, getLane(), createWord(*this, holders));
    Block *before = op->getBlock(), *after = before->splitBlock(op);
    Block *writes = createBlock(after);
    Value *next = elements.begin();
    forEachCell(op, [&](Cell cell) { cell.store(*next++); });
    cf::BranchOp::create(*this, after);
    setInsertionPointToEnd(before);
    cf::CondBranchOp::create(*this, isHolder, writes, after);
    return {};
  }

  Value expand(WaveMatrixMultiplyOp op) {
    Type type = op.getType().getElementType();
    Lanes lhs = scatter(op.getLhs()), rhs = scatter(op.getRhs());
    Lanes sums = scatter(op.getSum());
    for (Value &element : lhs)
      element = widen(element, type, op.getLhsSigned());
    for (Value &element : rhs)
      element = widen(element, type, op.getRhsSigned());
    flags = arith::FastMathFlags::contract;
    uint32_t depth = op.getLhs().getType().getColumns();
    uint32_t width = op.getType().getColumns() / holders;
    for (uint32_t row : llvm::seq(op.getType().getRows())) {
      for (uint32_t step : llvm::seq(depth)) {
        Value factor = lhs[(row * depth + step) / holders];
        if (holders > 1)
          factor = WaveReadLaneOp::create(*this, factor,
                                          createWord(*this, step % holders));
        for (uint32_t column : llvm::seq(width)) {
          Value &sum = sums[row * width + column];
          sum = add(mul(factor, rhs[step * width + column]), sum);
        }
      }
    }
    return gather(sums);
  }

  Value expand(WaveMatrixSplatOp op) {
    VectorType type = getShare(op.getType(), holders);
    return vector::BroadcastOp::create(
        *this, type, castInteger(*this, op.getValue(), type.getElementType()));
  }

  Value expand(WaveMatrixElementwiseOp op) {
    Value lhs = open(op.getLhs()), rhs = open(op.getRhs());
    switch (op.getKind()) {
    case MatrixArithmetic::Add:
      return add(lhs, rhs);
    case MatrixArithmetic::Subtract:
      return sub(lhs, rhs);
    case MatrixArithmetic::Multiply:
      return mul(lhs, rhs);
    case MatrixArithmetic::Divide:
      return op.getType().getElementType().isInteger()
                 ? make<arith::DivSIOp>(lhs, rhs)
                 : div(lhs, rhs);
    case MatrixArithmetic::UDivide:
      return make<arith::DivUIOp>(lhs, rhs);
    case MatrixArithmetic::FMin:
      return make<arith::MinimumFOp>(lhs, rhs);
    case MatrixArithmetic::FMax:
      return make<arith::MaximumFOp>(lhs, rhs);
    }
    llvm_unreachable("unknown arithmetic");
  }

  Value expand(WaveMatrixConvertOp op) {
    return widen(open(op.getValue()), op.getType().getElementType(), false);
  }

  Value expand(WaveMatrixExtractOp op) {
    Value index = castInteger(*this, op.getIndex(), getIndexType());
    return castInteger(*this,
                       vector::ExtractOp::create(*this, open(op.getMatrix()),
                                                 OpFoldResult(index)),
                       op.getType());
  }

  Value expand(WaveMatrixInsertOp op) {
    Value index = castInteger(*this, op.getIndex(), getIndexType());
    Value element =
        castInteger(*this, op.getValue(), op.getType().getElementType());
    return vector::InsertOp::create(*this, element, open(op.getMatrix()),
                                    OpFoldResult(index));
  }

  /// The casts go when every matrix has become a vector.
  Value castTo(Type type, Value value) {
    return UnrealizedConversionCastOp::create(*this, type, value).getResult(0);
  }

private:
  Value getLane() {
    return holders == 1 ? createWord(*this, 0)
                        : SystemValueOp::create(*this, SystemValue::LaneIndex);
  }

  Value open(TypedValue<WaveMatrixType> matrix) {
    return castTo(getShare(matrix.getType(), holders), matrix);
  }
  Lanes scatter(TypedValue<WaveMatrixType> matrix) {
    return vector::ToElementsOp::create(*this, open(matrix)).getResults();
  }
  Value gather(ValueRange elements) {
    return vector::FromElementsOp::create(
        *this, VectorType::get(elements.size(), elements.front().getType()),
        elements);
  }

  Value widen(Value value, Type scalar, bool isSigned) {
    unsigned from = getScalarBits(value.getType()), to = getScalarBits(scalar);
    if (scalar.isInteger() || from == to)
      return resize(scalar, value, isSigned);
    return from < to ? convert<arith::ExtFOp>(scalar, value)
                     : convert<arith::TruncFOp>(scalar, value);
  }

  /// Visits this lane's share, in its order.
  template <typename AccessOp>
  void forEachCell(AccessOp op, function_ref<void(Cell)> visit) {
    WaveMatrixType type = op.getMatrix().getType();
    uint32_t down = op.getStride(), across = 1;
    if (op.getColumnMajor())
      std::swap(down, across);
    Value own = both(getLane(), createWord(*this, holders - 1));
    Value first = add(mul(own, createWord(*this, across)), op.getOffset());
    for (uint32_t row : llvm::seq(type.getRows()))
      for (uint32_t column = 0; column < type.getColumns(); column += holders)
        visit(Cell(*this, op.getRoot(),
                   add(first, createWord(*this, row * down + column * across)),
                   type.getElementType()));
  }

  uint32_t holders;
};

} // namespace

SmallVector<Operation *> hlslres::findWaveMatrixOps(ModuleOp module) {
  SmallVector<Operation *> ops;
  auto isMatrix = llvm::IsaPred<WaveMatrixType>;
  forEachOp(module, [&](Operation *op) {
    if (llvm::any_of(op->getResultTypes(), isMatrix) ||
        isa<WaveMatrixStoreOp, WaveMatrixExtractOp>(op))
      ops.push_back(op);
  });
  return ops;
}

static uint32_t countHolders(ModuleOp module, ArrayRef<Operation *> ops,
                             bool trustsWaveSize) {
  constexpr uint32_t smallestWave = 4;
  uint32_t holders = module.getOps<EntryPointOp>().empty() ? 1 : 64;
  for (auto entry : module.getOps<EntryPointOp>()) {
    auto sizes = entry.getWaveSize();
    holders = std::gcd(holders,
                       trustsWaveSize && sizes ? sizes->front() : smallestWave);
    auto threads = entry.getThreads();
    holders = std::gcd(holders, threads ? llvm::product_of(*threads) : 1);
  }
  for (Operation *op : ops)
    for (Type type : llvm::concat<Type>(llvm::to_vector(op->getResultTypes()),
                                        llvm::to_vector(op->getOperandTypes())))
      if (auto matrix = dyn_cast<WaveMatrixType>(type))
        holders = std::gcd(holders, matrix.getColumns());
  return holders;
}

LogicalResult hlslres::expandWaveMatrices(ModuleOp module,
                                          bool trustsWaveSize) {
  SmallVector<Operation *> ops = findWaveMatrixOps(module);
  if (ops.empty())
    return success();
  uint32_t holders = countHolders(module, ops, trustsWaveSize);
  for (Operation *op : ops) {
    if (!isa<FunctionOpInterface>(op->getParentOp()))
      return emitError(op->getLoc(), "a wave matrix is spelled out only in "
                                     "'cf' form; run hlslres-lower-to-cfg");
    TypeSwitch<Operation *>(op)
        .Case<WaveMatrixLoadOp, WaveMatrixStoreOp, WaveMatrixMultiplyOp,
              WaveMatrixSplatOp, WaveMatrixElementwiseOp, WaveMatrixConvertOp,
              WaveMatrixExtractOp, WaveMatrixInsertOp>([&](auto typed) {
          MatrixExpander expander(op, holders);
          if (Value result = expander.expand(typed))
            op->getResult(0).replaceAllUsesWith(
                expander.castTo(op->getResult(0).getType(), result));
          op->erase();
        });
  }
  replaceTypes(module, [&](Type type) -> Type {
    auto matrix = dyn_cast<WaveMatrixType>(type);
    return matrix ? MatrixExpander::getShare(matrix, holders) : type;
  });
  return success();
}
