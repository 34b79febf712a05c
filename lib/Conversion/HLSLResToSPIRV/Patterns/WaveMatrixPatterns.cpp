// Wave matrices as the cooperative matrices of SPV_KHR_cooperative_matrix.

#include "Access.h"

namespace mlir::hlslres::spirv_lowering {

/// The pointer to the first element, and the stride. Both count the root's
/// cells, which may hold several elements each.
template <typename AccessOp>
static std::pair<Value, Value> pointAtMatrix(Lowering &l, AccessOp op) {
  SmallVector<Value, 2> indices{l.get(op.getOffset())};
  unsigned perCell = 1;
  if (auto buffer = dyn_cast<StructuredBufferType>(op.getRoot().getType())) {
    perCell = getScalarWidth(buffer.getElementType()) /
              getScalarWidth(op.getMatrix().getType().getElementType());
    if (perCell > 1)
      indices[0] = l.apply<spirv::UDivOp>({indices[0], l.word(perCell)});
    indices.insert(indices.begin(), l.word(0));
  }
  return {pointInto(l, l.get(op.getRoot()), indices),
          l.word(op.getStride() / perCell)};
}

static NamedAttribute getMatrixLayout(Emitter &e, bool isColumnMajor) {
  using Order = spirv::CooperativeMatrixLayoutKHR;
  return e.builder.getNamedAttr(
      "matrix_layout",
      e.builder.getAttr<spirv::CooperativeMatrixLayoutKHRAttr>(
          isColumnMajor ? Order::ColumnMajor : Order::RowMajor));
}

static LogicalResult lowerMatrixLoad(Lowering &l, WaveMatrixLoadOp op) {
  auto [pointer, stride] = pointAtMatrix(l, op);
  return l.replace(l.emit<spirv::KHRCooperativeMatrixLoadOp>(
      l.resultType, {pointer, stride},
      getMatrixLayout(l, op.getColumnMajor())));
}

static LogicalResult lowerMatrixStore(Lowering &l, WaveMatrixStoreOp op) {
  auto [pointer, stride] = pointAtMatrix(l, op);
  l.emit<spirv::KHRCooperativeMatrixStoreOp>(
      {}, {pointer, l.get(op.getMatrix()), stride},
      getMatrixLayout(l, op.getColumnMajor()));
  return l.erase();
}

static LogicalResult lowerMatrixProduct(Lowering &l, WaveMatrixMultiplyOp op) {
  using Signs = spirv::CooperativeMatrixOperandsKHR;
  SmallVector<NamedAttribute, 1> attributes;
  if (op.getType().getElementType().isInteger() &&
      (op.getLhsSigned() || op.getRhsSigned()))
    attributes.push_back(l.builder.getNamedAttr(
        "matrix_operands",
        l.builder.getAttr<spirv::CooperativeMatrixOperandsKHRAttr>(
            (op.getLhsSigned() ? Signs::ASigned : Signs::None) |
            (op.getRhsSigned() ? Signs::BSigned : Signs::None) |
            Signs::CSigned | Signs::ResultSigned)));
  return l.replace(l.emit<spirv::KHRCooperativeMatrixMulAddOp>(
      l.resultType, l.operands, attributes));
}

static Value toMatrixElement(Lowering &l, Value scalar) {
  Type element =
      cast<spirv::CooperativeMatrixType>(l.resultType).getElementType();
  return element.isInteger() ? l.convertInteger(scalar, element) : scalar;
}

/// Only a variable's elements can be chosen at run time.
static Value spillMatrix(Emitter &e, Value matrix) {
  Value variable = e.variable(matrix.getType());
  e.store(variable, matrix);
  return variable;
}

static Value extractFromMatrix(Lowering &l) {
  Value element =
      l.load(pointInto(l, spillMatrix(l, l.operands[0]), l.operands[1]));
  return l.resultType.isInteger() ? l.convertInteger(element, l.resultType)
                                  : element;
}

static Value insertIntoMatrix(Lowering &l) {
  Value variable = spillMatrix(l, l.operands[1]);
  Value element = toMatrixElement(l, l.operands[0]);
  l.store(pointInto(l, variable, l.operands[2]), element);
  return l.load(variable);
}

/// No instruction compares matrices, so each lane goes through its elements.
static Value chooseElements(Lowering &l, bool takesLarger) {
  Value result = spillMatrix(l, l.operands[0]);
  Value other = spillMatrix(l, l.operands[1]);
  Value length = spirv::KHRCooperativeMatrixLengthOp::create(
      l.builder, l.location, l.resultType);
  Block *before = l.source->getBlock();
  Block *after = l.rewriter.splitBlock(before, l.source->getIterator());
  Block *body = l.rewriter.createBlock(after, length.getType(), l.location);
  Value index = body->getArgument(0);
  Value place = pointInto(l, result, index);
  Value own = l.load(place), rival = l.load(pointInto(l, other, index));
  Value wins = takesLarger ? l.test<spirv::FOrdGreaterThanOp>({rival, own})
                           : l.test<spirv::FOrdLessThanOp>({rival, own});
  wins = l.apply<spirv::LogicalOrOp>({wins, l.test<spirv::IsNanOp>(rival)});
  l.store(place, l.select(wins, rival, own));
  Value next = l.apply<spirv::IAddOp>({index, l.word(1)});
  spirv::BranchConditionalOp::create(l.builder, l.location,
                                     l.test<spirv::ULessThanOp>({next, length}),
                                     body, next, after, ValueRange());
  l.builder.setInsertionPointToEnd(before);
  spirv::BranchOp::create(l.builder, l.location, body, l.word(0));
  l.builder.setInsertionPointToStart(after);
  return l.load(result);
}

template <typename FloatOp, typename IntegerOp>
static LogicalResult combineMatrices(Lowering &l, WaveMatrixElementwiseOp op) {
  return l.replace(op.getType().getElementType().isInteger()
                       ? l.apply<IntegerOp>(l.operands)
                       : l.apply<FloatOp>(l.operands));
}

static LogicalResult lowerMatrixArithmetic(Lowering &l,
                                           WaveMatrixElementwiseOp op) {
  switch (op.getKind()) {
  case MatrixArithmetic::Add:
    return combineMatrices<spirv::FAddOp, spirv::IAddOp>(l, op);
  case MatrixArithmetic::Subtract:
    return combineMatrices<spirv::FSubOp, spirv::ISubOp>(l, op);
  case MatrixArithmetic::Multiply:
    return combineMatrices<spirv::FMulOp, spirv::IMulOp>(l, op);
  case MatrixArithmetic::Divide:
    return combineMatrices<spirv::FDivOp, spirv::SDivOp>(l, op);
  case MatrixArithmetic::UDivide:
    return l.replace(l.apply<spirv::UDivOp>(l.operands));
  case MatrixArithmetic::FMin:
  case MatrixArithmetic::FMax:
    return l.replace(chooseElements(l, op.getKind() == MatrixArithmetic::FMax));
  }
  llvm_unreachable("unknown arithmetic");
}

void addWaveMatrixPatterns(PatternTable &table) {
  table.setLabel("spirv-wave-matrix");
  table.add(lowerMatrixLoad);
  table.add(lowerMatrixStore);
  table.add(lowerMatrixProduct);
  table.add(lowerMatrixArithmetic);
  table.addValue<WaveMatrixSplatOp>([](Lowering &l) {
    return l.emit<spirv::CompositeConstructOp>(
        l.resultType, toMatrixElement(l, l.operands[0]));
  });
  table.addDirect<WaveMatrixConvertOp, spirv::FConvertOp>();
  table.addValue<WaveMatrixExtractOp>(extractFromMatrix);
  table.addValue<WaveMatrixInsertOp>(insertIntoMatrix);
}

} // namespace mlir::hlslres::spirv_lowering
