// The bindings and buffers of a program, or of one of a library's functions.

#ifndef HLSLRES_LIB_DXCOMPILER_REFLECTION_RESOURCES_H
#define HLSLRES_LIB_DXCOMPILER_REFLECTION_RESOURCES_H

#include "Buffers.h"

namespace mlir::hlslres::dxc {

struct ReflectedResource {
  BindingDescription binding;
  /// Null unless it has variables.
  ReflectedBuffer *buffer;
};

/// Answers the questions that a shader and a function have in common.
class ResourceList {
public:
  IBuffer *getBuffer(uint32_t index) const;
  IBuffer *findBuffer(const char *name) const;
  IVariable *findVariable(const char *name) const;
  Status getBinding(uint32_t index, BindingDescription *binding) const;
  Status findBinding(const char *name, BindingDescription *binding) const;

  std::vector<const ReflectedResource *> resources;
  std::vector<ReflectedBuffer *> buffers;
};

/// All that is read from one program.
class ReflectedProgram {
public:
  llvm::Error read(StringRef part);

  /// The resources at these places of `all`, with their buffers.
  ResourceList select(ArrayRef<uint32_t> places) const;

  ProgramMetadata metadata;
  /// Constant buffers, samplers, and then the `t` and the `u` registers.
  ResourceList all;

private:
  void readResource(const Node &record, unsigned registerClass);

  std::optional<TypeReader> types;
  std::deque<ReflectedResource> resources;
  std::deque<ReflectedBuffer> buffers;
  /// Of each buffer, its place in `all`.
  DenseMap<const ReflectedBuffer *, size_t> bufferPlaces;
};

} // namespace mlir::hlslres::dxc

#endif // HLSLRES_LIB_DXCOMPILER_REFLECTION_RESOURCES_H
