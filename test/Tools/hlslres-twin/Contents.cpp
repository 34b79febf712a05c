#include "Contents.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace twin;

static void fillNumbers(std::string &data, Scalar type, Key key, Seed seed) {
  for (size_t at = 0; at < data.size(); at += type.getBytes())
    type.store(&data[at], seed.getValue(key + at, type));
}

static void fillLeaves(Resource &resource, const Declaration &declaration,
                       Seed seed) {
  // Layouts differ in their strides, but must have as many elements.
  size_t leaves = declaration.leaves.size();
  uint32_t count = declaration.isSingle ? 1 : leaves > 64 ? 64 : 512;
  resource.data.resize(declaration.isSingle
                           ? alignTo(std::max(declaration.stride, 1u), 16)
                           : count * std::max(declaration.stride, 4u));
  for (const Leaf &leaf : declaration.leaves) {
    // Push constants may be a member of `$Globals` for Direct3D.
    std::string path = declaration.identity == "$Globals"
                           ? leaf.path
                           : declaration.identity + "." + leaf.path;
    Key start = Key() + path + resource.element;
    for (uint32_t index : seq(count)) {
      Key key = start + index;
      uint64_t bits = (key + seed.number).getBits();
      leaf.type.store(&resource.data[index * declaration.stride + leaf.offset],
                      leaf.range == Leaf::BitFields ? bits
                      : leaf.range == Leaf::Bool
                          ? bits & 1
                          : seed.getValue(key, leaf.type));
    }
  }
}

/// No two extents are equal, so that a swap shows.
static void shapeTexture(Resource &texture) {
  using Size = std::array<uint32_t, 3>;
  const Shape &shape = texture.shape;
  texture.size = shape.isCube            ? Size{8, 8, 1}
                 : shape.dimensions == 1 ? Size{64, 1, 1}
                 : shape.dimensions == 2 ? Size{32, 16, 1}
                                         : Size{16, 8, 4};
  texture.layers =
      shape.isCube ? (shape.isArray ? 12 : 6) : (shape.isArray ? 3 : 1);
  texture.samples = shape.isMultisampled ? 4 : 1;
  texture.mips = shape.isMultisampled || texture.isWritable ? 1 : 4;
  texture.data.resize(texture.getLevelOffset(texture.mips));
}

static SamplerState makeSampler(Key key, bool compares) {
  SamplerState state;
  // Levels are not blended, since a driver only estimates their weights.
  state.minFilter = state.magFilter =
      key.choose(4) ? SamplerState::Linear : SamplerState::Nearest;
  state.address.fill((key + 1).choose(4) ? SamplerState::Repeat
                                         : SamplerState::Clamp);
  if (compares)
    state.comparison = SamplerState::Less;
  return state;
}

/// Large triangles around the origin, so that many rays meet one.
static std::vector<Instance> makeScene(Key key) {
  std::vector<Instance> instances(2);
  for (auto [number, instance] : enumerate(instances)) {
    Geometry geometry{"", /*isProcedural=*/false, /*isOpaque=*/number == 0};
    for (unsigned index : seq(4 * 9))
      geometry.coordinates.push_back((key + number + index).getReal(-6, 6));
    instance.geometries = {geometry};
    instance.id = number + 1;
  }
  return instances;
}

Resource Contents::make(const Declaration &declaration,
                        uint32_t element) const {
  Resource resource = declaration.prototype;
  resource.element = element;
  Key key = Key() + declaration.identity + element;
  if (declaration.stride || declaration.isSingle ||
      resource.kind == Kind::StructuredBuffer) {
    fillLeaves(resource, declaration, seed);
    Scalar().store(resource.counter.data(), 256);
  } else if (resource.kind == Kind::Sampler) {
    resource.sampler = makeSampler(key + seed.number, declaration.compares);
  } else if (resource.kind == Kind::AccelerationStructure) {
    resource.instances = makeScene(key + seed.number);
  } else if (resource.kind == Kind::RawBuffer) {
    resource.data.resize(1 << 14);
    fillNumbers(resource.data, Scalar(), key, seed);
    if (auto found = settledTypes.find({declaration.identity, element});
        found != settledTypes.end())
      for (auto [address, type] : found->second)
        if (!type.isInteger())
          type.store(&resource.data[address],
                     seed.getValue(key + address, type));
  } else {
    if (resource.kind == Kind::Texture)
      shapeTexture(resource);
    else
      resource.data.resize(1024 * resource.format.getBytes());
    fillNumbers(resource.data, resource.format.scalar, key, seed);
  }
  return resource;
}

Resource &Contents::get(const Declaration &declaration, uint32_t element) {
  Name name{declaration.identity, element};
  auto found = resources.find(name);
  if (found == resources.end())
    found = resources.emplace(name, make(declaration, element)).first;
  return found->second;
}

bool Contents::settleType(const Declaration &declaration, Resource &copy,
                          uint64_t address, Scalar type) {
  if (address % type.getBytes() || address + type.getBytes() > copy.data.size())
    return false;
  auto &types = settledTypes[{declaration.identity, copy.element}];
  auto next = types.lower_bound(address);
  if ((next != types.end() && next->first < address + type.getBytes()) ||
      (next != types.begin() &&
       std::prev(next)->first + std::prev(next)->second.getBytes() > address))
    return false;
  types[address] = type;
  if (type.isInteger())
    return false;
  char *first = &get(declaration, copy.element).data[address];
  uint64_t value = seed.getValue(
      Key() + declaration.identity + copy.element + address, type);
  if (type.load(&copy.data[address]) == type.load(first))
    type.store(&copy.data[address], value);
  type.store(first, value);
  return true;
}

void twin::addChanges(const Declaration &declaration, const Resource &before,
                      const Resource &after, Outcome &outcome) {
  std::string name = declaration.identity;
  if (declaration.count != 1 || declaration.isHeap)
    name += formatv("[{0}]", before.element);
  if (before.counter != after.counter)
    outcome.cells[name + ".counter"] = {
        Scalar(), Scalar().load(after.counter.data()),
        Scalar().load(before.counter.data()), /*isStageOutput=*/false};
  if (before.data == after.data)
    return;

  std::vector<Leaf> leaves = declaration.leaves;
  uint32_t stride = declaration.stride;
  if (before.kind == Kind::RawBuffer) {
    leaves = {{"", 0, Scalar()}};
    stride = 4;
  } else if (before.kind != Kind::StructuredBuffer) {
    Scalar type = before.format.scalar;
    for (uint32_t channel : seq(declaration.channels))
      leaves.push_back(
          {std::string(1, "xyzw"[channel]), channel * type.getBytes(), type});
    stride = before.format.getBytes();
  }
  for (size_t start = 0; start < before.data.size(); start += stride)
    for (const Leaf &leaf : leaves) {
      uint64_t old = leaf.type.load(&before.data[start + leaf.offset]);
      uint64_t bits = leaf.type.load(&after.data[start + leaf.offset]);
      if (bits != old)
        outcome
            .cells[formatv("{0}[{1}] {2}", name, start / stride, leaf.path)] = {
            leaf.type, bits, old, /*isStageOutput=*/false};
    }
}
