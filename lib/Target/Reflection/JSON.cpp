// Prints a summary as docs/reflection.schema.json describes it.

#include "Summary.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::reflection;

/// Fields may be added within a version; none may change or go.
static constexpr int formatVersion = 1;

namespace {

class Printer {
public:
  explicit Printer(raw_ostream &os) : json(os, /*IndentSize=*/2) {}

  void print(const Summary &summary);

private:
  static std::string toUTF8(StringRef text) {
    return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
  }
  void printText(StringRef key, StringRef text) {
    json.attribute(key, toUTF8(text));
  }
  template <typename Range>
  void printTexts(StringRef key, const Range &texts) {
    json.attributeArray(key, [&] {
      for (StringRef text : texts)
        json.value(toUTF8(text));
    });
  }
  /// An array with one object for each element of `range`.
  template <typename Range, typename PrintFields>
  void printObjects(StringRef key, const Range &range, PrintFields fields) {
    json.attributeArray(key, [&] {
      for (const auto &element : range)
        json.object([&] { fields(element); });
    });
  }
  void printStages(const Stages &stages) {
    printTexts("stages", llvm::map_range(stages, stringifyStage));
  }

  void printSource(Location loc);
  void printSignature(StringRef key, ArrayRef<SignatureElement> elements);
  void printD3D12Needs(const ReflectedShader &shader);
  void printVulkanNeeds(const EntryPoint &entryPoint);
  void printState(StageStateAttr state);
  void printEntryPoint(const EntryPoint &entryPoint);
  void printMembers(ArrayRef<MemberLayout> &rest, unsigned depth);
  void printContents(const BoundResource &resource);
  void printRootPlace(RootSignature::Place place);
  void printRegister(const BoundResource &resource);
  void printBinding(const BoundResource &resource);
  void printResource(const Resource &resource);
  void printVulkanLayout(const Summary &summary);

  llvm::json::OStream json;
};

} // namespace

void Printer::printSource(Location loc) {
  auto place = loc->findInstanceOf<FileLineColLoc>();
  if (!place)
    return;
  json.attributeObject("source", [&] {
    printText("file", place.getFilename());
    json.attribute("line", place.getLine());
  });
}

void Printer::printSignature(StringRef key,
                             ArrayRef<SignatureElement> elements) {
  printObjects(key, elements, [&](SignatureElement element) {
    StageVariableOp op = element.op;
    printText("semantic", op.getSemanticName());
    json.attribute("semanticIndex", op.getSemanticIndex());
    if (op.getIndices())
      json.attribute("rowIndices", llvm::json::Array(*op.getIndices()));
    printText("type", getTypeName(op.getType(), op.getScalarFlags()));
    if (op.getRate())
      printText("rate", stringifyEnum(*op.getRate()));
    if (op.getStream())
      json.attribute("stream", *op.getStream());
    json.attribute("used", element.isUsed);
    if (element.location)
      json.attribute("location", *element.location);
  });
}

void Printer::printD3D12Needs(const ReflectedShader &shader) {
  printText("shaderModel",
            ProfileAttr::lookup(shader.d3d12).getShaderModel().getAsString());
  printTexts("shaderFlags", shader.shaderFlagNames);
  printText("shaderFlagsMask",
            "0x" + llvm::utohexstr(shader.shaderFlags, /*LowerCase=*/true));
}

void Printer::printVulkanNeeds(const EntryPoint &entryPoint) {
  const ReflectedShader &shader = *entryPoint.shader;
  printText("apiVersion",
            llvm::VersionTuple(
                1, *ProfileAttr::lookup(shader.vulkan).getVulkan().getMinor())
                .getAsString());
  printObjects("capabilities", shader.capabilities, [&](auto &capability) {
    printText("name", capability.name);
    if (capability.vulkanFeature.empty())
      json.attribute("feature", nullptr);
    else
      printText("feature", capability.vulkanFeature);
    printSource(capability.location);
  });
  std::set<StringRef> features;
  for (const auto *uses : {&shader.capabilities, &shader.otherFeatures})
    for (const ReflectedShader::Capability &use : *uses)
      features.insert(use.vulkanFeature);
  features.erase("");
  printTexts("features", features);
  printTexts("extensions", shader.extensions);
  if (!shader.matrixProducts.empty())
    printObjects("matrixProducts", shader.matrixProducts, [&](auto &product) {
      json.attribute("m", product.m);
      json.attribute("n", product.n);
      json.attribute("k", product.k);
      printText("aType", product.aType);
      printText("bType", product.bType);
      printText("resultType", product.resultType);
    });
  printObjects("specializationConstants", entryPoint.specializationConstants,
               [&](auto &constant) {
                 json.attribute("id", constant.first);
                 printText("type", getTypeName(constant.second));
               });
}

