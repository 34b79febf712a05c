// Checks that the outputs of one linked stage fit the inputs of the next.

#include "StageLinks.h"

#include "Analysis/StageLocations.h"
#include "HLSLRes/Dialect/DXIL/Ops.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/ScopedPrinter.h"

#include <map>

using namespace mlir;
using namespace mlir::hlslres;
using Row = StageInterface::Row;

static bool isMarkedPerPrimitive(StageVariableOp variable) {
  constexpr int32_t perPrimitive = 5271;
  auto written =
      variable->getAttrOfType<ArrayAttr>(HLSLResDialect::decorationsAttrName);
  return written &&
         llvm::is_contained(written, DenseI32ArrayAttr::get(
                                         variable.getContext(), perPrimitive));
}

static bool needsOutput(StageVariableOp variable, Stage stage) {
  std::optional<SignaturePoint> point =
      getSignaturePoint(stage, true, variable.getRate());
  Semantic semantic = variable.getSemantic();
  SemanticRole role =
      point ? getSemanticInfo(semantic).getRole(*point) : SemanticRole::Refused;
  return role == SemanticRole::User || role == SemanticRole::Distance ||
         role == SemanticRole::TessFactor || semantic == Semantic::Position;
}

std::optional<StageInterface> StageInterface::read(ModuleOp module,
                                                   BindingModel model) {
  auto entries = module.getOps<EntryPointOp>();
  if (!llvm::hasSingleElement(entries) ||
      ProfileAttr::lookup(module).has(ProfileFlags::Library))
    return std::nullopt;
  EntryPointOp entry = *entries.begin();
  Stage stage = entry.getStage();
  if (stage == Stage::Compute || stage > Stage::Mesh)
    return std::nullopt;
  // Vulkan has no variable for an input that is not read.
  DenseSet<StringAttr> read;
  module.walk([&](Operation *op) {
    if (isa<InputLoadOp, InputLoadAtOp, InputEvaluateOp>(op))
      read.insert(op->getAttrOfType<FlatSymbolRefAttr>("variable").getAttr());
  });
  bool isVulkan = model == BindingModel::Vulkan;
  StageInterface result{entry.getLoc(),
                        entry.getFunction().str(),
                        model,
                        stage,
                        entry.getStateOrEmpty(),
                        {},
                        {}};
  SymbolTable symbols(module);
  for (bool isInput : {true, false}) {
    SmallVector<StageVariableOp> variables =
        getSignature(entry, isInput, symbols);
    for (auto [variable, range] : llvm::zip_equal(
             variables, assignLocations(stage, isInput, variables))) {
      // Only the first stream is rasterized.
      for (uint32_t row = 0;
           row < variable.getNumRows() && !variable.getStream().value_or(0);
           ++row)
        (isInput ? result.inputs : result.outputs)
            .push_back(
                {variable.getLoc(),
                 variable.getSemanticName().upper() +
                     std::to_string(variable.getRowIndex(row)),
                 (variable.getIsSigned() ? "s" : "") +
                     llvm::to_string(
                         getElementTypeOrSelf(variable.getRowType())),
                 std::max(getNumParts(variable.getRowType()), 1U),
                 isInput ? stage == Stage::Domain && !variable.getRate()
                         : variable.getRate() == Rate::Patch,
                 variable.getRate() == Rate::Primitive ||
                     isMarkedPerPrimitive(variable),
                 isInput && needsOutput(variable, stage) &&
                     (!isVulkan || read.contains(variable.getSymNameAttr())),
                 isVulkan && range
                     ? "location " + std::to_string(range->start +
                                                    row * range->count /
                                                        variable.getNumRows())
                     : ""});
    }
  }
  return result;
}

void StageInterface::addRegisters(ModuleOp lowered) {
  using Kind = dxil::SignatureKind;
  for (auto entry : lowered.getOps<dxil::EntryPointOp>()) {
    for (Kind kind : {Kind::Input, Kind::Output, Kind::Patch}) {
      bool isInput = isInputSignature(kind, entry.getStage());
      for (dxil::SignatureElementAttr element : entry.getSignature(kind)) {
        for (unsigned row = 0;
             row < element.getRows() && element.getStartRow() >= 0 &&
             !element.getStream();
             ++row) {
          std::string semantic = element.getName().getValue().upper() +
                                 std::to_string(element.getRowIndex(row));
          for (Row &own : isInput ? inputs : outputs)
            if (own.semantic == semantic &&
                own.isOfPatch == (kind == Kind::Patch))
              own.place = "register " +
                          std::to_string(element.getStartRow() + row) + "." +
                          "xyzw"[element.getStartColumn()];
        }
      }
    }
  }
}

