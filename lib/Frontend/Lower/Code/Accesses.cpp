// Loads from places, stores to them and copies between them.

#include "Frontend/Lower/Lowering.h"

#include "Frontend/Builtins/Objects.h"

namespace mlir::hlslres::frontend {

/// The type in which a place holds values of `type`.
static Type getStoredType(const Place &place, Type type) {
  auto reference = dyn_cast<RefType>(place.root.getType());
  if (!getElementTypeOrSelf(type).isInteger(1) ||
      (reference && reference.getPointeeType() == type))
    return type;
  return withScalarType(type, IntegerType::get(type.getContext(), 32));
}

Value Lowering::read(const Place &place, ArrayRef<OpFoldResult> path,
                     Type type) {
  if (hasFailed)
    return ub::PoisonOp::create(b, type);
  Type stored = getStoredType(place, type);
  Value value;
  if (const StageView *view = views.lookup(place.root)) {
    value = readView(*view, path, stored);
  } else if (place.isInVariable()) {
    value = LoadOp::create(b, stored, place.root, path);
  } else if (auto texture = dyn_cast<TextureType>(place.root.getType())) {
    Value level = path.size() > 1 ? cast<Value>(path[1]) : Value(), mip, sample;
    if (texture.isMultisampled())
      sample = level ? level : b.word(0);
    else
      mip = level;
    value = TextureLoadOp::create(b, stored, place.root, cast<Value>(path[0]),
                                  mip, sample, Value());
  } else {
    value = BufferLoadOp::create(b, stored, place.root, path);
  }
  return stored == type ? value : b.isNonZero(value);
}

void Lowering::write(const Place &place, ArrayRef<OpFoldResult> path,
                     Value value) {
  if (hasFailed)
    return;
  if (place.isPrecise && !isa<ResourceType, SPIRVType>(value.getType()))
    value = PreciseOp::create(b, value);
  if (Type stored = getStoredType(place, value.getType());
      stored != value.getType())
    value = b.resize(stored, value);
  if (const StageView *view = views.lookup(place.root)) {
    writeView(*view, path, value);
  } else if (place.isInVariable()) {
    StoreOp::create(b, value, place.root, path);
  } else if (auto texture = dyn_cast<TextureType>(place.root.getType())) {
    Value sample;
    if (texture.isMultisampled())
      sample = path.size() > 1 ? cast<Value>(path[1]) : b.word(0);
    TextureStoreOp::create(b, value, place.root, cast<Value>(path[0]), sample);
  } else {
    BufferStoreOp::create(b, value, place.root, path);
  }
}

/// The path to one stored vector of a matrix, or to one handle of two.
SmallVector<OpFoldResult, 4> Lowering::getPartPath(const Place &place,
                                                   unsigned part) {
  if (place.kind == Place::Bytes)
    return moveBytes(place, b.getIndexAttr(part)).path;
  SmallVector<OpFoldResult, 4> path = place.path;
  path.push_back(b.getIndexAttr(part));
  return path;
}

static bool isStoredInParts(TypePtr type) {
  return type->is(SourceType::Matrix) ||
         (type->object && type->object->hasSampler);
}

RValue Lowering::loadWhole(const Place &place, TypePtr type) {
  if (place.kind == Place::Immediate)
    return place.value;
  RValue result{type,
                {},
                type->is(SourceType::Matrix) &&
                    !memory.isRowMajor(type, place.flavor)};
  SmallVector<Type, 4> parts = getValueTypes(type);
  if (result.isByColumns)
    parts.assign(type->columns, b.getLanesType(type->scalar, type->rows));
  for (auto [index, part] : llvm::enumerate(parts))
    result.parts.push_back(read(
        place, isStoredInParts(type) ? getPartPath(place, index) : place.path,
        part));
  const Variable *field = place.bitField;
  if (!field)
    return result;
  unsigned bits = getBits(type->scalar);
  Value &word = result.parts[0];
  if (isSigned(type->scalar)) {
    word = b.make<arith::ShLIOp>(
        word, b.integer(word, bits - field->bitOffset - field->bitWidth));
    word =
        b.make<arith::ShRSIOp>(word, b.integer(word, bits - field->bitWidth));
  } else {
    word = b.make<arith::ShRUIOp>(word, b.integer(word, field->bitOffset));
    word = b.both(word, b.integer(word, llvm::maxUIntN(field->bitWidth)));
  }
  return result;
}

void Lowering::storeWhole(const Place &place, RValue value) {
  TypePtr type = place.cells.empty() ? place.type : place.whole;
  if (const Variable *field = place.bitField) {
    Value word = b.resize(b.getIntegerType(getBits(type->scalar)), value.get());
    uint64_t mask = llvm::maxUIntN(field->bitWidth) << field->bitOffset;
    word = b.make<arith::ShLIOp>(word, b.integer(word, field->bitOffset));
    word = b.both(word, b.integer(word, mask));
    Value old = read(place, place.path, word.getType());
    return write(place, place.path,
                 b.either(word, b.both(old, b.integer(old, ~mask))));
  }
  value = b.orient(generalize(std::move(value)),
                   type->is(SourceType::Matrix) &&
                       !memory.isRowMajor(type, place.flavor));
  for (auto [index, part] : llvm::enumerate(value.parts))
    write(place, isStoredInParts(type) ? getPartPath(place, index) : place.path,
          part);
}

/// The lanes that the cells are, if they are known and lie in one stored
/// vector.
static std::optional<SmallVector<int64_t, 4>>
findLanes(ArrayRef<Place::Cell> cells, bool byColumns) {
  SmallVector<int64_t, 4> lanes;
  for (const Place::Cell &cell : cells) {
    std::optional<int64_t> lane =
        getConstantIntValue(byColumns ? cell.row : cell.column);
    if (!lane ||
        (byColumns ? cell.column != cells[0].column : cell.row != cells[0].row))
      return std::nullopt;
    lanes.push_back(*lane);
  }
  return lanes;
}

/// One scalar of a value, at indices that need not be known.
Value Lowering::pick(const RValue &whole, Place::Cell cell) {
  auto choose = [&](ArrayRef<Value> choices, OpFoldResult index) {
    Value chosen = choices.front();
    for (unsigned number : llvm::seq<unsigned>(1, choices.size()))
      chosen = b.select(b.compare(MathBuilder::Integers::eq, cast<Value>(index),
                                  b.word(number)),
                        choices[number], chosen);
    return chosen;
  };
  if (whole.isByColumns)
    std::swap(cell.row, cell.column);
  Value part = isa<Value>(cell.row)
                   ? choose(whole.parts, cell.row)
                   : whole.parts[*getConstantIntValue(cell.row)];
  return isa<Value>(cell.column)
             ? choose(b.split(part), cell.column)
             : b.getLane(part, *getConstantIntValue(cell.column));
}

RValue Lowering::loadCells(const Place &place) {
  TypePtr type = place.type, whole = place.whole;
  bool isMatrix = whole->is(SourceType::Matrix);
  bool isInMemory = place.kind == Place::Memory && !place.bitField;
  SmallVector<Value, 4> scalars;
  if (isInMemory) {
    bool byColumns = isMatrix && !memory.isRowMajor(whole, place.flavor);
    unsigned width = byColumns ? whole->rows : whole->columns;
    auto lanes = findLanes(place.cells, byColumns);
    if (lanes && lanes->size() > 1 && width > 1 && type->rows == 1) {
      SmallVector<OpFoldResult, 4> path = getCellPath(place, place.cells[0]);
      path.pop_back();
      return {type,
              {b.shuffle(read(place, path, b.getLanesType(type->scalar, width)),
                         *lanes)}};
    }
    for (Place::Cell cell : place.cells)
      scalars.push_back(
          read(place, getCellPath(place, cell), b.getLanesType(type->scalar)));
    return b.fromScalars(type, scalars);
  }
  RValue value = loadWhole(place, whole);
  if (auto lanes = findLanes(place.cells, /*byColumns=*/false);
      lanes && !isMatrix && lanes->size() > 1 && type->rows == 1)
    return {type, {b.shuffle(value.get(), *lanes)}};
  for (Place::Cell cell : place.cells)
    scalars.push_back(pick(value, cell));
  return b.fromScalars(type, scalars);
}

void Lowering::storeCells(const Place &place, RValue value) {
  TypePtr whole = place.whole;
  SmallVector<Value, 16> scalars = b.getScalars(value);
  bool byColumns =
      whole->is(SourceType::Matrix) && !memory.isRowMajor(whole, place.flavor);
  unsigned width = byColumns ? whole->rows : whole->columns;
  auto lanes = findLanes(place.cells, byColumns);
  bool isWholeVector = lanes && lanes->size() == width;
  if (place.kind == Place::Memory && !place.bitField &&
      (!isWholeVector || width == 1)) {
    for (auto [cell, scalar] : llvm::zip_equal(place.cells, scalars))
      write(place, getCellPath(place, cell), scalar);
    return;
  }
  // A texel is only written whole.
  MathBuilder::Lanes merged(width);
  if (!isWholeVector)
    merged = b.split(loadWhole(place, whole).get());
  for (auto [cell, scalar] : llvm::zip_equal(place.cells, scalars)) {
    OpFoldResult lane = byColumns ? cell.row : cell.column;
    if (isa<Attribute>(lane)) {
      merged[*getConstantIntValue(lane)] = scalar;
      continue;
    }
    for (auto [number, old] : llvm::enumerate(merged))
      old = b.select(
          b.compare(MathBuilder::Integers::eq, b.word(lane), b.word(number)),
          scalar, old);
  }
  if (!whole->is(SourceType::Matrix))
    return storeWhole(place, {whole, {b.join(merged)}});
  SmallVector<OpFoldResult, 4> path = getCellPath(place, place.cells[0]);
  path.pop_back();
  write(place, path, b.join(merged));
}

RValue Lowering::load(const Place &place) {
  if (place.type->object && place.resources)
    return loadResource(place);
  if (place.kind != Place::Immediate && !place.root)
    return makePoison(place.type);
  if (!place.cells.empty())
    return loadCells(place);
  if (!place.bitField || place.type->scalar != Scalar::Bool)
    return loadWhole(place, place.type);
  return b.convertValue(loadWhole(place, types.get(Scalar::UInt)), place.type);
}

void Lowering::store(const Place &place, RValue value) {
  if (!place.root || hasFailed)
    return;
  if (place.cells.empty())
    storeWhole(place, std::move(value));
  else
    storeCells(place, std::move(value));
}

Value Lowering::getReference(const Place &place) {
  if (place.path.empty())
    return place.root;
  return PartOp::create(
      b,
      RefType::get(b.getContext(), memory.get(place.type, place.flavor),
                   cast<RefType>(place.root.getType()).getSpace()),
      place.root, place.path);
}

/// As one operation, if both places have one layout and one is a variable.
bool Lowering::copyAtOnce(const Place &from, const Place &to) {
  if (from.kind != Place::Memory || to.kind != Place::Memory || !from.root ||
      !to.root || from.resources || to.isPrecise || views.contains(from.root) ||
      views.contains(to.root) || (!from.isInVariable() && !to.isInVariable()) ||
      memory.get(from.type, from.flavor) != memory.get(to.type, to.flavor) ||
      (to.type->record &&
       llvm::any_of(to.type->record->fields, [](const Variable *field) {
         return field->has(Specifiers::Precise);
       })))
    return false;
  SmallVector<Value> indices;
  if (!from.isInVariable()) {
    SmallVector<int64_t> steps = splitPath(from.path, indices);
    BufferLoadIntoOp::create(b, from.root, indices, steps, getReference(to));
  } else if (Value source = getReference(from); to.isInVariable()) {
    CopyOp::create(b, source, getReference(to));
  } else {
    SmallVector<int64_t> steps = splitPath(to.path, indices);
    BufferStoreFromOp::create(b, source, to.root, indices, steps);
  }
  return true;
}

void Lowering::copy(const Place &from, const Place &to) {
  if (!to.type->isAggregate())
    return store(to, load(from));
  if (!to.root || hasFailed || copyAtOnce(from, to))
    return;
  // All the loads come before the stores, so that neighbours can be merged.
  if (from.root && !from.isInVariable() && !to.isInVariable()) {
    Place between = makeVariable(to.type);
    copy(from, between);
    return copy(between, to);
  }
  forEachPart(to.type, [&](OpFoldResult index) {
    Place part = getPart(from, index), target = getPart(to, index);
    // The first of a word's bit-fields takes the others along.
    if (const Variable *field = part.bitField;
        field && part.kind != Place::Immediate && !views.contains(part.root) &&
        !views.contains(target.root)) {
      if (field->bitOffset != 0)
        return;
      part = getWord(part);
      target = getWord(target);
    }
    copy(part, target);
  });
}

Place Lowering::preserve(const Place &place) {
  if (!place.type->isAggregate())
    return place.type->kind <= SourceType::String ? place
                                                  : Place::of(load(place));
  if (place.isFixed)
    return place;
  Place own = makeVariable(place.type);
  copy(place, own);
  own.isFixed = own.isTemporary = true;
  return own;
}

} // namespace mlir::hlslres::frontend
