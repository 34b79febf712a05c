// Direct3D 12's interfaces for reflection, and the records that they fill.

#ifndef HLSLRES_LIB_DXCOMPILER_REFLECTION_INTERFACES_H
#define HLSLRES_LIB_DXCOMPILER_REFLECTION_INTERFACES_H

#include "DXCompiler/Interfaces.h"

namespace mlir::hlslres::dxc {

struct TypeDescription {
  enum Class : uint32_t {
    Scalar,
    Vector,
    RowMatrix,
    ColumnMatrix,
    Struct = 5,
    BitField = 8
  } shape;
  uint32_t component, rows, columns, elements, members, offset;
  const char *name;
};

struct VariableDescription {
  const char *name;
  uint32_t offset, size, flags;
  void *defaultValue;
  uint32_t firstTexture, textures, firstSampler, samplers;
};

struct BufferDescription {
  const char *name;
  enum Kind : uint32_t { Constants, Texture, Structured = 3 } kind;
  uint32_t variables, size, flags;
};

struct BindingDescription {
  const char *name;
  uint32_t kind, first, count, flags, returnType, dimension, samples, space, id;
};

struct ParameterDescription {
  const char *semantic;
  uint32_t index, row, systemValue, component;
  uint8_t mask, usage;
  uint32_t stream, precision;
};

struct InstructionCounts {
  uint32_t all, registers, arrayBytes, definitions, declarations, samples,
      loads, comparisons, biases, gradients, floats, ints, uints,
      staticBranches, branches, macros, arrayAccesses;
};

struct ShaderDescription {
  uint32_t version;
  const char *creator;
  uint32_t flags, buffers, bindings, inputs, outputs;
  InstructionCounts counts;
  uint32_t cuts, emits, outputTopology, maxVertices, inputPrimitive,
      patchConstants, instances, controlPoints, tessellatorOutput, partitioning,
      domain, barriers, atomics, stores;
};

struct FunctionDescription {
  uint32_t version;
  const char *creator;
  uint32_t flags, buffers, bindings;
  InstructionCounts counts;
  uint32_t moves, selects, conversions, bitOperations, featureLevel;
  uint64_t features;
  const char *name;
  int32_t parameters, hasResult, hasLevel9Vertex, hasLevel9Pixel;
};

struct LibraryDescription {
  const char *creator;
  uint32_t flags, functions;
};

struct IType {
  virtual Status describe(TypeDescription *description) = 0;
  virtual IType *getMember(uint32_t index) = 0;
  virtual IType *findMember(const char *name) = 0;
  virtual const char *getMemberName(uint32_t index) = 0;
  // Classes and interfaces, which DXIL does not have.
  virtual Status isEqual(IType *) { return Status::False; }
  virtual IType *getSubType() { return nullptr; }
  virtual IType *getBaseClass() { return nullptr; }
  virtual uint32_t getNumInterfaces() { return 0; }
  virtual IType *getInterface(uint32_t) { return nullptr; }
  virtual Status isOfType(IType *) { return Status::False; }
  virtual Status implements(IType *) { return Status::False; }
};

struct IBuffer;

struct IVariable {
  virtual Status describe(VariableDescription *description) = 0;
  virtual IType *getType() = 0;
  virtual IBuffer *getBuffer() = 0;
  virtual uint32_t getInterfaceSlot(uint32_t) { return UINT32_MAX; }
};

struct IBuffer {
  virtual Status describe(BufferDescription *description) = 0;
  virtual IVariable *getVariable(uint32_t index) = 0;
  virtual IVariable *findVariable(const char *name) = 0;
};

struct IShader : IUnknown {
  static constexpr Guid id{0x5A58797D, 0xA72C, 0x478D, 0x8BA2EFC6B0EFE88E};
  virtual Status describe(ShaderDescription *description) = 0;
  virtual IBuffer *getBuffer(uint32_t index) = 0;
  virtual IBuffer *findBuffer(const char *name) = 0;
  virtual Status getBinding(uint32_t index, BindingDescription *binding) = 0;
  virtual Status getInput(uint32_t index, ParameterDescription *input) = 0;
  virtual Status getOutput(uint32_t index, ParameterDescription *output) = 0;
  virtual Status getPatchConstant(uint32_t index,
                                  ParameterDescription *constant) = 0;
  virtual IVariable *findVariable(const char *name) = 0;
  virtual Status findBinding(const char *name, BindingDescription *binding) = 0;
  // No container counts these.
  virtual uint32_t countMoves() { return 0; }
  virtual uint32_t countSelects() { return 0; }
  virtual uint32_t countConversions() { return 0; }
  virtual uint32_t countBitOperations() { return 0; }
  virtual uint32_t getGeometryInput() = 0;
  virtual Bool runsPerSample() = 0;
  virtual uint32_t getNumInterfaceSlots() { return 0; }
  virtual Status getFeatureLevel(uint32_t *level) = 0;
  virtual uint32_t getThreads(uint32_t *x, uint32_t *y, uint32_t *z) = 0;
  virtual uint64_t getFeatures() = 0;
};

struct IParameter {
  /// No container describes a function's parameters.
  virtual Status describe(void *) { return Status::Failure; }
};

struct IFunction {
  virtual Status describe(FunctionDescription *description) = 0;
  virtual IBuffer *getBuffer(uint32_t index) = 0;
  virtual IBuffer *findBuffer(const char *name) = 0;
  virtual Status getBinding(uint32_t index, BindingDescription *binding) = 0;
  virtual IVariable *findVariable(const char *name) = 0;
  virtual Status findBinding(const char *name, BindingDescription *binding) = 0;
  virtual IParameter *getParameter(int32_t index) = 0;
};

struct IShaderLibrary : IUnknown {
  static constexpr Guid id{0x8E349D19, 0x54DB, 0x4A56, 0x9DC9119D87BDB804};
  virtual Status describe(LibraryDescription *description) = 0;
  virtual IFunction *getFunction(int32_t index) = 0;
};

} // namespace mlir::hlslres::dxc

#endif // HLSLRES_LIB_DXCOMPILER_REFLECTION_INTERFACES_H
