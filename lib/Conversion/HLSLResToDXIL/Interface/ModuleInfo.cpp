// Works out the records of resources and the signatures before any rewrite.

#include "ModuleInfo.h"

#include "BufferVariables.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

using dxil::ComponentType;
using dxil::ResourceKind;

static ResourceKind getKind(ResourceType type) {
  if (auto texture = dyn_cast<TextureType>(type))
    return *dxil::symbolizeResourceKind(stringifyEnum(texture.getKind()));
  if (auto feedback = dyn_cast<FeedbackTextureType>(type))
    return feedback.getKind() == TextureKind::Texture2D
               ? ResourceKind::FeedbackTexture2D
               : ResourceKind::FeedbackTexture2DArray;
  if (isa<AccelerationStructureType>(type))
    return ResourceKind::AccelerationStructure;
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
  if (auto feedback = dyn_cast<FeedbackTextureType>(type))
    shape.bytes = uint32_t(feedback.getFeedback());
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
  BufferVariables variables(legacy);
  for (ResourceOp resource : uses.getResources()) {
    if (resource.getUnused())
      continue;
    auto error = [&] {
      return emitError(resource.getLoc())
             << "resource '" << resource.getDisplayName() << "': ";
    };
    ResourceType type = resource.getType();
    if (isa<SubpassInputType>(type))
      return error() << "Direct3D has no subpass inputs";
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
    if (!binding && !isLibrary)
      return error() << "no Direct3D register has been assigned";
    info.variables = variables.get(resource, use);
    info.id = nextIds[unsigned(type.getResourceClass())]++;
    if (!binding)
      binding = resource.getSourceRegisterAttr();
    constexpr uint32_t unbound = dxil::ResourceOp::unbound;
    info.space = binding ? binding.getSpace().value_or(unbound) : unbound;
    if (!binding && resource.getDisplayName() == "$Globals")
      info.space = 0;
    info.lowerBound = resource.getD3d12() ? *binding.getNumber() : unbound;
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

LogicalResult ModuleInfo::analyzeEntryPoints(ModuleOp module) {
  std::optional<SymbolTable> symbols;
  for (EntryPointOp entry : module.getOps<EntryPointOp>()) {
    if (!isLibrary && !entries.empty())
      return emitError(entry.getLoc(),
                       "a DXIL shader has one entry point; select one first");
    StageStateAttr state = entry.getStateOrEmpty();
    if (!isLibrary && isRayStage(entry.getStage()))
      return emitError(entry.getLoc())
             << "DXIL has " << describeShader(entry.getStage())
             << " only in a library";
    EntryInfo &own = entries.emplace_back(
        EntryInfo{entry.getStage(), state, state.getPayload(),
                  state.getHitAttributes(), std::array<Signature, 3>()});
    for (StringAttr name : entry.getFunctionNames())
      if (!entryOfFunction.try_emplace(name, &own).second)
        return emitError(entry.getLoc()) << "in DXIL, '" << name.getValue()
                                         << "' can serve only one entry point";
    if (!entry.getInputs() && !entry.getOutputs())
      continue;
    if (!symbols)
      symbols.emplace(module);
    for (auto [kind, signature] : llvm::enumerate(own.signatures))
      if (failed(signature.pack(entry, dxil::SignatureKind(kind), *symbols)))
        return failure();
  }
  return success();
}

LogicalResult ModuleInfo::analyzeFunction(FunctionOpInterface function) {
  SmallVector<Passing, 4> &parameters = passing[function.getNameAttr()];
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    auto reference = dyn_cast<RefType>(type);
    bool isMatrix = reference && isa<MatrixType>(reference.getPointeeType());
    parameters.push_back(
        function.getArgAttr(index, HLSLResDialect::byValueAttrName)
            ? Passing::ByValue
        : isMatrix && function.getArgAttr(index, HLSLResDialect::resultAttrName)
            ? Passing::AsResult
            : Passing::AsItIs);
  }
  EntryInfo *entry = findEntry(function.getNameAttr());
  WalkResult result = function.walk([&](Operation *op) -> WalkResult {
    asksForHelpers |= isa<IsHelperLaneOp>(op);
    if (auto address = dyn_cast<AddressOfOp>(op);
        address && !llvm::all_of(address->getUsers(), llvm::IsaPred<LoadOp>))
      writtenGlobals.insert(address.getGlobalAttr().getAttr());
    if (auto dispatch = dyn_cast<MeshDispatchOp>(op); dispatch && entry)
      entry->payload = dispatch.getPayload().getType().getPointeeType();
    if (auto incoming = dyn_cast<IncomingOp>(op))
      return incoming.verifyAgainst(entry ? std::optional(entry->stage)
                                          : std::nullopt,
                                    entry ? entry->state : nullptr);
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

LogicalResult ModuleInfo::analyze(ModuleOp module) {
  profile = ProfileAttr::lookup(module);
  isLibrary = profile.has(ProfileFlags::Library) ||
              module.getOps<EntryPointOp>().empty();
  if (failed(analyzeEntryPoints(module)))
    return failure();
  for (auto function : module.getOps<FunctionOpInterface>())
    if (failed(analyzeFunction(function)))
      return failure();
  return analyzeResources(module);
}

} // namespace mlir::hlslres::to_dxil
