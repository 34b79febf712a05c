// Reads the `!dx.*` metadata.

#include "Runtime/DXIL/Shader.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace runner;
using dxil::ResourceClass;
using dxil::ResourceKind;

namespace {

/// A metadata tuple. A null one is empty.
class Tuple {
public:
  Tuple(const Shader &shader, const MDNode *node)
      : shader(shader), node(node) {}

  unsigned size() const { return node ? node->getNumOperands() : 0; }

  Tuple getTuple(unsigned index) const {
    return {shader, dyn_cast_or_null<MDNode>(get(index))};
  }
  std::string getString(unsigned index) const {
    return require(dyn_cast_or_null<MDString>(get(index))).getString().str();
  }
  template <typename T>
  T &getConstant(unsigned index) const {
    return require(mdconst::dyn_extract_or_null<T>(get(index)));
  }
  template <typename T>
  T *findConstant(unsigned index) const {
    return mdconst::dyn_extract_or_null<T>(get(index));
  }
  uint32_t getInteger(unsigned index) const {
    return getConstant<ConstantInt>(index).getZExtValue();
  }

  /// In a list of tags and values, the index of the value after `tag`.
  std::optional<unsigned> findTagged(unsigned tag) const {
    for (unsigned index = 0; index < size(); index += 2)
      if (getInteger(index) == tag)
        return index + 1;
    return std::nullopt;
  }

private:
  Metadata *get(unsigned index) const {
    return index < size() ? node->getOperand(index).get() : nullptr;
  }
  template <typename T>
  T &require(T *value) const {
    if (!value)
      shader.fail("malformed metadata");
    return *value;
  }

  const Shader &shader;
  const MDNode *node;
};

} // namespace

Scalar runner::getComponentType(uint64_t number) {
  enum { I16 = 2, U16, I32, U32, I64, U64, F16, F32, F64 };
  if (number >= I16 && number <= U64)
    return {number % 2 ? Scalar::Unsigned : Scalar::Signed, 8u << number / 2};
  if (number >= F16 && number <= F64)
    return {Scalar::Float, 16u << (number - F16)};
  // A `bool` comes before these, and normalized floats after them.
  return {number < I16 ? Scalar::Unsigned : Scalar::Float, 32};
}

static Range readRange(const Tuple &record, ResourceClass resourceClass) {
  Range range;
  range.resourceClass = resourceClass;
  range.id = record.getInteger(0);
  range.symbol = record.findConstant<GlobalVariable>(1);
  range.name = record.getString(2);
  range.space = record.getInteger(3);
  range.first = record.getInteger(4);
  range.count = record.getInteger(5);
  // DXC keeps the names in another part of the container.
  if (range.name.empty())
    range.name = "range " + std::to_string(range.id);
  if (resourceClass == ResourceClass::Sampler) {
    range.kind = ResourceKind::Sampler;
  } else if (resourceClass == ResourceClass::CBuffer) {
    range.kind = ResourceKind::CBuffer;
    range.bytes = record.getInteger(6);
  } else {
    constexpr unsigned strideTag = 1;
    bool isUAV = resourceClass == ResourceClass::UAV;
    range.kind = getViewKind(record.getInteger(6));
    range.hasCounter = isUAV && record.getInteger(8);
    Tuple tags = record.getTuple(isUAV ? 10 : 8);
    if (std::optional<unsigned> stride = tags.findTagged(strideTag))
      range.bytes = tags.getInteger(*stride);
  }
  return range;
}

static std::vector<Element> readSignature(const Tuple &list) {
  enum { Constant = 1, Linear = 2, LinearCentroid = 3, LinearSample = 6 };
  std::vector<Element> elements;
  for (unsigned index = 0; index < list.size(); ++index) {
    Tuple record = list.getTuple(index);
    uint32_t mode = record.getInteger(5);
    elements.push_back(
        {record.getString(1), Element::Semantic(record.getInteger(3)),
         record.getTuple(4).getInteger(0), record.getInteger(6),
         record.getInteger(7), record.getInteger(8), record.getInteger(9),
         mode == Constant,
         mode == Linear || mode == LinearCentroid || mode == LinearSample,
         getComponentType(record.getInteger(2))});
    Element &added = elements.back();
    constexpr unsigned streamTag = 0, rowsInStream = 32, streams = 4;
    Tuple tags = record.getTuple(10);
    if (std::optional<unsigned> stream = tags.findTagged(streamTag))
      added.stream = tags.getInteger(*stream);
    // Each stream, and each element that is not packed, gets rows of its own.
    if (added.firstRow == UINT32_MAX) {
      added.firstRow = rowsInStream * (streams + index);
      added.firstColumn = 0;
    } else {
      added.firstRow += rowsInStream * added.stream;
    }
  }
  return elements;
}