namespace {
struct Misfit {
  Location source;
  std::string text;
};
} // namespace

static std::string describe(const Row &row) {
  return row.scalar + (row.lanes > 1 ? " x " + std::to_string(row.lanes) : "");
}

/// Completes "the input ..."; empty if `producer` serves it.
static std::string findFault(const Row &input, const StageInterface &producer) {
  bool isVulkan = producer.model == BindingModel::Vulkan;
  auto find = [&](auto matches) -> const Row * {
    auto found = llvm::find_if(producer.outputs, [&](const Row &output) {
      return output.isOfPatch == input.isOfPatch && matches(output);
    });
    return found == producer.outputs.end() ? nullptr : &*found;
  };
  std::string other = "'" + producer.name + "'";
  const Row *output =
      find([&](const Row &row) { return row.semantic == input.semantic; });
  // Vulkan goes by the location alone, so there the names may differ.
  if (!output && isVulkan && !input.place.empty())
    output = find([&](const Row &row) { return row.place == input.place; });
  if (!output)
    return "is no output of " + other;
  if (output->scalar != input.scalar || output->lanes < input.lanes)
    return "is " + describe(input) + ", but " + other + " gives " +
           describe(*output);
  // Direct3D finds a mesh's outputs by their semantics.
  if (output->place != input.place &&
      (isVulkan || producer.stage != Stage::Mesh))
    return "is at " + input.place + ", but " + other + " gives it at " +
           output->place;
  if (isVulkan && !input.place.empty() &&
      output->isOfPrimitive != input.isOfPrimitive)
    return "needs [[vk::ext_decorate(5271)]] exactly if " + other +
           " gives it for each primitive";
  return "";
}

static std::optional<Misfit> findMisfit(const StageInterface &producer,
                                        const StageInterface &consumer) {
  StageStateAttr given = producer.state, taken = consumer.state;
  if (producer.stage == Stage::Hull &&
      (given.getInput() != taken.getInput() ||
       (taken.getInputVertices() &&
        taken.getInputVertices() != given.getOutputVertices())))
    return Misfit{
        consumer.source,
        "'" + consumer.name +
            "' has another domain or number of control points than '" +
            producer.name + "' gives"};
  for (const Row &input : consumer.inputs)
    if (std::string fault = input.isNeeded ? findFault(input, producer) : "";
        !fault.empty())
      return Misfit{input.source, "the input " + input.semantic + " of '" +
                                      consumer.name + "' " + fault};
  return std::nullopt;
}

/// The stages that can come directly before one, the nearest first.
static SmallVector<Stage, 4> getEarlierStages(Stage stage) {
  switch (stage) {
  case Stage::Hull:
    return {Stage::Vertex};
  case Stage::Domain:
    return {Stage::Hull};
  case Stage::Geometry:
    return {Stage::Domain, Stage::Vertex};
  case Stage::Pixel:
    return {Stage::Geometry, Stage::Domain, Stage::Vertex, Stage::Mesh};
  default:
    return {};
  }
}

static LogicalResult checkTarget(ArrayRef<const StageInterface *> shaders) {
  std::map<Stage, SmallVector<const StageInterface *>> byStage;
  for (const StageInterface *shader : shaders)
    byStage[shader->stage].push_back(shader);
  bool isPipeline =
      byStage.size() == shaders.size() &&
      !(byStage.count(Stage::Mesh) && byStage.count(Stage::Vertex));
  bool fits = true;
  for (const StageInterface *consumer : shaders) {
    SmallVector<const StageInterface *> producers;
    for (Stage stage : getEarlierStages(consumer->stage))
      if (byStage.count(stage) && (!isPipeline || producers.empty()))
        llvm::append_range(producers, byStage[stage]);
    if (llvm::any_of(producers,
                     [&](const StageInterface *producer) {
                       return !findMisfit(*producer, *consumer);
                     }) ||
        producers.empty())
      continue;
    Misfit misfit = *findMisfit(*producers.front(), *consumer);
    (isPipeline ? emitError(misfit.source) : emitWarning(misfit.source))
        << (consumer->model == BindingModel::Vulkan ? "on Vulkan, "
                                                    : "in Direct3D, ")
        << misfit.text
        << (isPipeline ? "" : ", and no other linked shader fits")
        << " [-Wstage-mismatch]";
    fits &= !isPipeline;
  }
  return success(fits);
}

LogicalResult
hlslres::checkStageLinks(ArrayRef<const StageInterface *> shaders) {
  for (BindingModel model : {BindingModel::D3D12, BindingModel::Vulkan})
    if (failed(checkTarget(
            llvm::filter_to_vector(shaders, [&](const StageInterface *shader) {
              return shader->model == model;
            }))))
      return failure();
  return success();
}
