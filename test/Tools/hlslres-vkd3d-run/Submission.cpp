// Moves buffers and textures to the device and back.

#include "Submission.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;
using namespace runner;

void runner::check(HRESULT result, StringRef task) {
  if (FAILED(result))
    fail("Direct3D cannot " + task + ": 0x" + utohexstr(uint32_t(result)));
}

DXGI_FORMAT runner::getDXGIFormat(const Format &format) {
  // No format has 64-bit channels: they are pairs of words.
  if (format.scalar.bits == 64)
    return getDXGIFormat({{Scalar::Unsigned, 32}, 2 * format.channels});
  struct Row {
    unsigned bits, channels;
    /// By Scalar::Kind.
    DXGI_FORMAT formats[4];
  };
#define INTEGERS(NAME) DXGI_FORMAT_##NAME##_UINT, DXGI_FORMAT_##NAME##_SINT
  constexpr DXGI_FORMAT none = DXGI_FORMAT_UNKNOWN;
  constexpr Row rows[] = {
      {8, 1, {INTEGERS(R8), none, DXGI_FORMAT_R8_UNORM}},
      {8, 2, {INTEGERS(R8G8), none, DXGI_FORMAT_R8G8_UNORM}},
      {8, 4, {INTEGERS(R8G8B8A8), none, DXGI_FORMAT_R8G8B8A8_UNORM}},
      {16, 1, {INTEGERS(R16), DXGI_FORMAT_R16_FLOAT}},
      {16, 2, {INTEGERS(R16G16), DXGI_FORMAT_R16G16_FLOAT}},
      {16, 4, {INTEGERS(R16G16B16A16), DXGI_FORMAT_R16G16B16A16_FLOAT}},
      {32, 1, {INTEGERS(R32), DXGI_FORMAT_R32_FLOAT}},
      {32, 2, {INTEGERS(R32G32), DXGI_FORMAT_R32G32_FLOAT}},
      {32, 3, {INTEGERS(R32G32B32), DXGI_FORMAT_R32G32B32_FLOAT}},
      {32, 4, {INTEGERS(R32G32B32A32), DXGI_FORMAT_R32G32B32A32_FLOAT}}};
#undef INTEGERS
  for (const Row &row : rows)
    if (row.bits == format.scalar.bits && row.channels == format.channels &&
        row.formats[format.scalar.kind] != none)
      return row.formats[format.scalar.kind];
  fail("Direct3D has no such format");
}

Submission::Submission(ID3D12Device &device) : device(device) {
  auto *allocator = create<ID3D12CommandAllocator>(
      "an allocator", &ID3D12Device::CreateCommandAllocator,
      D3D12_COMMAND_LIST_TYPE_DIRECT);
  commands = create<ID3D12GraphicsCommandList>(
      "a command list", &ID3D12Device::CreateCommandList, 0,
      D3D12_COMMAND_LIST_TYPE_DIRECT, allocator, nullptr);
}

Submission::~Submission() {
  for (IUnknown *object : reverse(objects))
    object->Release();
}

static D3D12_RESOURCE_DESC describeBuffer(uint64_t size) {
  D3D12_RESOURCE_DESC buffer{D3D12_RESOURCE_DIMENSION_BUFFER};
  buffer.Width = alignTo(size, D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT);
  buffer.Height = buffer.DepthOrArraySize = buffer.MipLevels = 1;
  buffer.SampleDesc.Count = 1;
  buffer.Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR;
  return buffer;
}

static D3D12_RESOURCE_FLAGS getFlags(D3D12_RESOURCE_STATES state) {
  return state == D3D12_RESOURCE_STATE_UNORDERED_ACCESS
             ? D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS
         : state == D3D12_RESOURCE_STATE_RENDER_TARGET
             ? D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET
             : D3D12_RESOURCE_FLAG_NONE;
}

ID3D12Resource *
Submission::createResource(const D3D12_RESOURCE_DESC &description,
                           D3D12_HEAP_TYPE heap) {
  D3D12_HEAP_PROPERTIES properties{heap};
  return create<ID3D12Resource>(
      "a resource", &ID3D12Device::CreateCommittedResource, &properties,
      D3D12_HEAP_FLAG_NONE, &description,
      heap == D3D12_HEAP_TYPE_UPLOAD ? D3D12_RESOURCE_STATE_GENERIC_READ
                                     : D3D12_RESOURCE_STATE_COPY_DEST,
      nullptr);
}

Submission::Staging Submission::createStaging(uint64_t size,
                                              D3D12_HEAP_TYPE heap) {
  ID3D12Resource *buffer = createResource(describeBuffer(size), heap);
  void *bytes = nullptr;
  check(buffer->Map(0, nullptr, &bytes), "map a buffer");
  return {buffer, static_cast<char *>(bytes)};
}

void Submission::changeState(ID3D12Resource *resource,
                             D3D12_RESOURCE_STATES from,
                             D3D12_RESOURCE_STATES to) {
  D3D12_RESOURCE_BARRIER barrier{D3D12_RESOURCE_BARRIER_TYPE_TRANSITION};
  barrier.Transition = {resource, D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES, from,
                        to};
  commands->ResourceBarrier(1, &barrier);
}

