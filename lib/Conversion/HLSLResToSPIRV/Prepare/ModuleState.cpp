#include "ModuleState.h"

#include "Conversion/HLSLResToSPIRV/Emitter.h"
#include "HLSLRes/Dialect/SPIRVExt/Requirements.h"

namespace mlir::hlslres::spirv_lowering {

static constexpr StringLiteral demoteExtension =
    "SPV_EXT_demote_to_helper_invocation";

static bool takesDerivative(Operation *op) {
  if (auto sample = dyn_cast<TextureSampleOp>(op))
    return !sample.getLevel() && !sample.getDdx();
  return isa<DerivativeOp, TextureCalculateLodOp>(op);
}

static bool needsHelperLanes(Operation *op) {
  return takesDerivative(op) || isa<QuadReadAcrossOp, QuadReadLaneOp>(op);
}

static bool isRasterizerOrdered(Operation *op) {
  auto handle = dyn_cast<HandleFromBindingOp>(op);
  return handle && handle.getType().has(ResourceFlags::RasterizerOrdered);
}

/// What `op` is, if `stage` does not have it; else empty.
static StringRef getFeatureLackedBy(Stage stage, Operation *op) {
  if (takesDerivative(op))
    return stage == Stage::Vertex ? "a derivative or implicit level of detail"
                                  : "";
  if (stage != Stage::Pixel && isa<DiscardOp>(op))
    return "'discard'";
  if (stage != Stage::Pixel && isRasterizerOrdered(op))
    return "a rasterizer-ordered view";
  if (stage == Stage::Compute)
    return "";
  if (auto address = dyn_cast<AddressOfOp>(op))
    if (address.getType().getSpace() == MemorySpace::Groupshared)
      return "groupshared memory";
  if (auto barrier = dyn_cast<BarrierOp>(op))
    if (bitEnumContainsAny(barrier.getFlags(), BarrierFlags::GroupSync) ||
        barrier.getFlags() == BarrierFlags::GroupMemory)
      return "a barrier for a thread group";
  if (auto value = dyn_cast<SystemValueOp>(op))
    if (value.getKind() <= SystemValue::GroupIndex)
      return "a thread or group id";
  return "";
}

/// Whether something may run after one of `discards` and need helper lanes.
static bool areHelpersNeeded(ArrayRef<Operation *> discards) {
  DenseSet<Operation *> seen;
  SmallVector<Operation *> worklist(discards);
  while (!worklist.empty()) {
    for (Operation *op = worklist.pop_back_val(); op && seen.insert(op).second;
         op = op->getNextNode()) {
      if (needsHelperLanes(op))
        return true;
      for (Block *successor : op->getSuccessors())
        worklist.push_back(&successor->front());
    }
  }
  return false;
}

ModuleState::ModuleState(ModuleOp module,
                         ConvertHLSLResToSPIRVPassOptions passOptions)
    : module(module), options(std::move(passOptions)),
      profile(ProfileAttr::lookup(module)),
      version(spirv_ext::getSPIRVVersion(profile.getVulkan())), types(options) {
  for (Operation &op : *module.getBody()) {
    if (auto symbol = dyn_cast<SymbolOpInterface>(op))
      if (StringAttr name = symbol.getNameAttr())
        symbols.insert(name);
    if (auto entry = dyn_cast<EntryPointOp>(op))
      entryPoints.push_back(entry);
    else if (auto variable = dyn_cast<StageVariableOp>(op))
      stageVariables.push_back(variable);
  }
  if (!entryPoints.empty()) {
    entryFunction = entryPoints.front().getFunctionAttr().getAttr();
    stage = entryPoints.front().getStage();
  }
  for (ResourceOp resource : module.getOps<ResourceOp>())
    scanResource(resource);
  module.walk([&](Operation *op) { scanOperation(op); });
  // Ending the lane needs no extension, and is the same unless a neighbour
  // reads from it later.
  discardDemotes =
      version >= spirv::Version::V_1_6 || areHelpersNeeded(discards);
}

StringAttr ModuleState::makeSymbol(const Twine &name) {
  std::string symbol = name.str();
  while (!symbols.insert(symbol).second)
    symbol += "." + llvm::utostr(symbols.size());
  return StringAttr::get(module.getContext(), symbol);
}

void ModuleState::scanResource(ResourceOp resource) {
  if (!resource.getUnused() && resource.getVulkanAttr())
    sharers[resource.getVulkanAttr()].push_back(resource.getType());
  bool isFlattened = options.flattenResourceArrays && resource.getRange() > 1;
  if (resource.getUnused() || (!isFlattened && !resource.getVulkanCounter()))
    return;
  ResourceVariables &variables = resources[resource.getSymNameAttr()];
  variables.isFlattened = isFlattened;
  if (resource.getVulkanCounter())
    variables.counter = makeSymbol("counter.var." + resource.getSymName());
}

void ModuleState::scanOperation(Operation *op) {
  if (!isa_and_nonnull<HLSLResDialect>(op->getDialect()))
    return;
  if (takesDerivative(op) && !firstDerivative)
    firstDerivative = op->getLoc();
  usesRasterizerOrder |= isRasterizerOrdered(op);
  if (isa<DiscardOp>(op))
    discards.push_back(op);
  if (takesDerivative(op) || isRasterizerOrdered(op) ||
      isa<DiscardOp, AddressOfOp, BarrierOp, SystemValueOp>(op))
    stageBound.push_back(op);
  if (isa<BufferAtomicOp, TextureAtomicOp>(op))
    types.noteAtomicUse(op->getOperand(0).getType());

  auto handle = dyn_cast<HandleFromBindingOp>(op);
  if (!handle || !handle.getIndex() || !options.flattenResourceArrays)
    return;
  auto found = resources.find(handle.getResourceAttr().getAttr());
  std::optional<uint64_t> index = getConstantBits(handle.getIndex());
  if (found == resources.end() || !found->second.isFlattened || !index ||
      *index >= handle.getRange())
    return;
  StringAttr &element = found->second.elements[*index];
  if (!element)
    element = makeSymbol(handle.getResource() + "[" + Twine(*index) + "]");
}

LogicalResult ModuleState::verifyEntryPoints() {
  if (entryPoints.empty())
    return emitError(module.getLoc(), "cannot write a library as SPIR-V: the "
                                      "module has no entry point");
  if (profile.has(ProfileFlags::Library))
    return emitError(module.getLoc(), "cannot write a library as SPIR-V");
  if (entryPoints.size() > 1)
    return emitError(entryPoints[1].getLoc(),
                     "cannot write a second entry point as SPIR-V; select one");
  EntryPointOp entry = entryPoints.front();
  if (stage != Stage::Compute && stage != Stage::Vertex &&
      stage != Stage::Pixel)
    return emitError(entry.getLoc())
           << "cannot write a " << stringifyStage(stage)
           << " shader as SPIR-V; only compute, vertex and pixel shaders";
  for (Operation *op : stageBound)
    if (StringRef feature = getFeatureLackedBy(stage, op); !feature.empty())
      return emitError(op->getLoc()) << "a " << stringifyStage(stage)
                                     << " shader cannot use " << feature;
  if (entry.getWaveSize())
    emitWarning(entry.getLoc(), "SPIR-V cannot hold a wave size; require the "
                                "subgroup size when creating the pipeline");

  FailureOr<Signature> placed = placeSignature(entry, stageVariables);
  if (failed(placed))
    return failure();
  signature = std::move(*placed);
  return success();
}

LogicalResult ModuleState::verifyResources() {
  ResourceOp pushConstants;
  DenseSet<Type> verified;
  for (ResourceOp resource : module.getOps<ResourceOp>()) {
    if (resource.getUnused())
      continue;
    auto type = cast<ResourceType>(resource.getType());
    auto report = [&] {
      InFlightDiagnostic error = emitError(resource.getLoc());
      error << "in '" << resource.getDisplayName() << "': ";
      return error;
    };
    if (type.has(ResourceFlags::PushConstant) &&
        std::exchange(pushConstants, resource))
      return report() << "a shader can have only one block of push constants";
    if (!isa<StructuredBufferType, ConstantBufferType>(type) ||
        !verified.insert(type).second)
      continue;
    Layout &layout = types.getLayout(type);
    if (failed(layout.verify(type.getElementType(), report)))
      return failure();
    if (isa<StructuredBufferType>(type) &&
        !layout.getArrayStride(type.getElementType()))
      return report() << "SPIR-V has no buffer of empty elements";
  }
  return success();
}

LogicalResult ModuleState::verify() {
  if (failed(verifyEntryPoints()) || failed(verifyResources()))
    return failure();
  if (discardDemotes && version < spirv::Version::V_1_6 &&
      !spirv_ext::allowsExtension(options.extensions, demoteExtension)) {
    emitWarning(discards.front()->getLoc())
        << "derivatives after this discard are undefined without "
        << demoteExtension;
    discardDemotes = false;
  }
  return success();
}

} // namespace mlir::hlslres::spirv_lowering
