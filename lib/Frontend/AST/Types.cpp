// The types of HLSL.

#include "Types.h"

#include "Frontend/Builtins/Objects.h"
#include "Tree.h"

namespace mlir::hlslres::frontend {

unsigned getBits(Scalar scalar) {
  switch (scalar) {
  case Scalar::Min12Int16:
  case Scalar::Min16Int16:
  case Scalar::Min16UInt16:
  case Scalar::Min10Half:
  case Scalar::Min16Half:
  case Scalar::Int16:
  case Scalar::UInt16:
  case Scalar::Half:
    return 16;
  case Scalar::LiteralInt:
  case Scalar::LiteralFloat:
  case Scalar::Int64:
  case Scalar::UInt64:
  case Scalar::Double:
    return 64;
  default:
    return 32;
  }
}

uint32_t SourceType::getNumParts() const {
  return kind == Array ? size : record->fields.size();
}

TypePtr SourceType::getPart(uint32_t index) const {
  return kind == Array ? element : record->fields[index]->type;
}

std::string SourceType::str() const {
  // clang-format off
  constexpr StringLiteral scalars[] = {
      "bool", "literal int", "min12int", "min16int", "min12int", "min16int", "int16_t", "int", "int64_t",
    "min16uint", "min16uint", "uint16_t", "int8_t4_packed", "uint8_t4_packed", "uint", "uint64_t",
    "literal float", "min10float", "min16float", "min10float", "min16float", "half", "half", "float", "double"};
  // clang-format on
  std::string name = scalars[unsigned(scalar)].str();
  switch (kind) {
  case Error:
    return "<error>";
  case Void:
    return "void";
  case String:
    return "string";
  case Number:
    return name;
  case Vector:
    return name + std::to_string(columns);
  case Matrix:
    return name + std::to_string(rows) + "x" + std::to_string(columns);
  case Enum:
    return enumeration->fullName;
  case Struct:
    return record->fullName.empty() ? "(unnamed struct)" : record->fullName;
  case Object:
    if (object->arguments == ObjectClass::Counted)
      return (object->name + "<" + element->str() + ", " + Twine(size) + ">")
          .str();
    if (object->arguments == ObjectClass::Flags)
      return (object->name + "<" + Twine(size) + ">").str();
    return object->name.str() + (element ? "<" + element->str() + ">" : "");
  case Array:
    name = getInnermost()->str();
    for (TypePtr level = this; level->is(Array); level = level->element)
      name += "[" + (level->size ? std::to_string(level->size) : "") + "]";
    return name;
  }
  llvm_unreachable("every kind has a name");
}

bool visitLeaves(TypePtr type, function_ref<bool(TypePtr)> visit) {
  if (!type->isAggregate())
    return visit(type);
  if (type->numLeaves == 0)
    return true;
  return llvm::all_of(llvm::seq(type->getNumParts()), [&](uint32_t index) {
    return visitLeaves(type->getPart(index), visit);
  });
}

bool holdsQueries(TypePtr type) {
  type = type->getInnermost();
  if (!type->record)
    return isA(type, ObjectClass::Query);
  return type->holdsObjects &&
         llvm::any_of(type->record->fields, [](const Variable *field) {
           return holdsQueries(field->type);
         });
}

TypePtr TypeTable::get(SourceType wanted) {
  uint64_t small = 0;
  for (unsigned part :
       {unsigned(wanted.kind), unsigned(wanted.scalar), unsigned(wanted.rows),
        unsigned(wanted.columns), unsigned(wanted.orientation),
        unsigned(wanted.normalization), unsigned(wanted.isCoherent)})
    small = small << 8 | part;
  auto [entry, isNew] =
      known.try_emplace({small, wanted.size, wanted.element, wanted.object});
  if (!isNew)
    return entry->second;
  auto *type = arena.make<SourceType>(wanted);
  entry->second = type;

  TypePtr element = type->element;
  type->depth = element ? element->depth + 1 : 0;
  type->holdsData = type->isNumeric();
  type->holdsObjects = type->is(SourceType::Object);
  type->numLeaves =
      type->holdsData ? type->getNumScalars() : type->holdsObjects;
  if (type->holdsObjects && element && element->record &&
      element->record->inlineSize) {
    type->holdsData = type->holdsInlineData = true;
    type->holdsObjects = false;
  }
  if (type->is(SourceType::Array)) {
    type->holdsInlineData = element->holdsInlineData;
    type->holdsData = element->holdsData;
    type->holdsObjects = element->holdsObjects;
    type->holdsBitFields = element->holdsBitFields;
    type->numLeaves =
        llvm::SaturatingMultiply<uint64_t>(element->numLeaves, type->size);
  }

  wanted.orientation = Orientation::Unset;
  wanted.normalization = Normalization::None;
  wanted.isCoherent = false;
  // The orientation of a buffer's element decides where its numbers are.
  if (element && !(type->is(SourceType::Object) &&
                   element->getInnermost()->is(SourceType::Matrix)))
    wanted.element = element->plain;
  type->plain = get(wanted);
  return type;
}

TypePtr TypeTable::withScalar(TypePtr shape, Scalar scalar) {
  if (shape->kind >= SourceType::Number && shape->kind <= SourceType::Matrix)
    return getNumeric(shape->kind, scalar, shape->rows, shape->columns);
  return get({shape->is(SourceType::Enum) ? SourceType::Number : shape->kind,
              scalar, shape->rows, shape->columns});
}

TypePtr TypeTable::getArray(TypePtr element, uint32_t size) {
  SourceType wanted{SourceType::Array};
  wanted.element = element;
  wanted.size = size;
  return get(wanted);
}

TypePtr TypeTable::getObject(const ObjectClass *object, TypePtr element,
                             uint32_t count) {
  SourceType wanted{SourceType::Object};
  wanted.object = object;
  wanted.element = element;
  wanted.size = count;
  return get(wanted);
}

TypePtr TypeTable::changeInnermost(TypePtr type,
                                   function_ref<void(SourceType &)> change) {
  if (type->is(SourceType::Array))
    return getArray(changeInnermost(type->element, change), type->size);
  if (type->record || type->enumeration)
    return type;
  SourceType changed = *type;
  change(changed);
  return get(changed);
}

SourceType *TypeTable::createUnique(SourceType::Kind kind) {
  auto *type = arena.make<SourceType>(kind);
  type->plain = type;
  type->numLeaves = type->holdsData = kind == SourceType::Enum;
  return type;
}

void TypeTable::complete(SourceType &type) {
  for (const Variable *field : type.record->fields) {
    type.numLeaves =
        llvm::SaturatingAdd(type.numLeaves, field->type->numLeaves);
    type.depth = std::max(type.depth, field->type->depth + 1);
    type.holdsData |= field->type->holdsData;
    type.holdsObjects |= field->type->holdsObjects;
    type.holdsInlineData |= field->type->holdsInlineData;
    type.holdsBitFields |=
        field->bitWidth || field->hasNoBits || field->type->holdsBitFields;
  }
  type.record->isComplete = true;
}

} // namespace mlir::hlslres::frontend
