#include "WholeVectors.h"

#include "Analysis/Alignment.h"
#include "Analysis/LaneShape.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

static constexpr uint32_t widestCell = 4;

static uint32_t getAlignmentOfSize(int64_t size) {
  return ShapedType::isStatic(size) ? llvm::MinAlign(size, widestCell) : 1;
}

/// Of each stride. With the identity layout, the static sizes to the right of a
/// dynamic one still count.
static SmallVector<uint32_t> getStrideAlignments(MemRefType type) {
  SmallVector<uint32_t> alignments =
      llvm::map_to_vector(type.getStridesAndOffset().first, getAlignmentOfSize);
  for (int64_t inner = type.getRank() - 1;
       inner > 0 && type.getLayout().isIdentity(); --inner)
    alignments[inner - 1] =
        std::min(widestCell, alignments[inner] *
                                 getAlignmentOfSize(type.getDimSize(inner)));
  return alignments;
}

static uint32_t getAlignmentOfStep(Value memref,
                                   ArrayRef<OpFoldResult> indices) {
  uint32_t least = widestCell;
  for (auto [index, stride] : llvm::zip_equal(
           indices, getStrideAlignments(cast<MemRefType>(memref.getType()))))
    least = std::min(least, getKnownAlignment(index) * stride);
  return least;
}

namespace {

/// An access to every lane of a vector, whose rows are contiguous in memory.
struct RowAccess {
  static std::optional<RowAccess> match(Operation *op) {
    RowAccess access;
    if (auto load = dyn_cast<vector::LoadOp>(op))
      access = {load.getBase(),
                load.getIndices(),
                load.getType(),
                {},
                load.getAlignment().value_or(0)};
    else if (auto store = dyn_cast<vector::StoreOp>(op))
      access = {store.getBase(), store.getIndices(), store.getVectorType(),
                store.getValueToStore(), store.getAlignment().value_or(0)};
    else if (auto transfer = dyn_cast<VectorTransferOpInterface>(op);
             transfer && !transfer.getMask() && !transfer.hasOutOfBoundsDim() &&
             transfer.getPermutationMap().isMinorIdentity())
      access = {
          transfer.getBase(), transfer.getIndices(), transfer.getVectorType(),
          isa<vector::TransferWriteOp>(op) ? transfer.getVector() : Value()};
    auto memref =
        access.memref ? dyn_cast<MemRefType>(access.memref.getType()) : nullptr;
    if (!memref || isa<vector::MaskOp>(op->getParentOp()) ||
        !hasListableLanes(access.type) || access.type.getRank() == 0 ||
        access.type.getRank() > memref.getRank() || !memref.isStrided() ||
        !memref.isLastDimUnitStride() ||
        !memref.getElementType().isIntOrFloat() ||
        memref.getElementType() != access.type.getElementType())
      return std::nullopt;
    return access;
  }

  /// How many lanes are sure to go together, if the first one's position has
  /// this alignment.
  uint32_t countWholeLanes(uint32_t start) const {
    uint64_t promised = promisedBytes * 8 / type.getElementTypeBitWidth();
    uint32_t least =
        std::min<uint64_t>(std::max<uint64_t>(start, promised),
                           getAlignmentOfSize(type.getShape().back()));
    SmallVector<uint32_t> strides =
        getStrideAlignments(cast<MemRefType>(memref.getType()));
    for (auto [size, stride] :
         llvm::zip(type.getShape().drop_back(),
                   ArrayRef(strides).take_back(type.getRank())))
      if (size > 1)
        least = std::min(least, stride);
    return least;
  }

  Value memref;
  ValueRange indices;
  VectorType type;
  /// Null for a load.
  Value stored;
  uint64_t promisedBytes = 0;
};

} // namespace

unsigned from_gpu::chooseLanesOfCells(BlockArgument memref) {
  auto type = cast<MemRefType>(memref.getType());
  MemRefUses uses(memref);
  Type element = type.getElementType();
  if (!element.isIntOrFloat() || uses.getCellType(element) != element ||
      uses.isAtomic || uses.holdsMatrices)
    return 1;

  uint32_t least = widestCell, most = 1;
  SmallVector<std::pair<Value, uint32_t>> views{
      {memref, getAlignmentOfSize(type.getStridesAndOffset().second)}};
  while (!views.empty()) {
    auto [view, offset] = views.pop_back_val();
    for (Operation *user : view.getUsers()) {
      if (auto part = dyn_cast<memref::SubViewOp>(user)) {
        views.emplace_back(
            part,
            std::min(offset, getAlignmentOfStep(view, part.getMixedOffsets())));
      } else if (isa<memref::AssumeAlignmentOp, memref::CastOp,
                     memref::CollapseShapeOp, memref::ExpandShapeOp,
                     memref::MemorySpaceCastOp>(user) &&
                 isa<MemRefType>(user->getResult(0).getType())) {
        views.emplace_back(user->getResult(0), offset);
      } else if (std::optional<RowAccess> access = RowAccess::match(user)) {
        uint32_t lanes = access->countWholeLanes(std::min(
            offset,
            getAlignmentOfStep(view, getAsOpFoldResult(access->indices))));
        least = std::min(least, lanes);
        most = std::max(most, lanes);
      } else if (!isa<memref::DimOp>(user)) {
        least = 1;
      }
    }
  }
  // A scalar must not lie in a last cell that the host has only a part of.
  uint32_t ofSize = type.getLayout().isIdentity() && type.hasStaticShape()
                        ? getAlignmentOfSize(type.getNumElements())
                        : 1;
  return std::min(most, std::max(least, ofSize));
}

