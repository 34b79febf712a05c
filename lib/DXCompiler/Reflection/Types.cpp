// The types of variables, from a program's annotations.

#include "Types.h"

#include "HLSLRes/Dialect/DXIL/Dialect.h"
#include "Target/DXIL/MetadataTags.h"
#include "llvm/ADT/ScopeExit.h"

namespace mlir::hlslres::dxc {

using dxil::FieldTag;

ReflectedType &ReflectedType::getInvalid() {
  static ReflectedType invalid;
  return invalid;
}

Status ReflectedType::describe(TypeDescription *result) {
  if (this == &getInvalid())
    return Status::Failure;
  TypeDescription whole = description;
  whole.name = typeName.c_str();
  whole.members = members ? members->size() : 0;
  return give(result, whole);
}

IType *ReflectedType::getMember(uint32_t index) {
  return members && index < members->size() ? &(*members)[index]
                                            : &getInvalid();
}

IType *ReflectedType::findMember(const char *name) {
  if (members)
    for (ReflectedType &member : *members)
      if (member.fieldName == StringRef(name))
        return &member;
  return nullptr;
}

const char *ReflectedType::getMemberName(uint32_t index) {
  return members && index < members->size()
             ? (*members)[index].fieldName.c_str()
             : nullptr;
}

TypeReader::TypeReader(const ProgramMetadata &metadata)
    : hasMinimumPrecision(metadata.hasMinimumPrecision) {
  constexpr uint64_t ofStructs = 0;
  for (const Node *list : metadata["dx.typeAnnotations"].operands)
    if ((*list)[0].number == ofStructs)
      for (size_t index = 1; index < list->size(); index += 2)
        annotations[(*list)[index].type] = &(*list)[index + 1];
}

bool TypeReader::enter() {
  // The caller's stack may be small.
  constexpr unsigned maxDepth = 200;
  isTooDeep |= ++depth > maxDepth;
  return !isTooDeep;
}

std::pair<uint32_t, uint32_t> TypeReader::measure(const ProgramType &type) {
  if (auto known = measures.find(&type); known != measures.end())
    return known->second;
  llvm::scope_exit leave([&] { --depth; });
  uint32_t size = 0, alignment = 1;
  if (!enter())
    return {size, alignment};
  if (type.kind == ProgramType::Number)
    size = alignment = type.count == 64                           ? 8
                       : type.count == 16 && !hasMinimumPrecision ? 2
                                                                  : 4;
  for (const ProgramType *element : type.elements) {
    auto [ownSize, ownAlignment] = measure(*element);
    size = llvm::alignTo(size, ownAlignment) +
           ownSize * (type.kind == ProgramType::Struct ? 1 : type.count);
    alignment = std::max(alignment, ownAlignment);
  }
  return measures[&type] = {llvm::alignTo(size, alignment), alignment};
}

namespace {

struct Component {
  StringLiteral name;
  /// Direct3D's number for it, and its bytes in a constant buffer.
  uint32_t number, size;
};

} // namespace

static Component getComponent(dxil::ComponentType type, bool isMinimum) {
  using T = dxil::ComponentType;
  switch (type) {
  case T::I1:
    return {"bool", 1, 4};
  case T::I16:
    return isMinimum ? Component{"min16int", 56, 4}
                     : Component{"int16_t", 58, 2};
  case T::U16:
    return isMinimum ? Component{"min16uint", 57, 4}
                     : Component{"uint16_t", 59, 2};
  case T::I32:
    return {"int", 2, 4};
  case T::U32:
    return {"uint", 19, 4};
  case T::I64:
    return {"int64_t", 61, 8};
  case T::U64:
    return {"uint64_t", 62, 8};
  case T::F16:
  case T::SNormF16:
  case T::UNormF16:
    return isMinimum ? Component{"min16float", 54, 4}
                     : Component{"float16_t", 60, 2};
  case T::F32:
  case T::SNormF32:
  case T::UNormF32:
    return {"float", 3, 4};
  case T::F64:
  case T::SNormF64:
  case T::UNormF64:
    return {"double", 39, 8};
  default:
    return {"", 0, 4};
  }
}

void TypeReader::readNumbers(const Node &field, ReflectedType &result) {
  TypeDescription &own = result.description;
  Component component = getComponent(
      dxil::ComponentType(field.findTag(FieldTag::Component).number),
      hasMinimumPrecision);
  own.component = component.number;
  result.typeName = component.name;
  if (own.shape >= TypeDescription::RowMatrix)
    result.typeName += std::to_string(own.rows) + "x";
  if (own.shape != TypeDescription::Scalar)
    result.typeName += std::to_string(own.columns);
  if (result.typeName == "uint")
    result.typeName = "dword";

  uint32_t vectors = own.rows, lanes = own.columns;
  if (own.shape == TypeDescription::ColumnMatrix)
    std::swap(vectors, lanes);
  uint32_t vectorSize = lanes * component.size;
  result.size = llvm::alignTo(vectorSize, 16) *
                    (vectors * std::max(own.elements, 1U) - 1) +
                vectorSize;

  const Node &listed = field.findTag(FieldTag::BitFields);
  if (!listed.exists)
    return;
  ReflectedType::Members &parts = bitFields.emplace_back();
  uint32_t offset = 0;
  for (const Node *bits : listed.operands) {
    ReflectedType &part = parts.emplace_back(result);
    part.fieldName = bits->findTag(FieldTag::Name).text;
    part.description.shape = TypeDescription::BitField;
    part.description.columns = bits->findTag(FieldTag::Width).number;
    part.description.offset =
        std::exchange(offset, offset + part.description.columns);
  }
  result.members = &parts;
}

void TypeReader::readStruct(const ProgramType &type, bool isConstant,
                            ReflectedType &result) {
  TypeDescription &own = result.description;
  own.shape = TypeDescription::Struct;
  StringRef name = type.name;
  for (StringRef prefix : {"hostlayout.", "struct.", "class."})
    name.consume_front(prefix);
  result.typeName = name;
  result.members = &getMembers(type, isConstant);
  // A struct has as many columns as scalars.
  own.columns = 0;
  for (const ReflectedType &member : *result.members) {
    const TypeDescription &inner = member.description;
    own.columns += inner.rows * inner.columns * std::max(inner.elements, 1U);
    result.size = std::max(result.size, inner.offset + member.size);
  }
  result.size +=
      (std::max(own.elements, 1U) - 1) * llvm::alignTo(result.size, 16);
}

ReflectedType TypeReader::read(const ProgramType &whole, const Node &field,
                               bool isConstant) {
  ReflectedType result;
  result.fieldName = field.findTag(FieldTag::Name).text;
  result.isUsed = field.findTag(FieldTag::Used).number != 0;
  TypeDescription &own = result.description;
  own.rows = own.columns = 1;
  const ProgramType *type = &whole;
  SmallVector<uint32_t> lengths;
  for (; type->kind == ProgramType::Array; type = type->elements.front())
    lengths.push_back(type->count);

  if (const Node &matrix = field.findTag(FieldTag::Matrix); matrix.exists) {
    bool byRows = matrix[2].number == uint32_t(dxil::MatrixTag::RowMajor);
    own.shape =
        byRows ? TypeDescription::RowMatrix : TypeDescription::ColumnMatrix;
    own.rows = matrix[0].number;
    own.columns = matrix[1].number;
    // The innermost array is that of its stored vectors.
    if ((byRows ? own.rows : own.columns) > 1 && !lengths.empty() &&
        type->kind == ProgramType::Vector)
      lengths.pop_back();
  } else if (type->kind == ProgramType::Vector) {
    own.shape = TypeDescription::Vector;
    own.columns = type->count;
  }
  for (uint32_t length : lengths)
    own.elements = std::max(own.elements, 1U) * length;
  if (own.shape == TypeDescription::Scalar && type->kind == ProgramType::Struct)
    readStruct(*type, isConstant, result);
  else
    readNumbers(field, result);
  return result;
}

ReflectedType::Members &TypeReader::getMembers(const ProgramType &type,
                                               bool isConstant) {
  auto [entry, isNew] = structs.try_emplace({&type, isConstant});
  ReflectedType::Members &members = entry->second;
  const Node *annotation = annotations.lookup(&type);
  llvm::scope_exit leave([&] { --depth; });
  if (!enter() || !isNew || !annotation)
    return members;
  uint32_t end = 0;
  for (auto [index, element] : llvm::enumerate(type.elements)) {
    // The struct's size comes first.
    const Node &field = (*annotation)[index + 1];
    auto [size, alignment] = measure(*element);
    uint32_t offset = llvm::alignTo(end, alignment);
    end = offset + size;
    members.push_back(read(*element, field, isConstant));
    members.back().description.offset =
        isConstant ? field.findTag(FieldTag::Offset).number : offset;
  }
  return members;
}

} // namespace mlir::hlslres::dxc
