// Declares constants, each on its first use.

#include "ModuleWriter.h"

namespace mlir::hlslres::spirv_writer {

Id ModuleWriter::declareComposite(spirv::CompositeType type, Attribute value) {
  SmallVector<Attribute> parts;
  if (auto list = dyn_cast<ArrayAttr>(value)) {
    llvm::append_range(parts, list);
  } else if (auto dense = dyn_cast<DenseElementsAttr>(value)) {
    checkLimit(type.getNumElements(), 65535 - 3, "parts in a constant");
    if (hasFailed ||
        dense.getNumElements() % std::max(type.getNumElements(), 1u))
      return fail("a constant does not fit its type");
    // The parts of nested composites are slices of the same flat list.
    int64_t size = dense.getNumElements() / std::max(type.getNumElements(), 1u);
    auto scalar = dense.value_begin<Attribute>();
    for (unsigned index : llvm::seq(type.getNumElements())) {
      auto first = scalar + index * size;
      if (type.getElementType(index).isIntOrFloat())
        parts.push_back(*first);
      else
        parts.push_back(DenseElementsAttr::get(
            RankedTensorType::get(size, dense.getElementType()),
            SmallVector<Attribute>(first, first + size)));
    }
  }
  if (parts.size() != type.getNumElements())
    return fail("a constant does not fit its type");
  Words ids;
  for (auto [index, part] : llvm::enumerate(parts))
    ids.push_back(getConstant(type.getElementType(index), part));
  return intern(Opcode::OpConstantComposite, getType(type), ids).first;
}

Id ModuleWriter::declareConstant(Type type, Attribute value) {
  Id typeId = getType(type);
  if (hasFailed)
    return 0;
  if (isa<UnitAttr>(value))
    return intern(Opcode::OpConstantNull, typeId, {}).first;
  auto composite = dyn_cast<spirv::CompositeType>(type);
  if (composite && composite.hasCompileTimeKnownNumElements())
    return declareComposite(composite, value);

  // A vector of one lane has become a scalar.
  if (auto dense = dyn_cast<DenseElementsAttr>(value);
      dense && dense.size() == 1)
    value = dense.getSplatValue<Attribute>();
  if (auto list = dyn_cast<ArrayAttr>(value); list && list.size() == 1)
    return getConstant(type, list[0]);
  APInt bits;
  if (auto integer = dyn_cast<IntegerAttr>(value))
    bits = integer.getValue();
  else if (auto real = dyn_cast<FloatAttr>(value))
    bits = real.getValue().bitcastToAPInt();
  if (!isa<IntegerAttr, FloatAttr>(value) || !type.isIntOrFloat() ||
      bits.getBitWidth() != type.getIntOrFloatBitWidth())
    return fail("a constant does not fit its type");
  if (type.isInteger(1))
    return intern(bits.isOne() ? Opcode::OpConstantTrue
                               : Opcode::OpConstantFalse,
                  typeId, {})
        .first;
  Words literal;
  appendNumber(literal, bits, type);
  return intern(Opcode::OpConstant, typeId, literal).first;
}

Id ModuleWriter::getConstant(Type type, Attribute value) {
  if (Id known = constants.lookup({type, value}))
    return known;
  Id id = declareConstant(type, value);
  return constants[{type, value}] = id;
}

Id ModuleWriter::getWord(uint32_t value) {
  Id type = getType(IntegerType::get(module.getContext(), 32));
  return intern(Opcode::OpConstant, type, value).first;
}

Id ModuleWriter::getUndefined(Type type) {
  return intern(Opcode::OpUndef, getType(type), {}).first;
}

} // namespace mlir::hlslres::spirv_writer
