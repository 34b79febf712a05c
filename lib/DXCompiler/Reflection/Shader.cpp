// `ID3D12ShaderReflection`.

#include "Reflection.h"
#include "Resources.h"
#include "Target/DXIL/Container/Parts.h"
#include "Target/DXIL/MetadataTags.h"

namespace mlir::hlslres::dxc {

using dxil::EntryTag;
using dxil::SemanticKind;

namespace {

class ShaderReflection final : public Object<ShaderReflection, IShader> {
public:
  llvm::Error read(StringRef part);

private:
  using Parameters = std::vector<ParameterDescription>;

  void readStage();
  void readCounts();
  void readElement(const Node &element, bool isInput, Parameters &parameters);
  static Status get(const Parameters &parameters, uint32_t index,
                    ParameterDescription *result) {
    return index < parameters.size() ? give(result, parameters[index])
                                     : Status::InvalidArgument;
  }
  const Node &getEntry() const { return program.metadata["dx.entryPoints"][0]; }
  const Node &getProperty(EntryTag tag) const {
    return getEntry()[4].findTag(tag);
  }

  Status describe(ShaderDescription *result) override {
    return give(result, description);
  }
  IBuffer *getBuffer(uint32_t index) override {
    return program.all.getBuffer(index);
  }
  IBuffer *findBuffer(const char *name) override {
    return program.all.findBuffer(name);
  }
  IVariable *findVariable(const char *name) override {
    return program.all.findVariable(name);
  }
  Status getBinding(uint32_t index, BindingDescription *binding) override {
    return program.all.getBinding(index, binding);
  }
  Status findBinding(const char *name, BindingDescription *binding) override {
    return program.all.findBinding(name, binding);
  }
  Status getInput(uint32_t index, ParameterDescription *result) override {
    return get(inputs, index, result);
  }
  Status getOutput(uint32_t index, ParameterDescription *result) override {
    return get(outputs, index, result);
  }
  Status getPatchConstant(uint32_t index,
                          ParameterDescription *result) override {
    return get(patchConstants, index, result);
  }
  uint32_t getGeometryInput() override {
    return getProperty(EntryTag::Geometry)[0].number;
  }
  Bool runsPerSample() override { return isPerSample; }
  Status getFeatureLevel(uint32_t *level) override {
    constexpr uint32_t level12 = 0xC000;
    return give(level, level12);
  }
  uint32_t getThreads(uint32_t *x, uint32_t *y, uint32_t *z) override;
  uint64_t getFeatures() override;

