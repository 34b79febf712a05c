// Works out the records of resources and the signatures before any rewrite.

#include "ModuleInfo.h"

#include "HLSLRes/Analysis/ResourceUses.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

using dxil::ComponentType;
using dxil::ResourceKind;

static ResourceKind getKind(ResourceType type) {
  if (auto texture = dyn_cast<TextureType>(type))
    return *dxil::symbolizeResourceKind(stringifyEnum(texture.getKind()));
  if (isa<TypedBufferType>(type))
    return ResourceKind::TypedBuffer;
  if (isa<StructuredBufferType>(type))
    return ResourceKind::StructuredBuffer;
  if (type.has(ResourceFlags::TextureBuffer))
    return ResourceKind::TBuffer;
  if (type.getResourceClass() == ResourceClass::CBV)
    return ResourceKind::CBuffer;
  if (type.getResourceClass() == ResourceClass::Sampler)
    return ResourceKind::Sampler;
  return ResourceKind::RawBuffer;
}

static ComponentType getTexelComponent(ResourceType type) {
  Type scalar = getElementTypeOrSelf(type.getElementType());
  // No format has 64-bit components: they are stored as pairs of words.
  if (scalar.getIntOrFloatBitWidth() == 64)
    return ComponentType::U32;
  if (type.has(ResourceFlags::Unorm))
    return scalar.isF16() ? ComponentType::UNormF16 : ComponentType::UNormF32;
  if (type.has(ResourceFlags::Snorm))
    return scalar.isF16() ? ComponentType::SNormF16 : ComponentType::SNormF32;
  return getComponentType(scalar, type.has(ResourceFlags::Signed));
}

dxil::ResourceShape getBasicShape(ResourceType type) {
  dxil::ResourceShape shape;
  shape.registerClass = dxil::RegisterClass(type.getResourceClass());
  shape.kind = getKind(type);
  shape.coherent = type.has(ResourceFlags::Coherent);
  shape.rasterizerOrdered = type.has(ResourceFlags::RasterizerOrdered);
  shape.comparison = type.has(ResourceFlags::Comparison);
  if (shape.isTyped()) {
    shape.element = getTexelComponent(type);
    shape.components = std::max(1u, getNumParts(type.getElementType()));
  }
  return shape;
}

dxil::ResourceShape ModuleInfo::getShape(ResourceType type) {
  dxil::ResourceShape shape = getBasicShape(type);
  if (isa<StructuredBufferType>(type)) {
    shape.bytes = natural.getArrayStride(type.getElementType());
    shape.alignment = natural.get(type.getElementType()).alignment;
  } else if (isa<ConstantBufferType>(type)) {
    shape.bytes = legacy.get(type.getElementType()).size;
  }
  return shape;
}

/// Calls `visit` with each access through a handle of the resource.
static void forEachAccess(const ResourceUse &use,
                          function_ref<void(Operation *, Access)> visit) {
  for (HandleOpInterface handle : use.handles)
    for (OpOperand &operand : handle->getUses())
      if (auto op = dyn_cast<ResourceAccessOpInterface>(operand.getOwner()))
        visit(op, op.getAccess(operand));
}

static LogicalResult verifyCounter(ResourceOp resource,
                                   const ResourceUse &use) {
  Operation *increment = nullptr, *decrement = nullptr;
  forEachAccess(use, [&](Operation *op, Access access) {
    if (bitEnumContainsAny(access, Access::Increment))
      increment = op;
    if (bitEnumContainsAny(access, Access::Decrement))
      decrement = op;
  });
  // The entries of a heap are different buffers.
  if (!increment || !decrement || resource.isHeap())
    return success();
  InFlightDiagnostic error = emitError(increment->getLoc());
  error << "DXIL cannot both increment and decrement the counter of '"
        << resource.getDisplayName() << "'";
  error.attachNote(decrement->getLoc()) << "it is decremented here";
  return error;
}

LogicalResult ModuleInfo::analyzeResources(ModuleOp module) {
  ResourceUses uses(module);
  std::array<uint32_t, 4> nextIds{};
  DenseSet<Type> verified;
  for (ResourceOp resource : uses.getResources()) {
    if (resource.getUnused())
      continue;
    auto error = [&] {
      return emitError(resource.getLoc())
             << "resource '" << resource.getDisplayName() << "': ";
    };
    ResourceType type = resource.getType();
    if (isa<ConstantBufferType, StructuredBufferType>(type) &&
        verified.insert(type).second &&
        failed(getLayout(type).verify(type.getElementType(), error)))
      return failure();
    const ResourceUse &use = uses.lookup(resource);
    if (failed(verifyCounter(resource, use)))
      return failure();

    ResourceInfo &info = resources[resource.getSymNameAttr()];
    info.shape = getShape(type);
    info.shape.counter = use.usesCounter();
    info.isHeap = resource.isHeap();
    if (info.isHeap)
      continue;
    BindingAttr binding = resource.getD3d12Attr();
    if (!binding)
      return error() << "no Direct3D register has been assigned";
    info.id = nextIds[unsigned(type.getResourceClass())]++;
    info.space = *binding.getSpace();
    info.lowerBound = *binding.getNumber();
    info.range = resource.getRange() == ResourceOp::unbounded
                     ? dxil::ResourceOp::unbounded
                     : resource.getRange();
    forEachAccess(use, [&](Operation *op, Access access) {
      info.hasAtomic64 |= bitEnumContainsAny(access, Access::Atomic) &&
                          llvm::any_of(op->getOperandTypes(), [](Type operand) {
                            return operand.isInteger(64);
                          });
    });
  }
  return success();
}

LogicalResult ModuleInfo::analyzeEntryPoint(ModuleOp module) {
  auto entries = llvm::to_vector(module.getOps<EntryPointOp>());
  if (entries.empty())
    return success();
  if (profile.has(ProfileFlags::Library))
    return emitError(entries[0].getLoc(),
                     "an entry point of a library is not supported for DXIL");
  if (entries.size() > 1)
    return emitError(entries[1].getLoc(),
                     "a DXIL shader has one entry point; select one first");
  EntryPointOp entry = entries.front();
  if (!dxil::symbolizeShaderKind(stringifyEnum(entry.getStage())))
    return emitError(entry.getLoc())
           << "the " << stringifyEnum(entry.getStage())
           << " stage is not supported for DXIL; compute, vertex and pixel are";
  if (!entry.getInputs() && !entry.getOutputs())
    return success();
  SymbolTable symbols(module);
  return success(succeeded(inputs.pack(entry, /*isInput=*/true, symbols)) &&
                 succeeded(outputs.pack(entry, /*isInput=*/false, symbols)));
}

LogicalResult ModuleInfo::analyze(ModuleOp module) {
  profile = ProfileAttr::lookup(module);
  module.walk([&](AddressOfOp address) {
    if (!llvm::all_of(address->getUsers(), llvm::IsaPred<LoadOp>))
      writtenGlobals.insert(address.getGlobalAttr().getAttr());
  });
  return success(succeeded(analyzeEntryPoint(module)) &&
                 succeeded(analyzeResources(module)));
}

} // namespace mlir::hlslres::to_dxil
