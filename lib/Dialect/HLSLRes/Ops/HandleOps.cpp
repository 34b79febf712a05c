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

static std::string describeRange(uint32_t range) {
  return range == ResourceOp::unbounded ? "unbounded" : std::to_string(range);
}

DeclarationAttr ResourceOp::getDeclaration() {
  auto written = (*this)->getAttrOfType<DeclarationAttr>(
      HLSLResDialect::declarationAttrName);
  return written ? written : DeclarationAttr::getPlain(getContext(), isArray());
}

LogicalResult ResourceOp::verify() {
  for (BindingAttr assigned :
       {getD3d12Attr(), getVulkanAttr(), getVulkanCounterAttr()})
    if (assigned && !(assigned.getNumber() && assigned.getSpace()))
      return emitOpError("an assigned binding needs a number and a space, not ")
             << assigned;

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
    if (!isa<SamplerType>(getType()))
      return emitOpError("only a sampler can be combined, not ") << getType();
    StringRef rule = "a combined sampler follows a texture of its range, ";
    if (!texture)
      return emitOpError(rule) << "but this follows no resource";
    if (!isa<TextureType>(texture.getType()))
      return emitOpError(rule) << "not " << texture.getType();
    if (texture.getRange() != getRange())
      return emitOpError(rule) << describeRange(getRange()) << ", not of "
                               << describeRange(texture.getRange());
  }

  if (isHeap() && getRange() != unbounded)
    return emitOpError("a heap is unbounded, but this has the range ")
           << getRange();
  if (isHeap() && getSourceRegister())
    return emitOpError("a heap has no register, but this has ")
           << getSourceRegisterAttr();

  if (!takesVulkanBinding(getType())) {
    StringRef what = getType().has(ResourceFlags::PushConstant)
                         ? "push constants"
                         : "shader records";
    if (isArray())
      return emitOpError() << what << " are no array, but these have the range "
                           << describeRange(getRange());
    if (getVkBinding() || getVulkan())
      return emitOpError() << what << " have no Vulkan binding, but these have "
                           << (getVkBinding() ? getVkBindingAttr()
                                              : getVulkanAttr());
  }
  if (getAttachment() && !isa<SubpassInputType>(getType()))
    return emitOpError(
               "has an 'attachment' only for a subpass input, but has one for ")
           << getType();
  if (getType().has(ResourceFlags::Addressed))
    return emitOpError("cannot declare the 'addressed' ") << getType();
  return verifyScalarFlags([&] { return emitOpError(); },
                           getType().getElementType(),
                           getScalar().value_or(ScalarFlags::None));
}

template <typename HandleOp>
static LogicalResult verifyIndex(HandleOp op) {
  if ((op.getRange() != 1) != bool(op.getIndex()))
    return op.emitOpError("needs an index exactly if the range is not 1, but "
                          "the range is ")
           << describeRange(op.getRange())
           << (op.getIndex() ? " and it has one" : " and it has none");
  return success();
}

template <typename HandleOp>
static ResourceOp findDeclaration(HandleOp op, SymbolTableCollection &symbols) {
  auto resource = lookUpOrReport<ResourceOp>(symbols, op, op.getResourceAttr(),
                                             "a resource");
  if (!resource)
    return {};
  auto refuse = [&](auto... fault) {
    (void)noteDeclaration(
        ((op.emitOpError() << op.getResourceAttr()) << ... << fault), resource);
    return ResourceOp();
  };
  if (resource.getType() != op.getType() &&
      getPlainHandleType(resource.getType()) != op.getType())
    return refuse(" has the type ", resource.getType(), ", not ", op.getType());
  if (resource.getRange() != op.getRange())
    return refuse(" has the range ", describeRange(resource.getRange()),
                  ", not ", describeRange(op.getRange()));
  if (resource.getUnused())
    return refuse(" is marked 'unused'");
  return resource;
}

LogicalResult HandleFromBindingOp::verify() { return verifyIndex(*this); }

LogicalResult
HandleFromBindingOp::verifySymbolUses(SymbolTableCollection &symbols) {
  ResourceOp resource = findDeclaration(*this, symbols);
  if (!resource)
    return failure();
  if (resource.isHeap() || !takesVulkanBinding(resource.getType()))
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