ID3D12Resource *Submission::createBuffer(std::string &data,
                                         D3D12_RESOURCE_STATES state) {
  if (data.empty())
    fail("a buffer has no data");
  D3D12_RESOURCE_DESC description = describeBuffer(data.size());
  description.Flags = getFlags(state);
  ID3D12Resource *buffer = createResource(description, D3D12_HEAP_TYPE_DEFAULT);
  Staging in = createStaging(data.size(), D3D12_HEAP_TYPE_UPLOAD);
  Staging out = createStaging(data.size(), D3D12_HEAP_TYPE_READBACK);
  std::memcpy(in.bytes, data.data(), data.size());
  commands->CopyBufferRegion(buffer, 0, in.buffer, 0, data.size());
  changeState(buffer, D3D12_RESOURCE_STATE_COPY_DEST, state);
  downloads.push_back([=, size = data.size()] {
    changeState(buffer, state, D3D12_RESOURCE_STATE_COPY_SOURCE);
    commands->CopyBufferRegion(out.buffer, 0, buffer, 0, size);
  });
  readbacks.push_back(
      [out, &data] { std::memcpy(data.data(), out.bytes, data.size()); });
  return buffer;
}

/// Uploads one layer of one level, and arranges its way back.
void Submission::copySubresource(ID3D12Resource *texture, uint32_t index,
                                 char *texels) {
  D3D12_RESOURCE_DESC description = texture->GetDesc();
  D3D12_TEXTURE_COPY_LOCATION image{texture};
  image.SubresourceIndex = index;
  D3D12_TEXTURE_COPY_LOCATION rows{nullptr,
                                   D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
  UINT64 rowSize = 0, size = 0;
  device.GetCopyableFootprints(&description, index, 1, 0, &rows.PlacedFootprint,
                               nullptr, &rowSize, &size);
  D3D12_SUBRESOURCE_FOOTPRINT shape = rows.PlacedFootprint.Footprint;
  size_t numRows = size_t(shape.Height) * shape.Depth;

  Staging in = createStaging(size, D3D12_HEAP_TYPE_UPLOAD);
  for (size_t row = 0; row < numRows; ++row)
    std::memcpy(in.bytes + row * shape.RowPitch, texels + row * rowSize,
                rowSize);
  rows.pResource = in.buffer;
  commands->CopyTextureRegion(&image, 0, 0, 0, &rows, nullptr);

  Staging out = createStaging(size, D3D12_HEAP_TYPE_READBACK);
  rows.pResource = out.buffer;
  downloads.push_back(
      [=] { commands->CopyTextureRegion(&rows, 0, 0, 0, &image, nullptr); });
  readbacks.push_back([=] {
    for (size_t row = 0; row < numRows; ++row)
      std::memcpy(texels + row * rowSize, out.bytes + row * shape.RowPitch,
                  rowSize);
  });
}

ID3D12Resource *Submission::createTexture(Resource &resource,
                                          D3D12_RESOURCE_STATES state) {
  if (resource.shape.isMultisampled)
    fail(resource.name + " is multisampled, which this runner cannot fill");
  D3D12_RESOURCE_DESC description{D3D12_RESOURCE_DIMENSION(
      D3D12_RESOURCE_DIMENSION_BUFFER + resource.shape.dimensions)};
  description.Width = resource.size[0];
  description.Height = resource.size[1];
  description.DepthOrArraySize = resource.size[2] * resource.layers;
  description.MipLevels = resource.mips;
  description.SampleDesc.Count = 1;
  bool isDepth = resource.format.isDepth;
  description.Format =
      isDepth ? DXGI_FORMAT_R32_TYPELESS : getDXGIFormat(resource.format);
  description.Flags =
      isDepth ? D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL : getFlags(state);
  ID3D12Resource *texture =
      createResource(description, D3D12_HEAP_TYPE_DEFAULT);

  downloads.push_back(
      [=] { changeState(texture, state, D3D12_RESOURCE_STATE_COPY_SOURCE); });
  for (uint32_t mip = 0; mip < resource.mips; ++mip) {
    size_t start = resource.getLevelOffset(mip);
    size_t layerSize =
        (resource.getLevelOffset(mip + 1) - start) / resource.layers;
    for (uint32_t layer = 0; layer < resource.layers; ++layer)
      copySubresource(texture, layer * resource.mips + mip,
                      &resource.data[start + layer * layerSize]);
  }
  changeState(texture, D3D12_RESOURCE_STATE_COPY_DEST, state);
  return texture;
}

ID3D12DescriptorHeap *Submission::createHeap(D3D12_DESCRIPTOR_HEAP_TYPE type,
                                             uint32_t size) {
  D3D12_DESCRIPTOR_HEAP_DESC description{type, std::max(size, 1u)};
  if (type != D3D12_DESCRIPTOR_HEAP_TYPE_RTV)
    description.Flags = D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE;
  return create<ID3D12DescriptorHeap>(
      "a descriptor heap", &ID3D12Device::CreateDescriptorHeap, &description);
}

void Submission::submit() {
  for (auto &download : downloads)
    download();
  check(commands->Close(), "close the command list");
  D3D12_COMMAND_QUEUE_DESC direct{D3D12_COMMAND_LIST_TYPE_DIRECT};
  auto *queue = create<ID3D12CommandQueue>(
      "a queue", &ID3D12Device::CreateCommandQueue, &direct);
  auto *fence = create<ID3D12Fence>("a fence", &ID3D12Device::CreateFence, 0,
                                    D3D12_FENCE_FLAG_NONE);
  ID3D12CommandList *list = commands;
  queue->ExecuteCommandLists(1, &list);
  check(queue->Signal(fence, 1), "signal a fence");
  // Without an event, this waits.
  check(fence->SetEventOnCompletion(1, nullptr), "wait for the queue");
  for (auto &readback : readbacks)
    readback();
}
