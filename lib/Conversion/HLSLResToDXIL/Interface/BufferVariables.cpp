// Describes the contents of buffers for Direct3D's reflection.

#include "BufferVariables.h"

#include "Analysis/Names.h"
#include "Signature.h"

namespace mlir::hlslres::to_dxil {

using dxil::VariableAttr;

static dxil::ComponentType getReflectedComponent(Type scalar,
                                                 ScalarFlags flags) {
  using dxil::ComponentType;
  bool isSigned = bitEnumContainsAny(flags, ScalarFlags::Signed);
  if (bitEnumContainsAny(flags, ScalarFlags::Bool))
    return ComponentType::I1;
  if (scalar.isF64())
    return ComponentType::F64;
  if (scalar.isInteger(64))
    return isSigned ? ComponentType::I64 : ComponentType::U64;
  Builder b(scalar.getContext());
  if (bitEnumContainsAny(flags, ScalarFlags::Min16))
    scalar = scalar.isFloat() ? Type(b.getF16Type()) : b.getI16Type();
  return getComponentType(scalar, isSigned);
}

static VariableAttr makeStruct(StringAttr name, uint32_t offset, uint32_t size,
                               uint32_t elements, StringAttr typeName,
                               bool isUsed, ArrayAttr members) {
  return VariableAttr::get(name.getContext(), name, offset, size, elements,
                           typeName, dxil::ComponentType::Invalid, 0, 0, 0,
                           false, isUsed, members);
}

static ArrayAttr describeBitFields(ArrayAttr fields, dxil::ComponentType type) {
  if (!fields)
    return {};
  MLIRContext *context = fields.getContext();
  SmallVector<Attribute> described;
  for (FieldAttr field : fields.getAsRange<FieldAttr>())
    described.push_back(VariableAttr::get(
        context, field.getName(), 0, 0, 0, {}, type,
        std::clamp(field.getWidth(), 1U, 64U), 0, 0, false, false, {}));
  return ArrayAttr::get(context, described);
}

VariableAttr BufferVariables::describe(const Member &member, uint64_t offset,
                                       FieldAttr field, bool isUsed) {
  Type type = member.type;
  uint32_t elements = 0;
  while (auto array = dyn_cast<ArrayType>(type)) {
    elements =
        llvm::SaturatingMultiply(std::max(elements, 1U), array.getSize());
    type = array.getElementType();
  }
  ArrayAttr fields = field ? field.getFields() : nullptr;
  uint64_t size = layout.get(type).size;
  if (auto record = dyn_cast<StructType>(type)) {
    std::pair<Type, Attribute> key(record, fields);
    if (!nested.contains(key))
      nested.try_emplace(key, describeMembers(record, fields, {}));
    return makeStruct(member.name, offset, size, elements, record.getName(),
                      isUsed, nested.lookup(key));
  }
  Type scalar = getInnermostScalar(type);
  // Such as an inline SPIR-V type, which is refused where it is used.
  if (!scalar || !scalar.isIntOrFloat())
    return makeStruct(member.name, offset, size, elements, member.name, isUsed,
                      {});
  auto matrix = dyn_cast<MatrixType>(type);
  uint32_t columns = matrix                         ? matrix.getColumns()
                     : field && field.getIsVector() ? 1
                                                    : getNumParts(type);
  dxil::ComponentType component = getReflectedComponent(scalar, member.scalar);
  return VariableAttr::get(
      type.getContext(), member.name, offset, size, elements, {}, component,
      scalar.getIntOrFloatBitWidth(), matrix ? matrix.getRows() : 0, columns,
      matrix && matrix.getOrder() == MatrixOrder::RowMajor, isUsed,
      describeBitFields(fields, component));
}

ArrayAttr BufferVariables::describeMembers(StructType type, ArrayAttr fields,
                                           const DenseSet<int64_t> &used) {
  ArrayRef<Member> members = type.getMembers();
  const TypeLayout &places = layout.get(type);
  SmallVector<Attribute> variables;
  uint64_t end = 0;
  for (size_t index : llvm::seq(fields ? fields.size() : members.size())) {
    FieldAttr field = fields ? cast<FieldAttr>(fields[index]) : nullptr;
    size_t place = field ? field.getMember().value_or(UINT32_MAX) : index;
    if (place >= members.size()) {
      StringAttr name = field.getName(), typeName = field.getTypeName();
      variables.push_back(
          makeStruct(name, end, 0, 0, typeName ? typeName : name, false, {}));
      continue;
    }
    Member member = members[place];
    if (field)
      member.name = field.getName();
    variables.push_back(
        describe(member, places.offsets[place], field, used.contains(place)));
    end = places.offsets[place] + layout.get(member.type).size;
  }
  return ArrayAttr::get(type.getContext(), variables);
}

ArrayAttr BufferVariables::get(ResourceOp resource, const ResourceUse &use) {
  ResourceType type = resource.getType();
  if (!isa<ConstantBufferType, StructuredBufferType>(type))
    return {};
  MLIRContext *context = type.getContext();
  DeclarationAttr declaration = resource.getDeclaration();
  FieldAttr element = declaration.getElement();
  bool isConstant = isa<ConstantBufferType>(type);
  if (!isConstant || declaration.getIsTemplate()) {
    Member whole{StringAttr::get(
                     context, isConstant ? getUnqualifiedName(resource) : ""),
                 type.getElementType(), std::nullopt,
                 resource.getScalar().value_or(ScalarFlags::None)};
    return ArrayAttr::get(context, describe(whole, 0, element, isConstant));
  }
  DenseSet<int64_t> used;
  for (HandleOpInterface handle : use.handles)
    for (Operation *user : handle->getUsers())
      if (auto access = dyn_cast<PathOpInterface>(user);
          access && !access.getStaticPath().empty())
        used.insert(access.getStaticPath().front());
  return describeMembers(cast<StructType>(type.getElementType()),
                         element ? element.getFields() : nullptr, used);
}

} // namespace mlir::hlslres::to_dxil