  ReflectedProgram program;
  ShaderDescription description = {};
  Parameters inputs, outputs, patchConstants;
  std::deque<std::string> semantics;
  bool isPerSample = false;
};

} // namespace

/// Direct3D's number for it. `domain` is DXIL's for the tessellator's.
static uint32_t getSystemValueNumber(SemanticKind kind, uint32_t domain) {
  using K = SemanticKind;
  enum : uint32_t { Isoline = 1, Triangle, Quad };
  if (kind == K::TessFactor)
    return domain == Quad ? 11 : domain == Triangle ? 13 : 15;
  if (kind == K::InsideTessFactor)
    return domain == Quad ? 12 : 14;
  constexpr auto innerCoverage = K(15);
  return kind == innerCoverage ? 70 : dxil::getContainerKind(kind);
}

void ShaderReflection::readElement(const Node &element, bool isInput,
                                   Parameters &parameters) {
  using T = dxil::ComponentType;
  using Mode = dxil::InterpolationMode;
  auto kind = SemanticKind(uint8_t(element[3].number));
  auto mode = Mode(uint8_t(element[5].number));
  isPerSample |=
      isInput && description.version >> 16 == 0 &&
      (kind == SemanticKind::SampleIndex || mode == Mode::LinearSample ||
       mode == Mode::LinearNoperspectiveSample);

  ParameterDescription own = {};
  StringRef name = element[1].text;
  own.semantic =
      semantics
          .emplace_back(kind == SemanticKind::Arbitrary ? name.str()
                                                        : name.upper())
          .c_str();
  own.systemValue = getSystemValueNumber(kind, description.domain);
  auto type = T(uint8_t(element[2].number));
  own.component = type == T::I1 || type == T::U16 || type == T::U32 ? 1
                  : type == T::I16 || type == T::I32                ? 2
                  : type == T::F16 || type == T::F32                ? 3
                                                                    : 0;
  own.precision = type == T::F16   ? 1
                  : type == T::I16 ? 4
                  : type == T::U16 ? 5
                                   : 0;
  own.row = element[8].number;
  unsigned column = own.row == UINT32_MAX ? 0 : element[9].number % 4;
  own.mask = ((1 << element[7].number % 8) - 1) << column;
  // For an output, the components that are never written.
  own.usage = element[10].findTag(dxil::ElementTag::UsedMask).number << column;
  if (!isInput)
    own.usage = ~own.usage & 0xF;
  own.stream = element[10].findTag(dxil::ElementTag::Stream).number;
  for (const Node *index : element[4].operands) {
    own.index = index->number;
    parameters.push_back(own);
    ++own.row;
  }
}

void ShaderReflection::readStage() {
  ShaderDescription &own = description;
  if (const Node &geometry = getProperty(EntryTag::Geometry); geometry.exists) {
    own.inputPrimitive = geometry[0].number;
    own.maxVertices = geometry[1].number;
    own.outputTopology = geometry[3].number;
    own.instances = geometry[4].number;
  } else if (const Node &hull = getProperty(EntryTag::Hull); hull.exists) {
    constexpr uint32_t patchOfOnePoint = 8;
    own.inputPrimitive = patchOfOnePoint + hull[1].number - 1;
    own.controlPoints = hull[2].number;
    own.domain = hull[3].number;
    own.partitioning = hull[4].number;
    own.tessellatorOutput = hull[5].number;
  } else if (const Node &domain = getProperty(EntryTag::Domain);
             domain.exists) {
    own.domain = domain[0].number;
    own.controlPoints = domain[1].number;
  }
}

void ShaderReflection::readCounts() {
  const Node &listed = program.metadata["dx.counters"][0];
  auto count = [&](StringRef prefix, StringRef suffix = "") {
    uint32_t sum = 0;
    for (size_t index = 0; index < listed.size(); index += 2)
      if (StringRef name = listed[index].text;
          name.starts_with(prefix) && name.ends_with(suffix))
        sum += listed[index + 1].number;
    return sum;
  };
  InstructionCounts &counts = description.counts;
  counts.all = count("insts");
  counts.arrayBytes = count("array_", "_bytes");
  counts.arrayAccesses = count("array_", "_ldst");
  counts.samples = count("tex_norm");
  counts.loads = count("tex_load");
  counts.comparisons = count("tex_cmp");
  counts.biases = count("tex_bias");
  counts.gradients = count("tex_grad");
  counts.floats = count("floats");
  counts.ints = count("ints");
  counts.uints = count("uints");
  counts.branches = count("branches");
  description.cuts = count("gs_cut");
  description.emits = count("gs_emit");
  description.barriers = count("barrier");
  description.atomics = count("atomic");
  description.stores = count("tex_store");
}

llvm::Error ShaderReflection::read(StringRef part) {
  if (llvm::Error error = program.read(part))
    return error;
  description.version = program.metadata.version;
  description.creator = program.metadata["llvm.ident"][0][0].text.c_str();
  description.buffers = program.all.buffers.size();
  description.bindings = program.all.resources.size();
  readStage();
  readCounts();
  const Node &signatures = getEntry()[2];
  for (const Node *element : signatures[0].operands)
    readElement(*element, /*isInput=*/true, inputs);
  for (const Node *element : signatures[1].operands)
    readElement(*element, /*isInput=*/false, outputs);
  for (const Node *element : signatures[2].operands)
    readElement(*element, getProperty(EntryTag::Domain).exists, patchConstants);
  description.inputs = inputs.size();
  description.outputs = outputs.size();
  description.patchConstants = patchConstants.size();
  return llvm::Error::success();
}

uint32_t ShaderReflection::getThreads(uint32_t *x, uint32_t *y, uint32_t *z) {
  const Node *threads = &getProperty(EntryTag::Threads);
  for (EntryTag tag : {EntryTag::Mesh, EntryTag::Amplification})
    if (getProperty(tag).exists)
      threads = &getProperty(tag)[0];
  uint32_t product = 1;
  for (auto [index, place] : llvm::enumerate(std::array{x, y, z})) {
    give(place, (*threads)[index].number);
    product *= (*threads)[index].number;
  }
  return product;
}

uint64_t ShaderReflection::getFeatures() {
  auto flags = dxil::ShaderFlags(getProperty(EntryTag::Flags).number);
  return (dxil::getFeatures(flags) & ~needsEarlyDepth) |
         (bitEnumContainsAny(flags, dxil::ShaderFlags::ForceEarlyDepthStencil)
              ? needsEarlyDepth
              : 0);
}

Status reflectShader(StringRef program, const Guid &wanted, void **reflection) {
  Ref shader(new ShaderReflection);
  return llvm::errorToBool(shader->read(program))
             ? Status::InvalidArgument
             : shader->queryInterface(wanted, reflection);
}

} // namespace mlir::hlslres::dxc
