// Turns the matrices of subgroups into wave matrices. Between patterns they are
// cast back, so that loops and branches need no change.

#include "Elements.h"
#include "Patterns.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

Type from_gpu::convertMatrixType(Type type) {
  auto matrix = dyn_cast<gpu::MMAMatrixType>(type);
  if (!matrix || !llvm::all_of(matrix.getShape(), llvm::isUInt<32>))
    return type;
  Type element = matrix.getElementType();
  if (element.isInteger())
    element =
        IntegerType::get(type.getContext(), element.getIntOrFloatBitWidth());
  MatrixUse use = matrix.getOperand() == "AOp"   ? MatrixUse::Left
                  : matrix.getOperand() == "BOp" ? MatrixUse::Right
                                                 : MatrixUse::Accumulator;
  Type converted = WaveMatrixType::getChecked(
      [] { return InFlightDiagnostic(); }, type.getContext(),
      uint32_t(matrix.getShape()[0]), uint32_t(matrix.getShape()[1]), element,
      use);
  return converted ? converted : type;
}

static WaveMatrixType getWaveType(Value matrix) {
  return dyn_cast<WaveMatrixType>(convertMatrixType(matrix.getType()));
}

static bool holdsSignedIntegers(TypedValue<gpu::MMAMatrixType> matrix) {
  return matrix.getType().getElementType().isSignedInteger();
}

namespace {

struct Matrices {
  using Builder = ImplicitLocOpBuilder &;

  static Value open(Builder b, Value matrix) {
    return UnrealizedConversionCastOp::create(b, getWaveType(matrix), matrix)
        .getResult(0);
  }

  template <typename OpT>
  static Replacement rewrite(Builder b, OpT op) {
    auto isUnfit = [](Type type) {
      return isa<gpu::MMAMatrixType>(convertMatrixType(type)) ||
             type.isSignedInteger() || type.isUnsignedInteger();
    };
    if (llvm::any_of(op->getOperandTypes(), isUnfit) ||
        llvm::any_of(op->getResultTypes(), isUnfit))
      return failure();
    Replacement results = convertOp(b, op);
    if (succeeded(results) && !results->empty() &&
        isa<WaveMatrixType>(results->front().getType()))
      results->front() = UnrealizedConversionCastOp::create(
                             b, op->getResultTypes(), results->front())
                             .getResult(0);
    return results;
  }

  static std::optional<View> findView(TypedValue<MemRefType> memref,
                                      Value matrix) {
    std::optional<View> view = View::find(memref);
    if (!view ||
        memref.getType().getElementType() !=
            getWaveType(matrix).getElementType() ||
        !llvm::all_of(RootChoice::find(view->root).roots, isShared))
      return std::nullopt;
    return view;
  }

  static Value getOffset(Builder b, const View &view, ValueRange indices) {
    return castInteger(b, view.getPosition(b, indices), b.getI32Type());
  }

  static Replacement convertOp(Builder b, gpu::SubgroupMmaLoadMatrixOp op) {
    std::optional<View> view = findView(op.getSrcMemref(), op);
    if (!view)
      return failure();
    Value offset = getOffset(b, *view, op.getIndices());
    return replaceWith(withRoot(b, *view, getWaveType(op), [&](Value root) {
      return WaveMatrixLoadOp::create(b, getWaveType(op), root, offset,
                                      op.getLeadDimension().getZExtValue(),
                                      op.getTranspose().has_value());
    }));
  }

  static Replacement convertOp(Builder b, gpu::SubgroupMmaStoreMatrixOp op) {
    std::optional<View> view = findView(op.getDstMemref(), op.getSrc());
    if (!view)
      return failure();
    Value offset = getOffset(b, *view, op.getIndices());
    withRoot(b, *view, Type(), [&](Value root) {
      WaveMatrixStoreOp::create(b, open(b, op.getSrc()), root, offset,
                                op.getLeadDimension().getZExtValue(),
                                op.getTranspose().has_value());
      return Value();
    });
    return SmallVector<Value>();
  }

  /// The operation's marks of transposition only repeat those of the loads.
  static Replacement convertOp(Builder b, gpu::SubgroupMmaComputeOp op) {
    auto isFloat = [](Value matrix) {
      return getWaveType(matrix).getElementType().isFloat();
    };
    if (!llvm::all_equal(llvm::map_range(op.getOperands(), isFloat)))
      return failure();
    Value lhs = open(b, op.getOpA()), rhs = open(b, op.getOpB());
    return replaceWith(WaveMatrixMultiplyOp::create(
        b, getWaveType(op), lhs, rhs, open(b, op.getOpC()),
        holdsSignedIntegers(op.getOpA()), holdsSignedIntegers(op.getOpB())));
  }

