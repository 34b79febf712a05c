// Maps a range of bytes onto the members that it covers.

#include "Cells.h"

#include "Bits.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::hlslres::importer {

static int64_t getLaneBits(const Shape &shape) {
  return 8 * (shape.element ? shape.element->size : shape.size);
}

/// A lone i1 takes a byte; the lanes of a vector are packed.
static int64_t getLaneBits(Type type, int64_t bytes) {
  return isa<VectorType>(type)
             ? getElementTypeOrSelf(type).getIntOrFloatBitWidth()
             : 8 * bytes;
}

void CellAccess::collect(const Shape &shape, int64_t start, int64_t bytes,
                         Value index, Path &path,
                         SmallVectorImpl<Cell> &cells) {
  if (!index && (start >= bytes || start + shape.size <= 0))
    return;
  bool isCovered = start >= 0 && start + shape.size <= bytes;
  if (shape.kind == Shape::Scalar ||
      (shape.kind == Shape::Vector && isCovered && !index)) {
    cells.push_back({start, &shape, path});
    return;
  }
  auto descend = [&](OpFoldResult step, const Shape &part, int64_t offset) {
    path.push_back(step);
    collect(part, start + offset, bytes, nullptr, path, cells);
    path.pop_back();
  };
  if (shape.kind == Shape::Struct) {
    const Shape::Field *field =
        llvm::partition_point(shape.fields, [&](const auto &field) {
          return start + field.offset + field.shape->size <= 0;
        });
    for (; field != shape.fields.end() && start + field->offset < bytes;
         ++field)
      descend(builder.getI64IntegerAttr(field - shape.fields.begin()),
              *field->shape, field->offset);
    return;
  }
  int64_t first = llvm::divideFloorSigned(-start, shape.stride);
  int64_t last = llvm::divideFloorSigned(bytes - 1 - start, shape.stride);
  if (!index) {
    first = std::max<int64_t>(first, 0);
    last = std::min(last, shape.count - 1);
  }
  for (int64_t element = first; element <= last; ++element) {
    OpFoldResult step = builder.getI64IntegerAttr(element);
    if (index)
      step = element ? arith::AddIOp::create(builder, index,
                                             function.getWord(element))
                     : index;
    descend(step, *shape.element, element * shape.stride);
  }
}

SmallVector<CellAccess::Cell, 1> CellAccess::findCells(const Place &place,
                                                       int64_t bytes) {
  SmallVector<Cell, 1> cells;
  Path path = place.path;
  collect(*place.shape, -place.offset, bytes, place.index, path, cells);
  return cells;
}

size_t CellAccess::getDepth() const {
  switch (root.kind) {
  case Root::TypedBuffer:
  case Root::Texture:
    return 1;
  case Root::Stage:
    return root.shape->kind == Shape::Array;
  case Root::System:
    return 0;
  default:
    return SIZE_MAX;
  }
}

Value CellAccess::asValue(OpFoldResult step) {
  auto number = dyn_cast<Attribute>(step);
  return number ? function.getWord(cast<IntegerAttr>(number).getInt())
                : cast<Value>(step);
}

OpFoldResult CellAccess::asLane(OpFoldResult step) {
  if (auto number = dyn_cast<Attribute>(step))
    return builder.getIndexAttr(cast<IntegerAttr>(number).getInt());
  return builder.createOrFold<arith::IndexCastUIOp>(builder.getIndexType(),
                                                    cast<Value>(step));
}

Value CellAccess::read(ArrayRef<OpFoldResult> path, Type type) {
  if (path.size() > getDepth()) {
    Type whole = root.shape->kind == Shape::Array ? root.shape->element->type
                                                  : root.shape->type;
    Value lanes = read(path.drop_back(), whole);
    return vector::ExtractOp::create(builder, lanes, asLane(path.back()));
  }
  switch (root.kind) {
  case Root::Variable:
    return LoadOp::create(builder, type, root.value, path, isVolatile);
  case Root::Texture:
    return TextureLoadOp::create(builder, type, root.value, asValue(path[0]),
                                 /*mip=*/nullptr, /*sample=*/nullptr,
                                 /*offset=*/nullptr);
  case Root::Stage:
    return InputLoadOp::create(builder, type, root.variable.getSymName(),
                               path.empty() ? nullptr : asValue(path[0]));
  case Root::System:
    return root.value;
  default:
    return BufferLoadOp::create(builder, type, root.value, path, isVolatile);
  }
}

