// Constant, texture and structured buffers, with their variables.

#ifndef HLSLRES_LIB_DXCOMPILER_REFLECTION_BUFFERS_H
#define HLSLRES_LIB_DXCOMPILER_REFLECTION_BUFFERS_H

#include "Types.h"

namespace mlir::hlslres::dxc {

class ReflectedBuffer;

class ReflectedVariable final : public IVariable {
public:
  static ReflectedVariable &getInvalid();

  Status describe(VariableDescription *result) override;
  IType *getType() override;
  IBuffer *getBuffer() override;

  /// Its name is that of `type`'s field.
  VariableDescription description = {};
  ReflectedType type;
  ReflectedBuffer *buffer = nullptr;
};

class ReflectedBuffer final : public IBuffer {
public:
  static ReflectedBuffer &getInvalid();

  ReflectedBuffer() = default;
  ReflectedBuffer(const ReflectedBuffer &) = delete;

  /// `type` is the struct that holds the variables, or the element.
  void read(const ProgramType &type, unsigned dimensions, TypeReader &types);

  Status describe(BufferDescription *result) override;
  IVariable *getVariable(uint32_t index) override;
  IVariable *findVariable(const char *wanted) override;

  std::string name;
  BufferDescription description = {};

private:
  std::deque<ReflectedVariable> variables;
};

} // namespace mlir::hlslres::dxc

#endif // HLSLRES_LIB_DXCOMPILER_REFLECTION_BUFFERS_H
