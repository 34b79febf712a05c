// The types of hlslres that HLSL's types have in memory.

#include "MemoryTypes.h"

#include "ConstantRows.h"
#include "Frontend/Builtins/Objects.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::hlslres::frontend {

bool MemoryTypes::isRowMajor(TypePtr matrix, Flavor flavor) const {
  if (flavor == Flavor::RowBuffer)
    return true;
  return matrix->orientation == Orientation::Unset
             ? options.packsRows
             : matrix->orientation == Orientation::Rows;
}

ScalarFlags MemoryTypes::getScalarFlags(TypePtr type) {
  type = type->getInnermost();
  if (!type->isNumeric())
    return ScalarFlags::None;
  Scalar scalar = type->scalar;
  return (scalar == Scalar::Bool ? ScalarFlags::Bool
          : isSigned(scalar)     ? ScalarFlags::Signed
          : isUnsigned(scalar)   ? ScalarFlags::Unsigned
                                 : ScalarFlags::None) |
         (isMinimum(scalar) || isNarrowMinimum(scalar) ? ScalarFlags::Min16
                                                       : ScalarFlags::None);
}

Type MemoryTypes::getInlineType(TypePtr type) {
  if (!type->element) {
    if (auto defined = definedTypes.find(type->size);
        defined != definedTypes.end())
      return defined->second;
    reportUndefined(type->size);
    return b.getI32Type();
  }
  SmallVector<Attribute> operands;
  for (const Variable *operand : type->element->record->fields) {
    TypePtr own = operand->type;
    if (!isA(own, ObjectClass::InlineOperand))
      operands.push_back(TypeAttr::get(
          own->is(SourceType::Number) ? b.getLanesType(own->scalar)
          : own->numLeaves            ? get(own, Flavor::Variable)
                                      : b.getNoneType()));
    else if (own->element->object)
      operands.push_back(b.getDenseI32ArrayAttr(int32_t(own->element->size)));
    else
      operands.push_back(b.getLanesAttr(b.getLanesType(own->element->scalar),
                                        Constant{own->size}));
  }
  const Record &own = *type->element->record;
  return SPIRVType::get(b.getContext(), type->size, b.getArrayAttr(operands),
                        own.inlineSize, own.inlineAlignment);
}

Type MemoryTypes::get(TypePtr type, Flavor flavor) {
  MLIRContext *context = b.getContext();
  if (type->record) {
    StructType record = getStruct(*type->record, flavor).type;
    return record.getMembers().empty() ? Type() : record;
  }
  if (type->is(SourceType::Array)) {
    Type element = get(type->element, flavor);
    return element && type->size ? ArrayType::get(context, type->size, element)
                                 : Type();
  }
  if (type->object && (flavor == Flavor::Variable || type->holdsData)) {
    ObjectClass::Family family = type->object->family;
    if (family == ObjectClass::Query)
      return b.getI32Type();
    if (family == ObjectClass::InlineType)
      return getInlineType(type);
    if (type->object->isValueless())
      return {};
    if (!type->object->hasSampler)
      return getHandle(type);
    return StructType::get(
        context, b.getStringAttr(type->object->name),
        {Member{b.getStringAttr("texture"), getHandle(type)},
         Member{b.getStringAttr("sampler"),
                SamplerType::get(context, ResourceFlags::None)}});
  }
  if (!type->isNumeric())
    return {};
  Scalar scalar = type->scalar == Scalar::Bool ? Scalar::UInt : type->scalar;
  if (!type->is(SourceType::Matrix))
    return b.getLanesType(scalar, type->columns);
  return MatrixType::get(context, type->rows, type->columns,
                         b.getLanesType(scalar),
                         isRowMajor(type, flavor) ? MatrixOrder::RowMajor
                                                  : MatrixOrder::ColumnMajor);
}

