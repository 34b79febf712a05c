// Steps from a place to its fields, elements and lanes.

#include "Frontend/Lower/Lowering.h"

#include "Frontend/Builtins/Objects.h"

namespace mlir::hlslres::frontend {

/// A constant outside the range stays an operand: only running it is undefined.
OpFoldResult Lowering::asIndex(Value index, uint64_t count) {
  APInt known;
  if (matchPattern(index, m_ConstantInt(&known)) && known.ult(count))
    return b.getIndexAttr(known.getZExtValue());
  return index;
}

Place Lowering::getElement(Value handle, TypePtr object, Value coordinates,
                           Value level) {
  bool isStructured = object->object->family == ObjectClass::StructuredBuffer;
  Place place{isStructured ? Place::Memory : Place::Texel,
              object->element,
              {},
              handle,
              {coordinates},
              Flavor::Buffer};
  if (level)
    place.path.push_back(level);
  place.isFixed = !object->object->has(ResourceFlags::Writable);
  if (isA(object, ObjectClass::Unlowered))
    error(position, "'" + object->object->name + "' is not supported");
  return place;
}

Place Lowering::getAddressed(Value address, TypePtr type, uint32_t alignment) {
  if (alignment && !llvm::isPowerOf2_32(alignment))
    error(position, "an alignment must be a power of 2");
  auto buffer = StructuredBufferType::get(
      b.getContext(), memory.get(type, Flavor::Buffer),
      ResourceFlags::Writable | ResourceFlags::Addressed);
  return {
      Place::Memory,
      type,
      {},
      HandleFromAddressOp::create(b, buffer, address, std::max(alignment, 1U)),
      {b.getIndexAttr(0)},
      Flavor::Buffer};
}

Place Lowering::getBytes(Value handle, TypePtr type, Value offset) {
  return {Place::Bytes,
          type,
          {},
          handle,
          {offset},
          options.hasRowsInRawBuffers && source.isForVulkan()
              ? Flavor::RowBuffer
              : Flavor::Buffer};
}

/// To part `index` of what the place is in memory.
Place Lowering::moveBytes(Place place, OpFoldResult index) {
  const TypeLayout &layout =
      rawLayout.get(memory.get(place.type, place.flavor));
  std::optional<int64_t> known = getConstantIntValue(index);
  if (known == 0)
    return place;
  Value distance = known ? b.word(layout.getOffset(*known))
                         : b.mul(cast<Value>(index), b.word(layout.stride));
  place.path[0] = b.add(cast<Value>(place.path[0]), distance);
  return place;
}

Place Lowering::getField(Place place, const Variable &field) {
  // A signature has taken the decorations of its members.
  if (SmallVector<Attribute> taken; !field.attributes.empty())
    applyVulkanAttributes(field,
                          place.flavor == Flavor::Variable ? &taken : nullptr);
  int member = place.root ? memory.getMember(field, place.flavor) : -1;
  if (member < 0)
    place.root = {};
  else if (place.kind == Place::Bytes)
    place = moveBytes(place, b.getIndexAttr(member));
  else
    place.path.push_back(b.getIndexAttr(member));
  if (place.resources)
    place.resources =
        field.type->holdsObjects && !place.resources->fields.empty()
            ? &place.resources->fields[field.index]
            : nullptr;
  place.type = field.type;
  place.bitField = field.bitWidth ? &field : nullptr;
  place.isPrecise |= field.has(Specifiers::Precise);
  return place;
}

Place Lowering::getWord(Place place) {
  if (std::exchange(place.bitField, nullptr) &&
      place.type->scalar == Scalar::Bool)
    place.type = types.get(Scalar::UInt);
  return place;
}

Place Lowering::getPart(Place place, OpFoldResult index) {
  if (Record *record = place.type->record)
    return getField(std::move(place),
                    *record->fields[*getConstantIntValue(index)]);
  if (place.resources) {
    Value &outer =
        place.resources->isSplit ? place.splitIndex : place.resourceIndex;
    Value own = b.word(index);
    outer = outer ? b.createOrFold<arith::AddIOp>(
                        b.createOrFold<arith::MulIOp>(outer,
                                                      b.word(place.type->size)),
                        own)
                  : own;
  }
  if (place.kind == Place::Bytes && place.root)
    place = moveBytes(place, index);
  else
    place.path.push_back(index);
  place.type = place.type->element;
  return place;
}

static void listCells(Place &place, Builder &builder) {
  if (!place.cells.empty())
    return;
  place.whole = place.type;
  for (unsigned row : llvm::seq<unsigned>(place.type->rows))
    for (unsigned column : llvm::seq<unsigned>(place.type->columns))
      place.cells.push_back(
          {builder.getIndexAttr(row), builder.getIndexAttr(column)});
}

Place Lowering::selectCells(Place place, TypePtr type, ArrayRef<Lane> lanes) {
  listCells(place, b);
  place.cells = llvm::map_to_vector<4>(lanes, [&](Lane lane) {
    return place.cells[lane.row * place.type->columns + lane.column];
  });
  place.type = type;
  return place;
}

OpFoldResult Lowering::chooseIndex(ArrayRef<OpFoldResult> choices,
                                   OpFoldResult index) {
  if (auto known = dyn_cast<Attribute>(index))
    return choices[cast<IntegerAttr>(known).getInt()];
  if (llvm::all_equal(choices))
    return choices.front();
  if (llvm::all_of(llvm::enumerate(choices), [](auto choice) {
        return getConstantIntValue(choice.value()) == int64_t(choice.index());
      }))
    return index;
  Value chosen = b.word(choices.front());
  for (unsigned number : llvm::seq<unsigned>(1, choices.size())) {
    Value isThis = b.compare(MathBuilder::Integers::eq, cast<Value>(index),
                             b.word(number));
    chosen = b.select(isThis, b.word(choices[number]), chosen);
  }
  return chosen;
}

/// A row of a matrix, or a lane of a vector.
Place Lowering::selectRow(Place place, TypePtr type, OpFoldResult index) {
  listCells(place, b);
  unsigned width = type->getNumScalars();
  SmallVector<Place::Cell, 4> chosen;
  for (unsigned lane : llvm::seq(width)) {
    SmallVector<OpFoldResult, 4> rows, columns;
    for (size_t cell = lane; cell < place.cells.size(); cell += width) {
      rows.push_back(place.cells[cell].row);
      columns.push_back(place.cells[cell].column);
    }
    OpFoldResult row = chooseIndex(rows, index);
    chosen.push_back({row, chooseIndex(columns, index)});
  }
  place.cells = chosen;
  place.type = type;
  return place;
}

SmallVector<OpFoldResult, 4> Lowering::getCellPath(const Place &place,
                                                   Place::Cell cell) {
  SmallVector<OpFoldResult, 4> path = place.path;
  TypePtr whole = place.whole;
  unsigned lanes = whole->columns;
  if (whole->is(SourceType::Matrix)) {
    if (!memory.isRowMajor(whole, place.flavor)) {
      std::swap(cell.row, cell.column);
      lanes = whole->rows;
    }
    path.push_back(cell.row);
  }
  if (lanes != 1)
    path.push_back(cell.column);
  return path;
}

} // namespace mlir::hlslres::frontend