void Printer::printState(StageStateAttr state) {
  for (auto [key, primitive] : {std::pair("inputPrimitive", state.getInput()),
                                {"outputPrimitive", state.getOutput()}})
    if (primitive != Primitive::None)
      printText(key, stringifyEnum(primitive));
  for (auto [key, count] :
       {std::pair("inputVertices", state.getNumInputVertices()),
        {"outputVertices", state.getOutputVertices()},
        {"outputPrimitives", state.getOutputPrimitives()},
        {"instances", state.getInstances()}})
    if (count != 0)
      json.attribute(key, count);
  if (state.getPartitioning() != Partitioning::None)
    printText("partitioning", stringifyEnum(state.getPartitioning()));
  for (auto [key, type] : {std::pair("payload", state.getPayload()),
                           {"hitAttributes", state.getHitAttributes()}})
    if (type)
      json.attributeObject(key, [&, type = type] {
        printText("type", getTypeName(type));
        json.attribute("size",
                       Layout(LayoutRules::Natural).getArrayStride(type));
      });
}

void Printer::printEntryPoint(const EntryPoint &entryPoint) {
  EntryPointOp op = entryPoint.op;
  printText("name", op.getFunction());
  printText("stage", stringifyStage(op.getStage()));
  printSource(op.getLoc());
  if (std::optional<ArrayRef<int32_t>> threads = op.getThreads())
    json.attribute("threadGroupSize", llvm::json::Array(*threads));
  printState(op.getStateOrEmpty());
  printSignature("inputs", entryPoint.inputs);
  printSignature("outputs", entryPoint.outputs);
  printTexts("resources", entryPoint.resources);
  if (entryPoint.shader->d3d12)
    json.attributeObject("d3d12", [&] { printD3D12Needs(*entryPoint.shader); });
  if (entryPoint.shader->vulkan)
    json.attributeObject("vulkan", [&] { printVulkanNeeds(entryPoint); });
}

/// Takes the members at `depth`, and theirs, from `rest`. `layOut` has limited
/// the depth.
void Printer::printMembers(ArrayRef<MemberLayout> &rest, unsigned depth) {
  auto hasNext = [&] { return !rest.empty() && rest.front().depth == depth; };
  if (!hasNext())
    return;
  json.attributeArray("members", [&] {
    while (hasNext()) {
      const MemberLayout &member = rest.consume_front();
      json.object([&] {
        printText("name", member.name);
        printText("type", getTypeName(member.type, member.scalar));
        json.attribute("offset", member.offset);
        json.attribute("size", member.size);
        if (member.arrayStride)
          json.attribute("arrayStride", member.arrayStride);
        if (member.matrixStride)
          json.attribute("matrixStride", member.matrixStride);
        printMembers(rest, depth + 1);
      });
    }
  });
}

void Printer::printContents(const BoundResource &resource) {
  ResourceType type = ResourceOp(resource.op).getType();
  if (isa<ConstantBufferType>(type))
    json.attribute("size", resource.bytes);
  else if (isa<StructuredBufferType>(type))
    json.attribute("stride", resource.bytes);
  ArrayRef<MemberLayout> members = resource.members;
  printMembers(members, 0);
}

void Printer::printRootPlace(RootSignature::Place place) {
  using Place = RootSignature::Place;
  json.attribute(place.kind == Place::StaticSampler ? "staticSampler"
                                                    : "rootParameter",
                 place.index);
  if (place.kind == Place::Table)
    json.attribute("tableOffset", place.offset);
}

