#include "ModuleState.h"

#include "Analysis/Walk.h"
#include "Conversion/HLSLResToSPIRV/Emitter.h"
#include "HLSLRes/Dialect/SPIRVExt/Requirements.h"
#include "StageRules.h"

namespace mlir::hlslres::spirv_lowering {

static constexpr StringLiteral demoteExtension =
    "SPV_EXT_demote_to_helper_invocation";

static bool needsHelperLanes(Operation *op) {
  return takesDerivative(op) ||
         isa<QuadReadAcrossOp, QuadReadLaneOp, IsHelperLaneOp>(op);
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
    if (auto entry = dyn_cast<EntryPointOp>(op)) {
      EntryState &own = entries.emplace_back(
          EntryState{entry, entry.getFunctionAttr().getAttr(), entry.getStage(),
                     entry.getStateOrEmpty(), Signature()});
      for (StringAttr name : entry.getFunctionNames())
        entryOfFunction.try_emplace(name, &own);
    }
  }
  if (entries.empty())
    entries.emplace_back().state = StageStateAttr::get(module.getContext());
  for (ResourceOp resource : module.getOps<ResourceOp>())
    scanResource(resource);
  forEachOp(module, [&](Operation *op) { scanOperation(op); });
  // Ending the lane needs no extension, and is the same unless a neighbour
  // reads from it later.
  discardDemotes =
      version >= spirv::Version::V_1_6 || areHelpersNeeded(discards);
}

EntryState &ModuleState::getEntry(Operation *op) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  return *(function ? entryOfFunction.lookup_or(function.getNameAttr(),
                                                &entries.front())
                    : &entries.front());
}

StringAttr ModuleState::makeSymbol(const Twine &name) {
  std::string symbol = name.str();
  while (!symbols.insert(symbol).second)
    symbol += "." + llvm::utostr(symbols.size());
  return StringAttr::get(module.getContext(), symbol);
}

void ModuleState::scanResource(ResourceOp resource) {
  if (!resource.getUnused())
    types.noteDeclaration(resource);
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

Queries &ModuleState::getQueries(Operation *op) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  return queries[function ? function.getNameAttr() : StringAttr()];
}

void ModuleState::scanQuery(Operation *op) {
  Queries &own = getQueries(op);
  if (auto create = dyn_cast<QueryCreateOp>(op)) {
    own.numbers[op] = own.flags.size();
    own.flags.push_back(create.getFlags());
  } else {
    own.isIndexed |= !op->getOperand(0).getDefiningOp<QueryCreateOp>();
  }
}

std::optional<uint32_t> findWrittenMode(Operation *op) {
  if (auto require = dyn_cast<SPIRVRequireOp>(op);
      require && require.getMode() && !require.getMode()->empty())
    return require.getMode()->front();
  auto instruction = dyn_cast<SPIRVInstructionOp>(op);
  if (!instruction || !instruction.is(SPIRVInstructionOp::executionModeId) ||
      instruction.getLayout().empty())
    return std::nullopt;
  auto number = dyn_cast<IntegerAttr>(instruction.getLayout()[0]);
  return number ? std::optional<uint32_t>(number.getValue().getLimitedValue())
                : std::nullopt;
}

void ModuleState::scanInline(Operation *op) {
  if (std::optional<uint32_t> mode = findWrittenMode(op))
    getEntry(op).writtenModes.push_back(*mode);
  if (auto require = dyn_cast<SPIRVRequireOp>(op))
    usesAddresses |= llvm::is_contained(
        require.getCapabilities().value_or(ArrayRef<int32_t>()),
        int32_t(spirv::Capability::PhysicalStorageBufferAddresses));
  auto instruction = dyn_cast<SPIRVInstructionOp>(op);
  if (!instruction)
    return;
  for (auto [value, byPointer] : llvm::zip_equal(
           instruction.getValues(), instruction.findPassedPointers())) {
    // The pointer to an image serves atomic operations.
    if (byPointer && isa<ResourceType>(value.getType()))
      types.noteAtomicUse(value.getType());
    else if (byPointer)
      getQueries(op).isIndexed |= !value.getDefiningOp<QueryCreateOp>();
  }
}

/// From shader model 6.6, a quad is a square of a group's threads. Vulkan takes
/// four in a row, unless the entry point asks for the quads of derivatives.
static bool needsSquareQuads(Operation *op, EntryPointOp entry,
                             ProfileAttr profile) {
  if (!isa<QuadReadAcrossOp, QuadReadLaneOp>(op) || !entry ||
      !entry.getThreads() ||
      profile.getShaderModel() < llvm::VersionTuple(6, 6))
    return false;
  ArrayRef<int32_t> threads = *entry.getThreads();
  return threads[0] > 2 && threads[0] % 2 == 0 && threads[1] % 2 == 0;
}

