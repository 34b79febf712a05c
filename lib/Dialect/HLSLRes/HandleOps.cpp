// Resource declarations and the operations that make handles.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Verification.h"
#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::hlslres;

void ResourceOp::build(OpBuilder &builder, OperationState &state,
                       StringRef name, ResourceType type, uint32_t range) {
  Properties &properties = state.getOrAddProperties<Properties>();
  properties.sym_name = builder.getStringAttr(name);
  properties.type = TypeAttr::get(type);
  properties.range = builder.getI32IntegerAttr(int32_t(range));
}

LogicalResult ResourceOp::verify() {
  for (BindingAttr assigned :
       {getD3d12Attr(), getVulkanAttr(), getVulkanCounterAttr()})
    if (assigned && !(assigned.getNumber() && assigned.getSpace()))
      return emitOpError("an assigned binding needs a number and a space");

  for (BindingAttr binding : {getSourceRegisterAttr(), getD3d12Attr()})
    if (binding && binding.getNumber() &&
        uint64_t(*binding.getNumber()) + getRange() > (uint64_t(1) << 32))
      return emitError("the ")
             << getRange() << " registers of '" << getDisplayName() << "' from "
             << *binding.getNumber() << " pass the last register, 4294967295";

  bool hasCounterClause = getCounterOrder() || getCounterMention() ||
                          getVkCounterBinding() || getVulkanCounter() ||
                          getRole() == ResourceRole::Append ||
                          getRole() == ResourceRole::Consume;
  if (hasCounterClause && !getType().has(ResourceFlags::Counter))
    return emitOpError("needs a type with 'counter', not ") << getType();

  if (getRole() == ResourceRole::Combined) {
    auto texture = dyn_cast_if_present<ResourceOp>((*this)->getPrevNode());
    if (!isa<SamplerType>(getType()) || !texture ||
        !isa<TextureType>(texture.getType()) ||
        texture.getRange() != getRange())
      return emitOpError("a combined sampler follows a texture of its range");
  }

  if (isHeap() && (getRange() != unbounded || getSourceRegister()))
    return emitOpError("a heap is unbounded and has no register");

  if (getType().has(ResourceFlags::PushConstant) &&
      (isArray() || getVkBinding() || getVulkan()))
    return emitOpError("push constants are no array and have no Vulkan "
                       "binding");
  return verifyScalarFlags([&] { return emitOpError(); },
                           getType().getElementType(),
                           getScalar().value_or(ScalarFlags::None));
}

template <typename HandleOp>
static LogicalResult verifyIndex(HandleOp op) {
  if ((op.getRange() != 1) != bool(op.getIndex()))
    return op.emitOpError("needs an index exactly if the range is not 1");
  return success();
}

template <typename HandleOp>
static ResourceOp findDeclaration(HandleOp op, SymbolTableCollection &symbols) {
  auto resource = lookUpOrReport<ResourceOp>(symbols, op, op.getResourceAttr(),
                                             "a resource");
  if (!resource)
    return {};
  StringRef fault;
  if (resource.getType() != op.getType() &&
      getPlainHandleType(resource.getType()) != op.getType())
    fault = " has another type";
  else if (resource.getRange() != op.getRange())
    fault = " has another range";
  else if (resource.getUnused())
    fault = " is marked 'unused'";
  if (fault.empty())
    return resource;
  (void)noteDeclaration(op.emitOpError() << op.getResourceAttr() << fault,
                        resource);
  return {};
}

LogicalResult HandleFromBindingOp::verify() { return verifyIndex(*this); }

LogicalResult
HandleFromBindingOp::verifySymbolUses(SymbolTableCollection &symbols) {
  ResourceOp resource = findDeclaration(*this, symbols);
  if (!resource)
    return failure();
  if (resource.isHeap() || resource.getType().has(ResourceFlags::PushConstant))
    return success();
  for (BindingAttr binding :
       {resource.getSourceRegisterAttr(), resource.getVkBindingAttr(),
        resource.getD3d12Attr(), resource.getVulkanAttr()})
    if (binding && binding.getNumber())
      return success();
  return noteDeclaration(
      emitOpError() << getResourceAttr() << " has no binding", resource);
}

void HandleFromBindingOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getHandle(), getResource());
}

LogicalResult HandleFromImplicitBindingOp::verify() {
  return verifyIndex(*this);
}

LogicalResult
HandleFromImplicitBindingOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return success(findDeclaration(*this, symbols) != nullptr);
}

void HandleFromImplicitBindingOp::getAsmResultNames(
    OpAsmSetValueNameFn setName) {
  setName(getHandle(), getResource());
}

OpFoldResult NonUniformOp::fold(FoldAdaptor adaptor) {
  if (adaptor.getIndex() || getIndex().getDefiningOp<NonUniformOp>())
    return getIndex();
  return {};
}