static void readPrimitiveProperties(const Tuple &properties, Shader &shader) {
  using Own = PrimitiveProperties;
  enum { GeometryTag = 1, DomainTag, HullTag, MeshTag = 9, AmplificationTag };
  Own &own = shader.primitives;
  auto find = [&](unsigned tag) -> std::optional<Tuple> {
    if (std::optional<unsigned> at = properties.findTagged(tag))
      return properties.getTuple(*at);
    return std::nullopt;
  };
  auto readThreads = [&](const Tuple &state) {
    for (auto [axis, count] : enumerate(shader.threads))
      count = state.getTuple(0).getInteger(axis);
  };
  if (std::optional<Tuple> state = find(GeometryTag)) {
    enum { LineAdjacency = 6, TriangleAdjacency = 7 };
    uint32_t input = state->getInteger(0);
    own.inputVertices = input == LineAdjacency       ? 4
                        : input == TriangleAdjacency ? 6
                        : input > TriangleAdjacency  ? input - TriangleAdjacency
                                                     : input;
    own.outputVertices = state->getInteger(1);
    // A list of points is 1, a strip of lines 3, and one of triangles 5.
    own.primitiveSize = (state->getInteger(3) + 1) / 2;
    own.instances = state->getInteger(4);
  }
  if (std::optional<Tuple> state = find(DomainTag)) {
    own.domain = Own::Domain(state->getInteger(0));
    own.inputVertices = state->getInteger(1);
  }
  if (std::optional<Tuple> state = find(HullTag)) {
    shader.routines["patch"] = {&state->getConstant<Function>(0)};
    own.inputVertices = state->getInteger(1);
    own.outputVertices = state->getInteger(2);
    own.domain = Own::Domain(state->getInteger(3));
    own.partitioning = Own::Partitioning(state->getInteger(4));
    own.output = Own::Output(state->getInteger(5));
    own.maxFactor =
        state->getConstant<ConstantFP>(6).getValue().convertToFloat();
  }
  if (std::optional<Tuple> state = find(MeshTag)) {
    readThreads(*state);
    own.outputVertices = state->getInteger(1);
    own.outputPrimitives = state->getInteger(2);
    own.primitiveSize = state->getInteger(3) + 1;
  }
  if (std::optional<Tuple> state = find(AmplificationTag))
    readThreads(*state);
}

static void addRayShader(const Tuple &entry, Shader &shader) {
  constexpr unsigned stageTag = 8;
  Tuple properties = entry.getTuple(4);
  std::optional<unsigned> at = properties.findTagged(stageTag);
  auto stage = RayStage(at ? properties.getInteger(*at) : 0);
  if (stage < RayStage::Generation || stage > RayStage::Callable)
    return;
  Function &function = entry.getConstant<Function>(0);
  StringRef name = function.getName().ltrim("\1?").split('@').first;
  shader.routines[name.str()] = {&function, stage};
}

void runner::readMetadata(Module &module, Shader &shader) {
  auto getNamed = [&](StringRef name) {
    NamedMDNode *named = module.getNamedMetadata(name);
    return Tuple(shader, named && named->getNumOperands() ? named->getOperand(0)
                                                          : nullptr);
  };
  shader.stage = getNamed("dx.shaderModel").getString(0);

  // A library's first entry is for the whole of it.
  Tuple entry = getNamed("dx.entryPoints");
  if (shader.stage != "lib" || !entry.size())
    shader.routines["main"] = {&entry.getConstant<Function>(0)};
  else
    for (MDNode *node : module.getNamedMetadata("dx.entryPoints")->operands())
      addRayShader({shader, node}, shader);
  shader.shared = readSignature(entry.getTuple(2).getTuple(2));
  shader.inputs = readSignature(entry.getTuple(2).getTuple(0));
  shader.outputs = readSignature(entry.getTuple(2).getTuple(1));

  Tuple classes = entry.getTuple(3);
  for (unsigned number = 0; number < classes.size(); ++number) {
    Tuple list = classes.getTuple(number);
    for (unsigned index = 0; index < list.size(); ++index)
      shader.ranges.push_back(
          readRange(list.getTuple(index), ResourceClass(number)));
  }

  Tuple properties = entry.getTuple(4);
  auto readNumbers = [&](unsigned tag, std::array<uint32_t, 3> &numbers) {
    if (std::optional<unsigned> at = properties.findTagged(tag)) {
      Tuple list = properties.getTuple(*at);
      for (unsigned index = 0; index < list.size() && index < 3; ++index)
        numbers[index] = list.getInteger(index);
    }
  };
  enum {
    FlagsTag = 0,
    ThreadsTag = 4,
    WaveSizeTag = 11,
    WaveSizeRangeTag = 23
  };
  if (std::optional<unsigned> at = properties.findTagged(FlagsTag)) {
    enum { LowPrecision = 1 << 5, NativeLowPrecision = 1 << 23 };
    shader.hasMinimumPrecision =
        (properties.getInteger(*at) & (LowPrecision | NativeLowPrecision)) ==
        LowPrecision;
  }
  readNumbers(ThreadsTag, shader.threads);
  readNumbers(WaveSizeTag, shader.waveSizes);
  readNumbers(WaveSizeRangeTag, shader.waveSizes);
  readPrimitiveProperties(properties, shader);
}
