// What the source says of a resource beyond its type in memory.

#include "Declarations.h"

#include "Frontend/Builtins/Objects.h"

namespace mlir::hlslres::frontend {

/// A base is named as its struct, without a template's arguments.
static StringRef getReflectedName(const Variable &field) {
  const Word *name = field.isBase ? field.type->record->name : field.name;
  return !field.fullName.empty() ? field.fullName
         : name                  ? name->text.split('<').first
                                 : StringRef();
}

static bool addsToMember(FieldAttr field) {
  return field.getTypeName() || field.getIsVector() || field.getFields();
}

FieldAttr ResourceDeclarations::getField(StringRef name, TypePtr type,
                                         int member, Flavor flavor) {
  type = type->getInnermost();
  const Record *record = type->record;
  return FieldAttr::get(
      context, StringAttr::get(context, name),
      member < 0 ? std::nullopt : std::optional<uint32_t>(member),
      record && member < 0 ? StringAttr::get(context, record->fullName)
                           : StringAttr(),
      type->is(SourceType::Vector) && type->columns == 1, /*width=*/0,
      record && member >= 0 ? getFields(*record, flavor) : ArrayAttr());
}

ArrayAttr ResourceDeclarations::getFields(const Record &record, Flavor flavor) {
  std::pair key(&record, unsigned(flavor));
  if (auto found = known.find(key); found != known.end())
    return found->second;
  SmallVector<Attribute> fields, bitFields;
  bool isPlain = true;
  for (const Variable *field : record.fields) {
    int member = memory.getMember(*field, flavor);
    if (member < 0 && !field->type->getInnermost()->record)
      continue;
    StringRef name = getReflectedName(*field);
    FieldAttr own = getField(name, field->type, member, flavor);
    if (field->bitWidth) {
      if (field->bitOffset == 0)
        bitFields.clear();
      else
        fields.pop_back();
      bitFields.push_back(FieldAttr::get(context, own.getName(), std::nullopt,
                                         {}, false, field->bitWidth, {}));
      own = FieldAttr::get(context, StringAttr::get(context), member, {}, false,
                           0, ArrayAttr::get(context, bitFields));
    }
    isPlain = isPlain && size_t(member) == fields.size() &&
              !addsToMember(own) &&
              memory.getStruct(record, flavor).type.getMembers()[member].name ==
                  own.getName();
    fields.push_back(own);
  }
  return known[key] = isPlain ? ArrayAttr() : ArrayAttr::get(context, fields);
}

void ResourceDeclarations::describe(ResourceOp resource, TypePtr type) {
  context = resource.getContext();
  uint32_t dimensions = 0;
  for (; type->is(SourceType::Array); type = type->element)
    ++dimensions;
  bool isConstant = isa<ConstantBufferType>(resource.getType());
  FieldAttr element;
  if (isConstant || isa<StructuredBufferType>(resource.getType()))
    element = getField("", type->element, /*member=*/0,
                       isConstant ? Flavor::Constants : Flavor::Buffer);
  auto texture = dyn_cast<TextureType>(resource.getType());
  auto declaration = DeclarationAttr::get(
      context, dimensions, texture && texture.isMultisampled() ? type->size : 0,
      isConstant && !type->element->record->buffer,
      element && addsToMember(element) ? element : FieldAttr());
  if (declaration != resource.getDeclaration())
    resource->setDiscardableAttr(HLSLResDialect::declarationAttrName,
                                 declaration);
}

} // namespace mlir::hlslres::frontend