void ModuleState::scanOperation(Operation *op) {
  if (!isa_and_nonnull<HLSLResDialect>(op->getDialect()))
    return;
  EntryState &entry = getEntry(op);
  if (!entry.firstDerivative &&
      (takesDerivative(op) || needsSquareQuads(op, entry.op, profile)))
    entry.firstDerivative = op->getLoc();
  entry.usesRasterizerOrder |= isRasterizerOrdered(op);
  usesAddresses |= isa<HandleFromAddressOp>(op);
  if (isa<DiscardOp>(op))
    discards.push_back(op);
  if (!misplaced && (isa<TextureGatherRawOp>(op) ||
                     !getFeatureLackedBy(entry.stage, op).empty()))
    misplaced = op;
  if (auto load = dyn_cast<InputLoadAtOp>(op))
    readAtVertices.insert(load.getVariableAttr().getAttr());
  if (isa<QueryCreateOp, QueryTraceOp, QueryProceedOp, QueryAbortOp,
          QueryCommitOp, QueryGetOp>(op))
    scanQuery(op);
  if (isa<SPIRVInstructionOp, SPIRVRequireOp>(op))
    scanInline(op);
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
  if (!entries.front().op)
    return emitError(module.getLoc(), "cannot write a library as SPIR-V: the "
                                      "module has no entry point");
  if (entries.size() > 1 && !profile.has(ProfileFlags::Library))
    return emitError(entries[1].op.getLoc(),
                     "cannot write a second entry point as SPIR-V; select one");
  if (isa_and_present<TextureGatherRawOp>(misplaced))
    return emitError(misplaced->getLoc(), "Vulkan has no 'GatherRaw'");
  if (misplaced) {
    Stage stage = getEntry(misplaced).stage;
    return emitError(misplaced->getLoc())
           << describeShader(stage) << " cannot use "
           << getFeatureLackedBy(stage, misplaced);
  }
  std::optional<SymbolTable> table;
  for (EntryState &entry : entries) {
    for (StringAttr name : entry.op.getFunctionNames())
      if (entryOfFunction.lookup(name) != &entry)
        return emitError(entry.op.getLoc())
               << "in SPIR-V, '" << name.getValue()
               << "' can serve only one entry point";
    if (entry.stage == Stage::Geometry && entry.state.getInputVertices() != 0)
      return emitError(entry.op.getLoc(),
                       "on Vulkan, a geometry shader cannot take a patch");
    if (entry.op.getWaveSize())
      emitWarning(entry.op.getLoc(),
                  "SPIR-V cannot hold a wave size; require the "
                  "subgroup size when creating the pipeline [-Wwave-size]");
    if (!entry.op.getInputs() && !entry.op.getOutputs())
      continue;
    FailureOr<Signature> placed = placeSignature(
        entry.op, table ? *table : table.emplace(module), readAtVertices);
    if (failed(placed))
      return failure();
    entry.signature = std::move(*placed);
  }
  return success();
}

/// An entry point can use one block of push constants, and one shader record.
static LogicalResult verifyUnboundBlocks(ModuleState &state) {
  llvm::MapVector<StringAttr, ResourceOp> blocks;
  for (ResourceOp resource : state.module.getOps<ResourceOp>())
    if (!resource.getUnused() && !takesVulkanBinding(resource.getType()))
      blocks[resource.getSymNameAttr()] = resource;
  if (blocks.size() < 2)
    return success();
  DenseMap<std::pair<EntryState *, unsigned>, ResourceOp> chosen;
  auto claim = [&](EntryState &entry, ResourceOp block) -> LogicalResult {
    bool isPushed = block.getType().has(ResourceFlags::PushConstant);
    if (chosen.try_emplace({&entry, isPushed}, block).first->second == block)
      return success();
    return emitError(block.getLoc())
           << "in '" << block.getDisplayName()
           << "': a shader can have only one "
           << (isPushed ? "block of push constants" : "shader record");
  };
  // A lone entry point lists every variable, used or not.
  if (state.entries.size() == 1)
    return success(llvm::all_of(blocks, [&](const auto &block) {
      return succeeded(claim(state.entries.front(), block.second));
    }));
  WalkResult result = state.module.walk([&](HandleFromBindingOp handle) {
    ResourceOp block = blocks.lookup(handle.getResourceAttr().getAttr());
    return WalkResult(block ? claim(state.getEntry(handle), block) : success());
  });
  return failure(result.wasInterrupted());
}

LogicalResult ModuleState::verifyResources() {
  if (failed(verifyUnboundBlocks(*this)))
    return failure();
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
    if (isa<FeedbackTextureType>(type))
      return report() << "Vulkan has no sampler feedback";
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
        << demoteExtension << " [-Wderivative-after-discard]";
    discardDemotes = false;
  }
  return success();
}

} // namespace mlir::hlslres::spirv_lowering
