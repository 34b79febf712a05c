// Constant, texture and structured buffers, with their variables.

#include "Buffers.h"

namespace mlir::hlslres::dxc {

ReflectedVariable &ReflectedVariable::getInvalid() {
  static ReflectedVariable invalid;
  return invalid;
}

Status ReflectedVariable::describe(VariableDescription *result) {
  VariableDescription whole = description;
  whole.name = type.fieldName.c_str();
  return buffer ? give(result, whole) : Status::Failure;
}

IType *ReflectedVariable::getType() {
  return buffer ? &type : &ReflectedType::getInvalid();
}

IBuffer *ReflectedVariable::getBuffer() {
  return buffer ? buffer : &ReflectedBuffer::getInvalid();
}

ReflectedBuffer &ReflectedBuffer::getInvalid() {
  static ReflectedBuffer invalid;
  return invalid;
}

void ReflectedBuffer::read(const ProgramType &type, unsigned dimensions,
                           TypeReader &types) {
  constexpr uint32_t isUsed = 2;
  bool isStructured = description.kind == BufferDescription::Structured;
  ReflectedType::Members members = types.getMembers(type, !isStructured);
  if (isStructured) {
    // Without a reflection part, only the size is known.
    members.resize(1);
    members.front().fieldName = "$Element";
    members.front().size = description.size = types.getSize(type);
    for (unsigned index = 0; index < dimensions; ++index)
      name += "[0]";
  }
  for (const ReflectedType &member : members) {
    ReflectedVariable &variable = variables.emplace_back();
    variable.buffer = this;
    variable.type = member;
    VariableDescription &own = variable.description;
    own.offset = std::exchange(variable.type.description.offset, 0);
    own.size = member.size;
    own.flags = member.isUsed || members.size() == 1 ? isUsed : 0;
    if (description.kind != BufferDescription::Constants)
      own.firstTexture = own.firstSampler = UINT32_MAX;
    else if (dimensions)
      variable.type.description.elements = 1;
    if (description.kind == BufferDescription::Texture)
      description.size = std::max(description.size, own.offset + own.size);
  }
  description.variables = variables.size();
  if (!isStructured)
    description.size = llvm::alignTo(description.size, 16);
}

Status ReflectedBuffer::describe(BufferDescription *result) {
  BufferDescription whole = description;
  whole.name = name.c_str();
  return this == &getInvalid() ? Status::Failure : give(result, whole);
}

IVariable *ReflectedBuffer::getVariable(uint32_t index) {
  return index < variables.size() ? &variables[index]
                                  : &ReflectedVariable::getInvalid();
}

IVariable *ReflectedBuffer::findVariable(const char *wanted) {
  for (ReflectedVariable &variable : variables)
    if (wanted && variable.type.fieldName == wanted)
      return &variable;
  return &ReflectedVariable::getInvalid();
}

} // namespace mlir::hlslres::dxc