  static Replacement convertOp(Builder b, gpu::SubgroupMmaConstantMatrixOp op) {
    return replaceWith(
        WaveMatrixSplatOp::create(b, getWaveType(op), op.getValue()));
  }

  static Replacement convertOp(Builder b,
                               gpu::SubgroupMmaExtractThreadLocalOp op) {
    if (op.getIndices().size() != 1)
      return failure();
    Value index = castInteger(b, op.getIndices().front(), b.getI32Type());
    return replaceWith(WaveMatrixExtractOp::create(
        b, op.getType(), open(b, op.getMatrix()), index));
  }

  static Replacement convertOp(Builder b,
                               gpu::SubgroupMmaInsertThreadLocalOp op) {
    if (op.getIndices().size() != 1 || op.getType() != op.getMatrix().getType())
      return failure();
    Value index = castInteger(b, op.getIndices().front(), b.getI32Type());
    return replaceWith(WaveMatrixInsertOp::create(
        b, getWaveType(op), op.getValue(), open(b, op.getMatrix()), index));
  }

  static Replacement extend(Builder b, gpu::SubgroupMmaElementwiseOp op) {
    WaveMatrixType to = getWaveType(op);
    Type element = getWaveType(op.getArgs().front()).getElementType();
    if (!element.isFloat() || !to.getElementType().isFloat() ||
        element == to.getElementType() ||
        getWaveType(op.getArgs().front()) !=
            WaveMatrixType::get(b.getContext(), to.getRows(), to.getColumns(),
                                element, to.getUse()))
      return failure();
    return replaceWith(
        WaveMatrixConvertOp::create(b, to, open(b, op.getArgs().front())));
  }

  static Replacement convertOp(Builder b, gpu::SubgroupMmaElementwiseOp op) {
    using From = gpu::MMAElementwiseOp;
    using To = MatrixArithmetic;
    struct Row {
      From from;
      To to;
      bool isFloat;
      size_t operands = 2;
    };
    static constexpr Row rows[] = {{From::ADDF, To::Add, true},
                                   {From::ADDI, To::Add, false},
                                   {From::SUBF, To::Subtract, true},
                                   {From::SUBI, To::Subtract, false},
                                   {From::MULF, To::Multiply, true},
                                   {From::MULI, To::Multiply, false},
                                   {From::DIVF, To::Divide, true},
                                   {From::DIVS, To::Divide, false},
                                   {From::DIVU, To::UDivide, false},
                                   {From::MINF, To::FMin, true},
                                   {From::MAXF, To::FMax, true},
                                   {From::NEGATEF, To::Multiply, true, 1},
                                   {From::NEGATES, To::Multiply, false, 1}};
    OperandRange operands = op.getArgs();
    if (op.getOpType() == From::EXTF && operands.size() == 1)
      return extend(b, op);
    WaveMatrixType type = getWaveType(op);
    Type scalar = type.getScalarType();
    const Row *row = llvm::find_if(rows, [&](const Row &candidate) {
      return candidate.from == op.getOpType() &&
             candidate.isFloat == scalar.isFloat() &&
             candidate.operands == operands.size();
    });
    if (row == std::end(rows) || getWaveType(operands.front()) != type)
      return failure();
    Value lhs = open(b, operands.front());
    TypedAttr minusOne = row->isFloat ? TypedAttr(b.getFloatAttr(scalar, -1))
                                      : b.getIntegerAttr(scalar, -1);
    Value rhs = row->operands == 2
                    ? open(b, operands.back())
                    : WaveMatrixSplatOp::create(
                          b, type, arith::ConstantOp::create(b, minusOne));
    return replaceWith(WaveMatrixElementwiseOp::create(b, row->to, lhs, rhs));
  }

  /// Vulkan has no select of matrices.
  static Replacement convertOp(Builder b, arith::SelectOp op) {
    if (!isa<gpu::MMAMatrixType>(op.getType()))
      return failure();
    return replaceWith(createBranch(
        b, op.getCondition(), op.getType(), [&] { return op.getTrueValue(); },
        [&] { return op.getFalseValue(); }));
  }
};

} // namespace

void from_gpu::populateMatrixPatterns(RewritePatternSet &patterns) {
  using namespace gpu;
  addFamily<Matrices, SubgroupMmaLoadMatrixOp, SubgroupMmaStoreMatrixOp,
            SubgroupMmaComputeOp, SubgroupMmaConstantMatrixOp,
            SubgroupMmaExtractThreadLocalOp, SubgroupMmaInsertThreadLocalOp,
            SubgroupMmaElementwiseOp, arith::SelectOp>(patterns, "gpu-matrix");
}