MemoryTypes::Struct MemoryTypes::convert(const Record &record, Flavor flavor) {
  auto getOffset = [&](const Variable *field) -> std::optional<uint32_t> {
    const SourceAttribute *written = field->findAttribute("vk::offset");
    if (flavor == Flavor::Variable)
      return std::nullopt;
    return written && source.isForVulkan() ? written->numbers[0]
                                           : field->offset;
  };
  // What has no packoffset comes behind all that has.
  SmallVector<const Variable *> fields(record.fields.begin(),
                                       record.fields.end());
  std::stable_partition(
      fields.begin(), fields.end(),
      [](const Variable *field) { return field->offset.has_value(); });

  Struct result{{}, SmallVector<int>(fields.size(), -1)};
  SmallVector<Member> members;
  llvm::StringSet<> names;
  for (const Variable *field : fields) {
    Type type = field->hasNoBits ? Type() : get(field->type, flavor);
    if (type && field->bitOffset == 0) {
      std::string name = field->isBase ? field->type->str()
                         : field->name ? field->getName().str()
                                       : "unnamed";
      if (names.contains(name) && !field->fullName.empty())
        name = field->fullName;
      while (!names.insert(name).second)
        name += "." + std::to_string(members.size());
      members.push_back({b.getStringAttr(name), type, getOffset(field),
                         getScalarFlags(field->type)});
    }
    if (type)
      result.members[field->index] = members.size() - 1;
  }
  if (flavor == Flavor::Constants || record.buffer) {
    auto moved = members;
    if (flavor == Flavor::Constants)
      startRowsAfterEmptyParts(record, result.members, moved);
    if (record.buffer)
      separateMinimumPrecision(moved);
    if (moved != members && !source.isForVulkan())
      members = std::move(moved);
  }
  StringRef name =
      record.buffer ? record.name->text : StringRef(record.fullName);
  result.type = StructType::get(b.getContext(), b.getStringAttr(name), members);
  return result;
}

const MemoryTypes::Struct &MemoryTypes::getStruct(const Record &record,
                                                  Flavor flavor) {
  std::pair key(&record, unsigned(flavor));
  if (!structs.contains(key))
    structs.try_emplace(key, convert(record, flavor));
  return structs.find(key)->second;
}

int MemoryTypes::getMember(const Variable &field, Flavor flavor) {
  return getStruct(*field.owner, flavor).members[field.index];
}

ResourceType MemoryTypes::getHandle(TypePtr type, bool isDeclared,
                                    ImageFormat format, ResourceFlags flags) {
  MLIRContext *context = b.getContext();
  const ObjectClass &object = *type->object;
  TypePtr element = type->element;
  flags = flags | object.flags;
  if (isDeclared && type->isCoherent)
    flags = flags | ResourceFlags::Coherent;
  switch (object.family) {
  case ObjectClass::Texture:
  case ObjectClass::TypedBuffer:
  case ObjectClass::SubpassInput:
    if (isSigned(element->scalar))
      flags = flags | ResourceFlags::Signed;
    if (object.family == ObjectClass::SubpassInput)
      return SubpassInputType::get(context, object.kind,
                                   get(element, Flavor::Buffer), flags);
    if (isDeclared && element->normalization != Normalization::None)
      flags = flags | (element->normalization == Normalization::Unorm
                           ? ResourceFlags::Unorm
                           : ResourceFlags::Snorm);
    if (object.family == ObjectClass::TypedBuffer)
      return TypedBufferType::get(context, get(element, Flavor::Buffer), flags,
                                  format);
    return TextureType::get(context, object.kind, get(element, Flavor::Buffer),
                            flags, format);
  case ObjectClass::StructuredBuffer:
    return StructuredBufferType::get(
        context,
        element->record ? Type(getStruct(*element->record, Flavor::Buffer).type)
        : element->holdsData
            ? get(element, Flavor::Buffer)
            : StructType::get(context, b.getStringAttr(""), {}),
        flags);
  case ObjectClass::ConstantBuffer:
    return ConstantBufferType::get(
        context, getStruct(*element->record, Flavor::Constants).type, flags);
  case ObjectClass::Sampler:
    return SamplerType::get(context, flags);
  case ObjectClass::AccelerationStructure:
    return AccelerationStructureType::get(context);
  case ObjectClass::FeedbackTexture:
    return FeedbackTextureType::get(context, object.kind,
                                    FeedbackKind(type->size));
  default:
    return RawBufferType::get(context, flags);
  }
}

} // namespace mlir::hlslres::frontend
