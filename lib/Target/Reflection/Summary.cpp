// Gathers the facts about a set of shaders from the analyses.

#include "Summary.h"

#include "Analysis/StageLocations.h"
#include "HLSLRes/Analysis/ResourceUses.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::reflection;

namespace {

class Collector {
public:
  LogicalResult add(const ReflectedShader &shader);
  FailureOr<Summary> finish();

private:
  /// For each entry point of a shader: where its resources are in the summary.
  using UsedResources = std::map<size_t, SetVector<size_t>>;

  LogicalResult addResources(const ReflectedShader &shader, BindingModel model,
                             UsedResources &used);

  std::string nameGlobals(const ReflectedShader &shader);

  Summary summary;
  /// The different `$Globals` by their types.
  llvm::StringMap<size_t> globalsNumbers;
  llvm::StringMap<size_t> indices;
  SmallVector<ModuleOp> d3d12Modules;
  size_t budget = maxEntries;
};

} // namespace

/// `$Globals`, and `$Globals#2` for the next shader whose loose globals differ.
std::string Collector::nameGlobals(const ReflectedShader &shader) {
  std::string type;
  for (ModuleOp module : {shader.d3d12, shader.vulkan})
    if (module && type.empty())
      for (ResourceOp op : module.getOps<ResourceOp>())
        if (op.getDisplayName() == "$Globals")
          type = llvm::to_string(Type(op.getType()));
  size_t number =
      globalsNumbers.try_emplace(type, globalsNumbers.size() + 1).first->second;
  return number == 1 ? "$Globals" : "$Globals#" + std::to_string(number);
}

/// Linked jobs may differ in flags that change a resource.
static LogicalResult checkSameForm(const BoundResource &earlier,
                                   const BoundResource &later) {
  auto isSame = [](const MemberLayout &a, const MemberLayout &b) {
    return std::tie(a.offset, a.arrayStride, a.matrixStride) ==
           std::tie(b.offset, b.arrayStride, b.matrixStride);
  };
  if (earlier.bytes == later.bytes &&
      llvm::equal(earlier.members, later.members, isSame))
    return success();
  ResourceOp op = later.op;
  InFlightDiagnostic error = emitError(op.getLoc())
                             << "cannot reflect '" << op.getDisplayName()
                             << "': the linked shaders lay it out differently; "
                                "give them the same -fvk-use-...-layout flag";
  error.attachNote(earlier.op->getLoc()) << "the other declaration is here";
  return error;
}

LogicalResult Collector::addResources(const ReflectedShader &shader,
                                      BindingModel model, UsedResources &used) {
  bool isVulkan = model == BindingModel::Vulkan;
  ModuleOp module = isVulkan ? shader.vulkan : shader.d3d12;
  if (!module)
    return success();
  ResourceUses uses(module);
  llvm::StringMap<unsigned> namesakes;
  for (ResourceOp op : uses.getResources())
    ++namesakes[op.getDisplayName()];
  for (ResourceOp op : uses.getResources()) {
    if (op.getUnused())
      continue;
    std::string name = op.getDisplayName().str();
    if (name == "$Globals")
      name = nameGlobals(shader);
    std::string key = namesakes[name] > 1 ? "@" + op.getSymName().str() : name;
    auto [index, isNew] = indices.try_emplace(key, summary.resources.size());
    if (isNew)
      summary.resources.emplace_back().name = name;
    Stages stages;
    for (auto [number, entryPoint] :
         llvm::enumerate(module.getOps<EntryPointOp>())) {
      if (!uses.isNeededBy(entryPoint, op))
        continue;
      stages.insert(entryPoint.getStage());
      used[number].insert(index->second);
    }
    Resource &resource = summary.resources[index->second];
    resource.access |= uses.lookup(op).access;
    resource.isNonUniform |= uses.lookup(op).isNonUniform;
    resource.stages.insert(stages.begin(), stages.end());

    BoundResource &bound = isVulkan ? resource.vulkan : resource.d3d12;
    bound.stages.insert(stages.begin(), stages.end());
    if (isVulkan && op.getVulkanCounter())
      bound.counter = op.getVulkanCounterAttr();
    if (auto format = shader.imageFormats.find(op.getSymName());
        isVulkan && format != shader.imageFormats.end())
      bound.imageFormat = format->second;
    if (bound.op) {
      BoundResource again;
      again.op = op;
      size_t spare = maxEntries;
      if (isVulkan && (failed(layOut(again, shader.layout, spare)) ||
                       failed(checkSameForm(bound, again))))
        return failure();
      continue;
    }
    bound.op = op;
    bound.isFlattened = isVulkan && shader.flattenArrays && op.getRange() > 1;
    if (failed(layOut(bound, isVulkan ? shader.layout : LayoutOption::DXIL,
                      budget)))
      return failure();
  }
  return success();
}

