// Makes handles, and finds the job's resource behind one.

#include "Runtime/DXIL/Harness.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace runner;
using dxil::ResourceClass;
using dxil::ResourceKind;

static ResourceKind getKind(const Resource &resource) {
  const Shape &shape = resource.shape;
  auto pick = [&](ResourceKind single, ResourceKind array) {
    return shape.isArray ? array : single;
  };
  switch (resource.kind) {
  case Kind::StructuredBuffer:
    return ResourceKind::StructuredBuffer;
  case Kind::RawBuffer:
    return ResourceKind::RawBuffer;
  case Kind::TypedBuffer:
    return ResourceKind::TypedBuffer;
  case Kind::AccelerationStructure:
    return ResourceKind::RTAccelerationStructure;
  case Kind::Sampler:
    return ResourceKind::Sampler;
  case Kind::Texture:
    if (shape.isCube)
      return pick(ResourceKind::TextureCube, ResourceKind::TextureCubeArray);
    if (shape.isMultisampled)
      return pick(ResourceKind::Texture2DMS, ResourceKind::Texture2DMSArray);
    if (shape.dimensions == 1)
      return pick(ResourceKind::Texture1D, ResourceKind::Texture1DArray);
    if (shape.dimensions == 2)
      return pick(ResourceKind::Texture2D, ResourceKind::Texture2DArray);
    return ResourceKind::Texture3D;
  default:
    return ResourceKind::CBuffer;
  }
}

Resource &Call::getResource(unsigned index) const {
  const Handle &handle = getHandle(index);
  const Range &range = handle.range;
  if (handle.defect)
    fail("the handle of " + range.name + " " + handle.defect);
  if (Harness *harness = getShader().harness)
    return harness->getResource(handle);
  char letter = handle.isFromHeap ? 'h' : "tubs"[int(range.resourceClass)];
  for (Resource &resource : lane.execution->job.resources) {
    if (resource.registerClass != letter ||
        resource.firstRegister + resource.element != handle.index ||
        (!handle.isFromHeap && resource.space != range.space) ||
        (resource.kind == Kind::Sampler) !=
            (range.resourceClass == ResourceClass::Sampler))
      continue;
    if (getKind(resource) != range.kind ||
        resource.isWritable != (range.resourceClass == ResourceClass::UAV))
      fail("the shader takes " + resource.name + " for another kind");
    return resource;
  }
  fail("nothing is bound for " + range.name + " at " + Twine(letter) +
       Twine(handle.index) + ", space " + Twine(range.space));
}

Resource *Call::getWritable() const {
  Resource &resource = getResource(0);
  if (!resource.isWritable)
    fail(resource.name + " is not writable");
  return lane.isHelper ? nullptr : &resource;
}

static Handle &addHandle(Call &call, const Handle &handle) {
  Handle &added = call.lane.execution->handles.emplace_back(handle);
  call.results[0] = reinterpret_cast<uintptr_t>(&added);
  return added;
}

/// The last operand says whether the index, at `operand`, may be non-uniform.
static Handle &addHandle(Call &call, const Range &range, unsigned operand) {
  Handle &handle = addHandle(call, {range, uint32_t(call.operands[operand])});
  if (handle.index - range.first >= range.count)
    handle.defect = "has an index outside its range";
  if (!call.operands[call.site.operandTypes.size() - 1] &&
      !call.lane.execution->job.allowsUnmarkedIndices)
    for (const Call *peer : call.peers)
      if (peer && peer->operands[operand] != handle.index)
        handle.defect = "differs between lanes but is not marked non-uniform";
  return handle;
}

static const Range &findRange(const Call &call, uint64_t resourceClass,
                              function_ref<bool(const Range &)> matches) {
  for (const Range &range : call.lane.execution->shader.ranges)
    if (range.resourceClass == ResourceClass(resourceClass) && matches(range))
      return range;
  call.fail("the metadata declares no such resource");
}

static void createHandle(Call &call) {
  auto hasId = [&](const Range &range) { return range.id == call.operands[1]; };
  addHandle(call, findRange(call, call.operands[0], hasId), 2);
}

static void createHandleFromBinding(Call &call) {
  auto hasBinding = [&](const Range &range) {
    uint32_t last =
        range.count == UINT32_MAX ? UINT32_MAX : range.first + range.count - 1;
    return range.first == call.operands[0] && last == call.operands[1] &&
           range.space == call.operands[2];
  };
  addHandle(call, findRange(call, call.operands[3], hasBinding), 4);
}

static void createHandleFromHeap(Call &call) {
  Range heap{"the heap"};
  heap.count = UINT32_MAX;
  addHandle(call, heap, 0).isFromHeap = true;
}

static void annotateHandle(Call &call) {
  constexpr uint32_t isUAV = 1 << 12, hasCounter = 1 << 15;
  Handle &handle = addHandle(call, call.getHandle(0));
  const Range declared = handle.range;
  Range &range = handle.range;

  uint64_t flags = call.operands[1];
  range.kind = getViewKind(flags & 0xFF);
  range.resourceClass =
      range.kind == ResourceKind::Sampler   ? ResourceClass::Sampler
      : range.kind == ResourceKind::CBuffer ? ResourceClass::CBuffer
      : flags & isUAV                       ? ResourceClass::UAV
                                            : ResourceClass::SRV;
  range.hasCounter = (flags & isUAV) && (flags & hasCounter);
  if (range.kind == ResourceKind::StructuredBuffer ||
      range.kind == ResourceKind::CBuffer)
    range.bytes = call.operands[2];
  else
    range.format = {getComponentType(call.operands[2] & 0xFF),
                    unsigned(call.operands[2] >> 8 & 0xFF)};
  // A sampler has this in the bit of the counter.
  range.compares = range.kind == ResourceKind::Sampler && (flags & hasCounter);

  auto getFacts = [](const Range &of) {
    return std::tie(of.resourceClass, of.kind, of.bytes);
  };
  // DXC mentions a counter only where it is updated.
  if (!handle.isFromHeap && (getFacts(range) != getFacts(declared) ||
                             (range.hasCounter && !declared.hasCounter)))
    call.fail("the annotation of " + range.name + " contradicts the metadata");
}

ArrayRef<Operation> runner::getHandleOperations() {
  static constexpr Operation operations[] = {
      {57, 4, createHandle, Scope::Wave},
      {216, 3, annotateHandle},
      {217, 6, createHandleFromBinding, Scope::Wave},
      {218, 3, createHandleFromHeap, Scope::Wave},
  };
  return operations;
}
