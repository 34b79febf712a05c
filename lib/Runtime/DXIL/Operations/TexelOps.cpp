// Loads and stores through a format, and size queries.

#include "Runtime/DXIL/Runtime.h"

using namespace llvm;
using namespace runner;

char *runner::findTexel(Resource &resource, const TexelAddress &address) {
  size_t bytes = resource.format.getBytes();
  if (resource.kind == Kind::TypedBuffer)
    return uint64_t(address.position[0]) < resource.data.size() / bytes
               ? &resource.data[address.position[0] * bytes]
               : nullptr;

  if (uint64_t(address.mip) >= resource.mips ||
      uint64_t(address.layer) >= resource.layers ||
      uint64_t(address.sample) >= resource.samples)
    return nullptr;
  size_t index = address.layer;
  for (unsigned axis : {2, 1, 0}) {
    uint32_t extent = resource.getExtent(axis, address.mip);
    if (uint64_t(address.position[axis]) >= extent)
      return nullptr;
    index = index * extent + address.position[axis];
  }
  if (!resource.shape.isMultisampled)
    return &resource.data[resource.getLevelOffset(address.mip) + index * bytes];

  if (resource.sampleData.empty())
    for (uint32_t layer = 0; layer < resource.layers; ++layer)
      for (uint32_t count =
               resource.size[0] * resource.size[1] * resource.samples;
           count; --count)
        resource.sampleData.append(resource.data, layer * bytes, bytes);
  return &resource
              .sampleData[(index * resource.samples + address.sample) * bytes];
}

static TexelAddress getAddress(const Call &call, const Resource &resource,
                               unsigned first) {
  bool isBuffer = resource.kind == Kind::TypedBuffer;
  if ((!isBuffer && resource.kind != Kind::Texture) || resource.shape.isCube)
    call.fail(resource.name + " has no texel coordinates");
  unsigned dimensions = isBuffer ? 1 : resource.shape.dimensions;
  TexelAddress address;
  for (unsigned axis = 0; axis < dimensions; ++axis)
    address.position[axis] = call.getSigned(first + axis);
  if (resource.shape.isArray)
    address.layer = call.getSigned(first + dimensions);
  return address;
}

char *runner::findTexel(const Call &call, Resource &resource, unsigned first) {
  return findTexel(resource, getAddress(call, resource, first));
}

/// Direct3D has no 64-bit formats; a shader sees pairs of words.
static Format getView(const Format &format) {
  if (format.scalar.bits == 64)
    return {Scalar(), 2 * format.channels};
  return format;
}

static uint64_t convert(uint64_t value, Scalar from, Scalar to) {
  if (from.bits == to.bits && from.kind != Scalar::Unorm &&
      to.kind != Scalar::Unorm)
    return value;
  return to.fromDouble(from.toDouble(value));
}

void runner::loadTexel(Call &call, const Resource &resource,
                       const char *texel) {
  Format view = getView(resource.format);
  for (unsigned channel = 0; channel < 4; ++channel) {
    if (channel >= view.channels)
      call.setReal(channel == 3, channel);
    else if (!texel)
      call.results[channel] = 0;
    else
      call.results[channel] =
          convert(view.scalar.load(texel + channel * view.scalar.getBytes()),
                  view.scalar, call.site.resultType);
  }
  call.results[4] = fullyMapped;
}

void runner::storeTexel(const Call &call, const Resource &resource, char *texel,
                        unsigned first) {
  if (call.operands[first + 4] != 0xF)
    call.fail("a typed store must write all four channels");
  Format view = getView(resource.format);
  Scalar type = call.getType(first);
  if (type.isInteger() && view.scalar.isInteger())
    type.kind = view.scalar.kind;
  for (unsigned channel = 0; texel && channel < std::min(view.channels, 4u);
       ++channel)
    view.scalar.store(
        texel + channel * view.scalar.getBytes(),
        convert(call.operands[first + channel], type, view.scalar));
}

static void textureLoad(Call &call) {
  Resource &texture = call.getResource(0);
  TexelAddress address = getAddress(call, texture, 2);
  if (texture.shape.isMultisampled)
    address.sample = call.operands[1];
  else if (!texture.isWritable)
    address.mip = call.operands[1];
  for (unsigned axis = 0; axis < texture.shape.dimensions; ++axis)
    if (!call.isUndefined(5 + axis))
      address.position[axis] += call.getSigned(5 + axis);
  loadTexel(call, texture, findTexel(texture, address));
}

static void textureStore(Call &call) {
  if (Resource *texture = call.getWritable())
    storeTexel(call, *texture, findTexel(call, *texture, 1), 4);
}

static void textureStoreSample(Call &call) {
  if (Resource *texture = call.getWritable()) {
    TexelAddress address = getAddress(call, *texture, 1);
    address.sample = call.operands[9];
    storeTexel(call, *texture, findTexel(*texture, address), 4);
  }
}

static void getDimensions(Call &call) {
  const Resource &resource = call.getResource(0);
  if (resource.kind != Kind::Texture) {
    uint32_t unit = resource.kind == Kind::TypedBuffer
                        ? resource.format.getBytes()
                        : std::max(call.getHandle(0).range.bytes, 1u);
    call.results[0] = resource.data.size() / unit;
    return;
  }
  const Shape &shape = resource.shape;
  uint64_t mip = call.isUndefined(1) ? 0 : call.operands[1];
  bool exists = mip < resource.mips;
  for (unsigned axis = 0; axis < shape.dimensions; ++axis)
    call.results[axis] = exists ? resource.getExtent(axis, mip) : 0;
  if (shape.isArray)
    call.results[shape.dimensions] =
        exists ? resource.layers / (shape.isCube ? 6 : 1) : 0;
  if (shape.isMultisampled)
    call.results[3] = resource.samples;
  else if (!resource.isWritable)
    call.results[3] = resource.mips;
}

/// Direct3D's standard pattern of four, in sixteenths from the pixel's center.
static void getSamplePosition(Call &call) {
  constexpr int pattern[][2] = {{-2, -6}, {6, -2}, {-6, 2}, {2, 6}};
  const Resource &texture = call.getResource(0);
  if (texture.samples != std::size(pattern))
    call.fail(texture.name + " is not multisampled");
  uint64_t sample = call.operands[1];
  for (unsigned axis = 0; axis < 2; ++axis)
    call.setReal(sample < texture.samples ? pattern[sample][axis] / 16.0 : 0,
                 axis);
}

ArrayRef<Operation> runner::getTexelOperations() {
  static constexpr Operation operations[] = {
      {66, 8, textureLoad, Scope::Memory},
      {67, 9, textureStore, Scope::Memory},
      {72, 2, getDimensions},
      {75, 2, getSamplePosition},
      {225, 10, textureStoreSample, Scope::Memory},
  };
  return operations;
}