static Value getByte(ImplicitLocOpBuilder &builder, Value word, int index) {
  return arith::TruncIOp::create(
      builder, builder.getI8Type(),
      arith::ShRUIOp::create(builder, word, createWord(builder, 8 * index)));
}

/// The word that `getByte` has taken this byte from, if it has.
static Value findWord(Value byte, int index) {
  auto low = byte.getDefiningOp<arith::TruncIOp>();
  auto shift = low ? low.getIn().getDefiningOp<arith::ShRUIOp>() : nullptr;
  return shift && shift.getType().isInteger(32) &&
                 isConstantIntValue(shift.getRhs(), 8 * index)
             ? shift.getLhs()
             : Value();
}

Value from_gpu::packBytes(ImplicitLocOpBuilder &builder, ValueRange bytes) {
  Value word = findWord(bytes.front(), 0);
  if (word && llvm::all_of(llvm::seq(4), [&](int index) {
        return findWord(bytes[index], index) == word;
      }))
    return word;
  word = castInteger(builder, bytes.front(), builder.getI32Type());
  for (int index : {1, 2, 3}) {
    Value byte = castInteger(builder, bytes[index], word.getType());
    word = arith::OrIOp::create(
        builder, word,
        arith::ShLIOp::create(builder, byte, createWord(builder, 8 * index)));
  }
  return word;
}

/// Of the position of `indices`, without building it.
static uint32_t getAlignmentInRoot(const View &view, ValueRange indices) {
  uint32_t least = getKnownAlignment(view.offset);
  for (auto [index, stride] : llvm::zip_equal(indices, view.strides))
    least =
        std::min(least, getKnownAlignment(index) * getKnownAlignment(stride));
  return least;
}

FailureOr<SmallVector<Value>>
from_gpu::accessWholeCells(ImplicitLocOpBuilder &builder, Operation *op) {
  std::optional<RowAccess> access = RowAccess::match(op);
  std::optional<View> view = access ? View::find(access->memref) : std::nullopt;
  if (!view || !isa<StructuredBufferType>(view->root.getType()))
    return failure();
  Type cell = getCellType(view->root);
  bool isBytes = access->type.getElementType().isInteger(8);
  uint32_t count = isBytes ? 4 : getNumParts(cell);
  if (count < 2 || access->countWholeLanes(
                       getAlignmentInRoot(*view, access->indices)) < count)
    return failure();

  SmallVector<Value> lanes;
  if (access->stored)
    lanes = vector::ToElementsOp::create(builder, access->stored).getResults();
  ArrayRef<Value> unwritten = lanes;
  SmallVector<int64_t> shape(access->type.getShape());
  shape.back() /= count;
  forEachPosition(shape, [&](ArrayRef<int64_t> position) {
    SmallVector<Value> indices(access->indices);
    int64_t scale = count;
    for (auto [index, steps] :
         llvm::zip(llvm::reverse(indices), llvm::reverse(position)))
      index = builder.createOrFold<arith::AddIOp>(
          index, createIndex(builder, steps * std::exchange(scale, 1)));
    Value first = castInteger(builder, view->getPosition(builder, indices),
                              builder.getI32Type());
    OpFoldResult step = builder.createOrFold<arith::ShRUIOp>(
        first, createWord(builder, llvm::Log2_32(count)));
    if (access->stored) {
      ArrayRef<Value> part = unwritten.take_front(count);
      unwritten = unwritten.drop_front(count);
      Value whole = isBytes
                        ? packBytes(builder, part)
                        : vector::FromElementsOp::create(builder, cell, part);
      BufferStoreOp::create(builder, whole, view->root, step);
      return;
    }
    Value whole = BufferLoadOp::create(builder, cell, view->root, step);
    for (int lane : llvm::seq<int>(count))
      lanes.push_back(isBytes
                          ? getByte(builder, whole, lane)
                          : vector::ExtractOp::create(builder, whole, lane));
  });
  if (access->stored)
    return SmallVector<Value>();
  return SmallVector<Value>{
      vector::FromElementsOp::create(builder, access->type, lanes)};
}
