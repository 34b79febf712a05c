// The types of buffers, with the names and offsets that reflection reads.

#include "Annotations.h"

#include "Target/DXIL/MetadataTags.h"

namespace mlir::hlslres::dxil {

const typed::Metadata *TypeAnnotations::annotate(VariableAttr variable,
                                                 bool isBitField) {
  SmallVector<const typed::Metadata *, 10> tags;
  auto add = [&](FieldTag tag, const typed::Metadata *value) {
    tags.append({program.getWord(llvm::to_underlying(tag)), value});
  };
  add(FieldTag::Name, program.getString(variable.getName()));
  if (variable.getRows())
    add(FieldTag::Matrix,
        program.getTuple(
            {program.getWord(variable.getRows()),
             program.getWord(variable.getColumns()),
             program.getWord(uint32_t(variable.getRowMajor()
                                          ? MatrixTag::RowMajor
                                          : MatrixTag::ColumnMajor))}));
  if (isBitField)
    add(FieldTag::Width, program.getWord(variable.getBits()));
  else
    add(FieldTag::Offset, program.getWord(variable.getOffset()));
  if (variable.getUsed())
    add(FieldTag::Used,
        program.wrap(program.getScalar(program.getInteger(1), 1)));
  if (variable.getTypeName())
    return program.getTuple(tags);
  add(FieldTag::Component,
      program.getWord(llvm::to_underlying(variable.getComponent())));
  if (ArrayAttr bitFields = variable.getMembers()) {
    SmallVector<const typed::Metadata *> nodes;
    for (VariableAttr field : bitFields.getAsRange<VariableAttr>())
      nodes.push_back(annotate(field, /*isBitField=*/true));
    add(FieldTag::BitFields, program.getTuple(nodes));
  }
  return program.getTuple(tags);
}

const typed::Type *TypeAnnotations::getStruct(StringRef name, ArrayAttr members,
                                              uint32_t size) {
  if (const typed::Type *known = structs.lookup({name, members}))
    return known;
  SmallVector<const typed::Type *> types;
  SmallVector<const typed::Metadata *> fields{program.getWord(size)};
  if (members)
    for (VariableAttr member : members.getAsRange<VariableAttr>()) {
      types.push_back(getType(member));
      fields.push_back(annotate(member, /*isBitField=*/false));
    }
  // The number keeps apart two structs that differ only in their annotations.
  const typed::Type *type =
      program.getType(typed::Type::Struct, structs.size() + 1, types, name);
  if (!types.empty())
    records.append(
        {program.wrap(program.getUndef(type)), program.getTuple(fields)});
  return structs[{type->name, members}] = type;
}

/// Whether it holds a matrix, or a number of minimum precision.
bool TypeAnnotations::hasHostLayout(VariableAttr variable) {
  ComponentType component = variable.getComponent();
  if (!variable.getTypeName())
    return variable.getRows() ||
           (variable.getBits() == 32 &&
            llvm::is_contained(
                {ComponentType::F16, ComponentType::I16, ComponentType::U16},
                component));
  ArrayAttr members = variable.getMembers();
  if (members && !hostLayouts.contains(members))
    hostLayouts.try_emplace(
        members,
        llvm::any_of(members.getAsRange<VariableAttr>(),
                     [&](VariableAttr own) { return hasHostLayout(own); }));
  return hostLayouts.lookup(members);
}

const typed::Type *TypeAnnotations::getType(VariableAttr variable) {
  const typed::Type *type;
  if (StringAttr name = variable.getTypeName()) {
    // Readers take `struct.BufferData` for an object and leave it out, so a
    // struct has the prefix just where it has it in DXC's containers.
    type = getStruct((Twine(hasHostLayout(variable) ? "hostlayout." : "") +
                      "struct." + (name.empty() ? "anon" : name.getValue()))
                         .str(),
                     variable.getMembers(), variable.getSize());
  } else {
    type = program.getType(variable.getComponent() < ComponentType::F16
                               ? typed::Type::Integer
                               : typed::Type::Float,
                           variable.getBits());
    uint32_t vectors = variable.getRows(), lanes = variable.getColumns();
    if (vectors && !variable.getRowMajor())
      std::swap(vectors, lanes);
    if (lanes)
      type = program.getType(typed::Type::Vector, lanes, type);
    if (vectors > 1)
      type = program.getType(typed::Type::Array, vectors, type);
  }
  return variable.getElements()
             ? program.getType(typed::Type::Array, variable.getElements(), type)
             : type;
}

const typed::Type *TypeAnnotations::getBuffer(ResourceOp resource) {
  return getStruct(("buffer." + resource.getResourceName()).str(),
                   resource.getVariablesAttr(),
                   resource.getBytes().value_or(0));
}

void TypeAnnotations::finish() {
  if (records.empty())
    return;
  constexpr uint32_t ofStructs = 0;
  records.insert(records.begin(), program.getWord(ofStructs));
  program.namedMetadata.push_back(
      {"dx.typeAnnotations", {program.getTuple(records)}});
}

} // namespace mlir::hlslres::dxil