static std::vector<SignatureElement>
describeSignature(const EntryPoint &entryPoint, const SymbolTable &symbols,
                  const DenseSet<Attribute> &accessed, bool isInput) {
  EntryPointOp op = entryPoint.op;
  std::vector<SignatureElement> elements;
  SmallVector<StageVariableOp> variables = getSignature(op, isInput, symbols);
  for (auto [variable, range] : llvm::zip_equal(
           variables, assignLocations(op.getStage(), isInput, variables))) {
    SignatureElement &element = elements.emplace_back();
    element.op = variable;
    element.isUsed = accessed.contains(variable.getSymNameAttr());
    if (range && entryPoint.shader->vulkan)
      element.location = range->start;
  }
  return elements;
}

LogicalResult Collector::add(const ReflectedShader &shader) {
  UsedResources used;
  if (failed(addResources(shader, BindingModel::D3D12, used)) ||
      failed(addResources(shader, BindingModel::Vulkan, used)))
    return failure();
  summary.hasVulkan |= bool(shader.vulkan);
  ModuleOp module = shader.vulkan ? shader.vulkan : shader.d3d12;
  if (!module || module.getOps<EntryPointOp>().empty())
    return success();
  if (RootSignature::appliesTo(shader.d3d12))
    d3d12Modules.push_back(shader.d3d12);

  SymbolTable symbols(module);
  DenseSet<Attribute> accessed;
  std::map<uint32_t, Type> constants;
  module.walk([&](Operation *op) {
    if (isa<InputLoadOp, InputLoadAtOp, InputEvaluateOp, OutputStoreOp,
            OutputStoreAtOp>(op))
      accessed.insert(
          op->getAttrOfType<FlatSymbolRefAttr>("variable").getAttr());
    else if (auto constant = dyn_cast<SpecConstantOp>(op))
      constants[constant.getId()] = constant.getType();
  });
  for (auto [number, op] : llvm::enumerate(module.getOps<EntryPointOp>())) {
    EntryPoint &entryPoint = summary.entryPoints.emplace_back();
    entryPoint.op = op;
    entryPoint.shader = &shader;
    entryPoint.inputs =
        describeSignature(entryPoint, symbols, accessed, /*isInput=*/true);
    entryPoint.outputs =
        describeSignature(entryPoint, symbols, accessed, /*isInput=*/false);
    for (size_t index : used[number])
      entryPoint.resources.push_back(summary.resources[index].name);
    entryPoint.specializationConstants = constants;
  }
  return success();
}

FailureOr<Summary> Collector::finish() {
  if (!d3d12Modules.empty()) {
    FailureOr<RootSignature> signature = RootSignature::get(d3d12Modules);
    if (failed(signature))
      return failure();
    llvm::raw_string_ostream text(summary.rootSignature);
    signature->print(text);
    for (Resource &resource : summary.resources)
      for (Stage stage : resource.d3d12.stages)
        if (auto place = signature->find(resource.d3d12.op, stage))
          resource.d3d12.places.emplace(stage, *place);
  }
  if (failed(addVulkanLayout(summary)))
    return failure();
  return std::move(summary);
}

LogicalResult mlir::hlslres::printReflection(ArrayRef<ReflectedShader> shaders,
                                             ReflectionFormat format,
                                             raw_ostream &os) {
  Collector collector;
  for (const ReflectedShader &shader : shaders)
    if (failed(collector.add(shader)))
      return failure();
  FailureOr<Summary> summary = collector.finish();
  if (failed(summary))
    return failure();
  (format == ReflectionFormat::JSON ? printJSON : printTable)(*summary, os);
  return success();
}