void Printer::printRegister(const BoundResource &resource) {
  ResourceOp op = resource.op;
  printText("class", stringifyResourceClass(op.getType().getResourceClass()));
  if (BindingAttr binding = op.getD3d12Attr()) {
    json.attribute("register", *binding.getNumber());
    json.attribute("space", *binding.getSpace());
  }
  auto places = llvm::make_second_range(resource.places);
  if (!llvm::all_equal(llvm::map_range(places, [](RootSignature::Place place) {
        return std::tuple(place.kind, place.index, place.offset);
      })))
    printObjects("perStage", resource.places, [&](auto &entry) {
      printText("stage", stringifyStage(entry.first));
      printRootPlace(entry.second);
    });
  else if (!places.empty())
    printRootPlace(*places.begin());
  printContents(resource);
}

void Printer::printBinding(const BoundResource &resource) {
  ResourceOp op = resource.op;
  auto printPlace = [&](BindingAttr binding) {
    json.attribute("set", *binding.getSpace());
    json.attribute("binding", *binding.getNumber());
    printText("descriptorType", getDescriptorType(op.getType()));
  };
  if (BindingAttr binding = op.getVulkanAttr())
    printPlace(binding);
  if (op.getAttachment())
    json.attribute("inputAttachmentIndex", *op.getAttachment());
  if (!resource.imageFormat.empty())
    printText("format", resource.imageFormat);
  if (resource.isFlattened)
    json.attribute("flattened", true);
  if (resource.counter)
    json.attributeObject("counter", [&] { printPlace(resource.counter); });
  printContents(resource);
}

void Printer::printResource(const Resource &resource) {
  ResourceOp op = resource.getOp();
  printText("name", resource.getName());
  printText("kind", getKindName(op));
  if (op.getType().getElementType())
    printText("elementType", getElementTypeName(op));
  json.attribute("count", op.getRange());
  printText("access", getAccessName(resource.access));
  json.attribute("atomic", bitEnumContainsAny(resource.access, Access::Atomic));
  json.attribute("counter", !getCounterUseName(resource.access).empty());
  json.attribute("nonUniform", resource.isNonUniform);
  if (op.isHeap())
    json.attribute("heap", true);
  printStages(resource.stages);
  printSource(op.getLoc());
  if (resource.d3d12.op)
    json.attributeObject("d3d12", [&] { printRegister(resource.d3d12); });
  if (resource.vulkan.op)
    json.attributeObject("vulkan", [&] { printBinding(resource.vulkan); });
}

void Printer::printVulkanLayout(const Summary &summary) {
  printObjects("setLayouts", summary.setLayouts, [&](auto &set) {
    json.attribute("set", set.first);
    printObjects("bindings", set.second, [&](auto &entry) {
      const SetBinding &binding = entry.second;
      json.attribute("binding", entry.first);
      printText("descriptorType", binding.descriptorType);
      json.attribute("descriptorCount", binding.count);
      printStages(binding.stages);
      printTexts("resources", binding.resources);
    });
  });
  printObjects("pushConstantRanges", summary.pushConstantRanges,
               [&](auto &range) {
                 printStages(range.second);
                 json.attribute("offset", 0);
                 json.attribute("size", range.first);
               });
}

void Printer::print(const Summary &summary) {
  json.object([&] {
    json.attribute("version", formatVersion);
    printObjects("entryPoints", summary.entryPoints,
                 [&](auto &entryPoint) { printEntryPoint(entryPoint); });
    printObjects("resources", summary.resources,
                 [&](auto &resource) { printResource(resource); });
    if (!summary.rootSignature.empty())
      json.attributeObject(
          "d3d12", [&] { printText("rootSignature", summary.rootSignature); });
    if (summary.hasVulkan)
      json.attributeObject("vulkan", [&] { printVulkanLayout(summary); });
  });
}

void reflection::printJSON(const Summary &summary, raw_ostream &os) {
  Printer(os).print(summary);
  os << '\n';
}
