// The bindings and buffers of a program, or of one of a library's functions.

#include "Resources.h"

#include "HLSLRes/Dialect/DXIL/Dialect.h"
#include "llvm/Support/DXILABI.h"

#include <set>

namespace mlir::hlslres::dxc {

using dxil::RegisterClass;
using dxil::ResourceKind;

IBuffer *ResourceList::getBuffer(uint32_t index) const {
  return index < buffers.size() ? buffers[index]
                                : &ReflectedBuffer::getInvalid();
}

IBuffer *ResourceList::findBuffer(const char *name) const {
  for (ReflectedBuffer *buffer : buffers)
    if (name && buffer->name == name)
      return buffer;
  return &ReflectedBuffer::getInvalid();
}

IVariable *ResourceList::findVariable(const char *name) const {
  IVariable *invalid = &ReflectedVariable::getInvalid();
  for (ReflectedBuffer *buffer : buffers)
    if (IVariable *found = buffer->findVariable(name); found != invalid)
      return found;
  return invalid;
}

Status ResourceList::getBinding(uint32_t index,
                                BindingDescription *binding) const {
  return index < resources.size() ? give(binding, resources[index]->binding)
                                  : Status::InvalidArgument;
}

Status ResourceList::findBinding(const char *name,
                                 BindingDescription *binding) const {
  for (const ReflectedResource *resource : resources)
    if (name && StringRef(resource->binding.name) == name)
      return give(binding, resource->binding);
  return name ? Status::NotFound : Status::InvalidArgument;
}

namespace {

/// Direct3D's numbers for a kind of resource.
struct KindNumbers {
  ResourceKind kind;
  uint32_t readOnly, writable, dimension;
};

} // namespace

static KindNumbers getNumbers(ResourceKind kind) {
  using K = ResourceKind;
  constexpr KindNumbers table[] = {{K::CBuffer, 0, 0, 0},
                                   {K::TBuffer, 1, 1, 0},
                                   {K::Sampler, 3, 3, 0},
                                   {K::TypedBuffer, 2, 4, 1},
                                   {K::Texture1D, 2, 4, 2},
                                   {K::Texture1DArray, 2, 4, 3},
                                   {K::Texture2D, 2, 4, 4},
                                   {K::Texture2DArray, 2, 4, 5},
                                   {K::Texture2DMS, 2, 4, 6},
                                   {K::Texture2DMSArray, 2, 4, 7},
                                   {K::Texture3D, 2, 4, 8},
                                   {K::TextureCube, 2, 4, 9},
                                   {K::TextureCubeArray, 2, 4, 10},
                                   {K::StructuredBuffer, 5, 6, 1},
                                   {K::RawBuffer, 7, 8, 1},
                                   {K::AccelerationStructure, 12, 12, 0},
                                   {K::FeedbackTexture2D, 13, 13, 4},
                                   {K::FeedbackTexture2DArray, 13, 13, 5}};
  for (KindNumbers row : table)
    if (row.kind == kind)
      return row;
  return {kind, UINT32_MAX, UINT32_MAX, 0};
}

static uint32_t getReturnType(dxil::ComponentType type) {
  enum : uint32_t { Unorm = 1, Snorm, Signed, Unsigned, Float, Mixed, Double };
  StringRef name = dxil::stringifyComponentType(type);
  return name == "f64"                                     ? Double
         : name.starts_with("unorm")                       ? Unorm
         : name.starts_with("snorm")                       ? Snorm
         : name.starts_with("u")                           ? Unsigned
         : name.starts_with("f")                           ? Float
         : llvm::is_contained({"i16", "i32", "i64"}, name) ? Signed
                                                           : Mixed;
}

/// What only an `SRV` or a `UAV` has. `type` is one resource's struct.
static void describeView(const Node &record, ResourceKind kind, bool isWritable,
                         const ProgramType &type, BindingDescription &binding) {
  constexpr uint32_t structuredWithCounter = 11;
  const Node &tags = record[isWritable ? 10 : 8];
  binding.returnType = getReturnType(dxil::ComponentType(
      tags.findTag(llvm::dxil::ExtPropTags::ElementType).number));
  if (kind == ResourceKind::StructuredBuffer && isWritable && record[8].number)
    binding.kind = structuredWithCounter;
  if (kind == ResourceKind::Texture2DMS ||
      kind == ResourceKind::Texture2DMSArray)
    binding.samples = isWritable ? 0 : record[7].number;
  else if (kind != ResourceKind::RawBuffer)
    binding.samples = UINT32_MAX;
  if (kind <= ResourceKind::TypedBuffer && !type.elements.empty() &&
      type.elements.front()->kind == ProgramType::Vector)
    binding.flags = (type.elements.front()->count - 1) % 4 << 2;
}

void ReflectedProgram::readResource(const Node &record, unsigned number) {
  auto registerClass = RegisterClass(number);
  bool isWritable = registerClass == RegisterClass::UAV;
  ResourceKind kind = registerClass == RegisterClass::CBV
                          ? ResourceKind::CBuffer
                      : registerClass == RegisterClass::Sampler
                          ? ResourceKind::Sampler
                          : ResourceKind(record[6].number);
  KindNumbers numbers = getNumbers(kind);
  ReflectedResource &resource = resources.emplace_back();
  all.resources.push_back(&resource);
  BindingDescription &binding = resource.binding;
  binding.name = record[2].text.c_str();
  binding.kind = isWritable ? numbers.writable : numbers.readOnly;
  binding.dimension = numbers.dimension;
  binding.id = record[0].number;
  binding.space = record[3].number;
  binding.first = record[4].number;
  binding.count = record[5].number;
  if (binding.count == UINT32_MAX && kind != ResourceKind::CBuffer)
    binding.count = 0;

  static const ProgramType unknown;
  const ProgramType *type = record[1].type;
  type = type && type->kind == ProgramType::Pointer ? type->elements.front()
                                                    : &unknown;
  unsigned dimensions = 0;
  for (; type->kind == ProgramType::Array; type = type->elements.front())
    ++dimensions;

  constexpr uint32_t userPacked = 1, comparison = 2;
  if (kind == ResourceKind::Sampler)
    binding.flags = record[6].number == 1 ? comparison : 0;
  else if (kind == ResourceKind::CBuffer || kind == ResourceKind::TBuffer)
    binding.flags = userPacked;
  else
    describeView(record, kind, isWritable, *type, binding);
  if (binding.flags != userPacked && kind != ResourceKind::StructuredBuffer)
    return;

  ReflectedBuffer &buffer = buffers.emplace_back();
  resource.buffer = &buffer;
  buffer.name = binding.name;
  buffer.description.kind =
      kind == ResourceKind::CBuffer   ? BufferDescription::Constants
      : kind == ResourceKind::TBuffer ? BufferDescription::Texture
                                      : BufferDescription::Structured;
  if (kind == ResourceKind::CBuffer)
    buffer.description.size = record[6].number;
  buffer.read(*type, dimensions, *types);
  if (kind == ResourceKind::StructuredBuffer)
    binding.samples = buffer.description.size;
}

llvm::Error ReflectedProgram::read(StringRef part) {
  if (llvm::Error error = metadata.read(part))
    return error;
  types.emplace(metadata);
  std::array<std::vector<ReflectedBuffer *>, 4> byClass;
  for (RegisterClass own : {RegisterClass::CBV, RegisterClass::Sampler,
                            RegisterClass::SRV, RegisterClass::UAV})
    for (const Node *record :
         metadata["dx.resources"][0][unsigned(own)].operands) {
      readResource(*record, unsigned(own));
      if (ReflectedBuffer *buffer = resources.back().buffer)
        byClass[unsigned(own)].push_back(buffer);
    }
  // Buffers have another order than bindings.
  for (RegisterClass own :
       {RegisterClass::CBV, RegisterClass::UAV, RegisterClass::SRV})
    for (ReflectedBuffer *buffer : byClass[unsigned(own)]) {
      bufferPlaces[buffer] = all.buffers.size();
      all.buffers.push_back(buffer);
    }
  return types->isTooDeep
             ? llvm::createStringError("a type is nested too deeply")
             : llvm::Error::success();
}

ResourceList ReflectedProgram::select(ArrayRef<uint32_t> places) const {
  ResourceList list;
  for (uint32_t place : std::set<uint32_t>(places.begin(), places.end())) {
    if (place >= resources.size())
      continue;
    list.resources.push_back(&resources[place]);
    if (ReflectedBuffer *buffer = resources[place].buffer)
      list.buffers.push_back(buffer);
  }
  llvm::sort(list.buffers, [&](ReflectedBuffer *a, ReflectedBuffer *b) {
    return bufferPlaces.lookup(a) < bufferPlaces.lookup(b);
  });
  return list;
}

} // namespace mlir::hlslres::dxc