void CellAccess::write(ArrayRef<OpFoldResult> path, Value value) {
  if (path.size() > getDepth()) {
    Value lanes = read(path.drop_back(), root.shape->type);
    value = vector::InsertOp::create(builder, value, lanes,
                                     asLane(path.consume_back()));
  }
  if (root.kind == Root::Variable)
    StoreOp::create(builder, value, root.value, path, isVolatile);
  else if (root.kind == Root::Texture)
    TextureStoreOp::create(builder, value, root.value, asValue(path[0]),
                           /*sample=*/nullptr);
  else if (root.kind == Root::Stage)
    OutputStoreOp::create(builder, value, root.variable.getSymName(),
                          path.empty() ? nullptr : asValue(path[0]));
  else
    BufferStoreOp::create(builder, value, root.value, path, isVolatile);
}

static bool mixesHandles(ArrayRef<const Shape *> shapes, Type type) {
  return isa<ResourceType>(type)
             ? shapes.size() > 1 ||
                   (!shapes.empty() && !isa<ResourceType>(shapes[0]->type))
             : llvm::any_of(shapes, [](const Shape *shape) {
                 return isa<ResourceType>(shape->type);
               });
}

FailureOr<Value> CellAccess::load(const Place &place, Type type,
                                  int64_t bytes) {
  SmallVector<Cell, 1> cells = findCells(place, bytes);
  if (mixesHandles(
          llvm::map_to_vector(cells, [](Cell &cell) { return cell.shape; }),
          type))
    return function.emitError()
           << "a resource is read as data, or data as a resource";
  if (isa<ResourceType>(type))
    return cells.empty() ? Value(ub::PoisonOp::create(builder, type))
                         : read(cells[0].path, cells[0].shape->type);
  Bits bits(builder);
  for (const Cell &cell : cells)
    bits.add(8 * cell.start, getLaneBits(*cell.shape),
             read(cell.path, cell.shape->type));
  return bits.read(0, getLaneBits(type, bytes), type);
}

LogicalResult CellAccess::store(const Place &place, Value value,
                                int64_t bytes) {
  SmallVector<Cell, 1> cells = findCells(place, bytes);
  if (value.getDefiningOp<ub::PoisonOp>() && !isVolatile)
    return success();
  if (mixesHandles(
          llvm::map_to_vector(cells, [](Cell &cell) { return cell.shape; }),
          value.getType()))
    return function.emitError()
           << "a resource is written as data, or data as a resource";
  for (const Cell &cell : cells) {
    const Shape &shape = *cell.shape;
    if (isa<ResourceType>(shape.type)) {
      write(cell.path, value.getDefiningOp<ub::PoisonOp>()
                           ? ub::PoisonOp::create(builder, shape.type)
                           : value);
      continue;
    }
    int64_t before = std::max<int64_t>(-cell.start, 0);
    int64_t after = std::max<int64_t>(cell.start + shape.size - bytes, 0);
    if (root.kind == Root::System ||
        (root.kind == Root::Stage &&
         (before || after || cell.path.size() > getDepth())))
      return function.emitError()
             << "a stage's output must be written as a whole";

    // The bytes of the cell that the store leaves out keep their value.
    Bits old(builder), bits(builder);
    if (before || after)
      old.add(8 * cell.start, 8 * shape.size, read(cell.path, shape.type));
    auto keep = [&](int64_t start, int64_t count) {
      if (count)
        bits.add(
            8 * start, 8 * count,
            old.read(8 * start, 8 * count, builder.getIntegerType(8 * count)));
    };
    keep(-before, before);
    bits.add(0, getLaneBits(value.getType(), bytes), value);
    keep(bytes, after);
    write(cell.path, bits.read(8 * cell.start, getLaneBits(shape), shape.type));
  }
  return success();
}

FailureOr<Value> CellAccess::update(const Place &place, AtomicKind kind,
                                    Value value, Value compare) {
  SmallVector<Cell, 1> cells =
      findCells(place, value.getType().getIntOrFloatBitWidth() / 8);
  if (cells.size() != 1 || cells[0].start ||
      cells[0].shape->type != value.getType() ||
      cells[0].path.size() > getDepth())
    return function.emitError()
           << "an atomic operation needs a scalar integer of its own type";
  const Path &path = cells[0].path;
  if (root.kind == Root::Texture)
    return Value(TextureAtomicOp::create(builder, kind, root.value,
                                         asValue(path[0]), value, compare));
  if (root.value && isa<ResourceType>(root.value.getType()))
    return Value(BufferAtomicOp::create(builder, kind, root.value, path, value,
                                        compare));
  if (root.kind != Root::Variable ||
      cast<RefType>(root.value.getType()).getSpace() !=
          MemorySpace::Groupshared)
    return function.emitError() << "an atomic operation needs a resource or "
                                   "groupshared memory, not a local copy";
  return Value(
      AtomicOp::create(builder, kind, root.value, path, value, compare));
}

} // namespace mlir::hlslres::importer
