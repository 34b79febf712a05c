// Verifiers and effects of wave matrices.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Verification.h"

using namespace mlir;
using namespace mlir::hlslres;

LogicalResult
WaveMatrixType::verify(function_ref<InFlightDiagnostic()> emitError,
                       uint32_t rows, uint32_t columns, Type element,
                       MatrixUse) {
  constexpr uint32_t maxSize = 64;
  if (std::min(rows, columns) == 0 || std::max(rows, columns) > maxSize)
    return emitError() << "expected 1 to " << maxSize
                       << " rows and columns, but found " << rows << " by "
                       << columns;
  if (!element.isSignlessInteger(8) && !element.isSignlessInteger(32) &&
      !isa<Float16Type, Float32Type, Float64Type>(element))
    return emitError() << "expected i8, i32, f16, f32 or f64, but found "
                       << element;
  return success();
}

Type WaveMatrixType::getScalarType() const {
  return getElementType().isInteger() ? IntegerType::get(getContext(), 32)
                                      : getElementType();
}

static LogicalResult verifyMatrixRoot(Operation *op, Type root,
                                      WaveMatrixType matrix) {
  Type cell, element = matrix.getElementType();
  if (auto buffer = dyn_cast<StructuredBufferType>(root))
    cell = buffer.getElementType();
  else if (auto ref = cast<RefType>(root);
           ref.getSpace() == MemorySpace::Groupshared &&
           isa<ArrayType>(ref.getPointeeType()))
    cell = getPartType(ref.getPointeeType());
  if (cell == element ||
      (cell && cell.isSignlessInteger(32) && !element.isF64()))
    return success();
  return op->emitOpError("expects a structured buffer or a groupshared array "
                         "of ")
         << element << ", but found " << root;
}

LogicalResult WaveMatrixLoadOp::verify() {
  return verifyMatrixRoot(*this, getRoot().getType(), getType());
}

LogicalResult WaveMatrixStoreOp::verify() {
  if (isa<ResourceType>(getRoot().getType()) &&
      failed(verifyWritable(*this, getRoot())))
    return failure();
  return verifyMatrixRoot(*this, getRoot().getType(), getMatrix().getType());
}

void WaveMatrixLoadOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  effects.emplace_back(MemoryEffects::Read::get(), &getRootMutable());
  effects.emplace_back(MemoryEffects::Read::get(), ActiveLanes::get());
}

void WaveMatrixStoreOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  effects.emplace_back(MemoryEffects::Write::get(), &getRootMutable());
  effects.emplace_back(MemoryEffects::Read::get(), ActiveLanes::get());
}

static bool holdsFloats(WaveMatrixType type) {
  return isa<FloatType>(type.getElementType());
}

LogicalResult WaveMatrixMultiplyOp::verify() {
  WaveMatrixType lhs = getLhs().getType(), rhs = getRhs().getType();
  uint32_t rows = getType().getRows(), columns = getType().getColumns();
  auto check = [&](WaveMatrixType found, uint32_t height, uint32_t width,
                   MatrixUse use) -> LogicalResult {
    auto expected = WaveMatrixType::get(getContext(), height, width,
                                        found.getElementType(), use);
    if (found != expected)
      return emitOpError("expects ") << expected << ", but found " << found;
    if (holdsFloats(found) != holdsFloats(getType()))
      return emitOpError("expects only floats or only integers, but found ")
             << found.getElementType() << " and " << getType().getElementType();
    return success();
  };
  return success(
      succeeded(check(lhs, rows, lhs.getColumns(), MatrixUse::Left)) &&
      succeeded(check(rhs, lhs.getColumns(), columns, MatrixUse::Right)) &&
      succeeded(check(getType(), rows, columns, MatrixUse::Accumulator)));
}

LogicalResult WaveMatrixElementwiseOp::verify() {
  MatrixArithmetic kind = getKind();
  bool isFloat = holdsFloats(getType());
  if (isFloat
          ? kind != MatrixArithmetic::UDivide
          : kind != MatrixArithmetic::FMin && kind != MatrixArithmetic::FMax)
    return success();
  return emitOpError("expects ")
         << (isFloat ? "integers" : "floats") << " for '" << stringifyEnum(kind)
         << "', but found " << getType().getElementType();
}

LogicalResult WaveMatrixConvertOp::verify() {
  WaveMatrixType from = getValue().getType(), to = getType();
  if (from != to && holdsFloats(from) && holdsFloats(to) &&
      from.getRows() == to.getRows() && from.getColumns() == to.getColumns() &&
      from.getUse() == to.getUse())
    return success();
  return emitOpError("expects two matrices of floats that differ only in their "
                     "width, but found ")
         << from << " and " << to;
}
