// Reads the `!dx.*` metadata.

#include "Shader.h"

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

static Range readRange(const Tuple &record, ResourceClass resourceClass) {
  Range range;
  range.resourceClass = resourceClass;
  range.id = record.getInteger(0);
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
         mode == Linear || mode == LinearCentroid || mode == LinearSample});
  }
  return elements;
}

Function &runner::readMetadata(Module &module, Shader &shader) {
  auto getNamed = [&](StringRef name) {
    NamedMDNode *named = module.getNamedMetadata(name);
    bool isSingle = named && named->getNumOperands() == 1;
    return Tuple(shader, isSingle ? named->getOperand(0) : nullptr);
  };
  shader.stage = getNamed("dx.shaderModel").getString(0);

  Tuple entry = getNamed("dx.entryPoints");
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
  return entry.getConstant<Function>(0);
}
