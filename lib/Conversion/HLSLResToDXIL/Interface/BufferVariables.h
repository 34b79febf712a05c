// Describes the contents of buffers for Direct3D's reflection.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_INTERFACE_BUFFERVARIABLES_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_INTERFACE_BUFFERVARIABLES_H

#include "HLSLRes/Analysis/Layout.h"
#include "HLSLRes/Analysis/ResourceUses.h"
#include "HLSLRes/Dialect/DXIL/Ops.h"

namespace mlir::hlslres::to_dxil {

class BufferVariables {
public:
  /// `layout` is that of constant buffers.
  explicit BufferVariables(Layout &layout) : layout(layout) {}

  /// The `variables` of a `dxil.resource`; null for a resource without any.
  ArrayAttr get(ResourceOp resource, const ResourceUse &use);

private:
  dxil::VariableAttr describe(const Member &member, uint64_t offset,
                              FieldAttr field, bool isUsed);
  ArrayAttr describeMembers(StructType type, ArrayAttr fields,
                            const DenseSet<int64_t> &used);

  Layout &layout;
  /// Of the structs inside buffers, by their type and fields.
  DenseMap<std::pair<Type, Attribute>, ArrayAttr> nested;
};

} // namespace mlir::hlslres::to_dxil

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_INTERFACE_BUFFERVARIABLES_H
