#include "Views.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace runner;

static D3D12_SAMPLER_DESC describeSampler(const SamplerState &state) {
  // Direct3D counts these modes and comparisons from 1, in the job's order.
  auto getAddress = [&](unsigned axis) {
    return D3D12_TEXTURE_ADDRESS_MODE(state.address[axis] + 1);
  };
  return {
      D3D12_FILTER(state.minFilter << D3D12_MIN_FILTER_SHIFT |
                   state.magFilter << D3D12_MAG_FILTER_SHIFT |
                   state.mipFilter << D3D12_MIP_FILTER_SHIFT |
                   state.comparison.has_value()
                       << D3D12_FILTER_REDUCTION_TYPE_SHIFT),
      getAddress(0),
      getAddress(1),
      getAddress(2),
      state.bias,
      /*MaxAnisotropy=*/1,
      D3D12_COMPARISON_FUNC(state.comparison.value_or(SamplerState::Never) + 1),
      /*BorderColor=*/{},
      state.minLod,
      state.maxLod};
}

/// A job gives no stride, and vkd3d takes the shader's. So the view of a
/// structured buffer is one of words.
template <typename View>
static void describeBuffer(const Resource &resource, View &view) {
  constexpr int rawFlag = 1;
  view.ViewDimension = decltype(view.ViewDimension)(D3D12_SRV_DIMENSION_BUFFER);
  view.Buffer.NumElements = divideCeil(resource.data.size(), 4);
  if (resource.kind == Kind::TypedBuffer) {
    view.Format = getDXGIFormat(resource.format);
    view.Buffer.NumElements = resource.data.size() / resource.format.getBytes();
  } else if (resource.kind == Kind::RawBuffer) {
    view.Format = DXGI_FORMAT_R32_TYPELESS;
    view.Buffer.Flags = decltype(view.Buffer.Flags)(rawFlag);
  } else {
    view.Buffer.StructureByteStride = 4;
  }
}

static D3D12_SHADER_RESOURCE_VIEW_DESC describeSRV(const Resource &resource) {
  D3D12_SHADER_RESOURCE_VIEW_DESC view{};
  view.Shader4ComponentMapping = D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING;
  if (resource.kind != Kind::Texture) {
    describeBuffer(resource, view);
    return view;
  }
  const Shape &shape = resource.shape;
  view.Format = getDXGIFormat(resource.format);
  // Each array's dimension follows that of its single texture, and the
  // descriptions of all shapes start alike.
  view.ViewDimension = D3D12_SRV_DIMENSION(
      (shape.isCube            ? D3D12_SRV_DIMENSION_TEXTURECUBE
       : shape.dimensions == 1 ? D3D12_SRV_DIMENSION_TEXTURE1D
       : shape.dimensions == 2 ? D3D12_SRV_DIMENSION_TEXTURE2D
                               : D3D12_SRV_DIMENSION_TEXTURE3D) +
      shape.isArray);
  view.Texture2DArray.MipLevels = resource.mips;
  if (shape.isArray)
    view.Texture2DArray.ArraySize = resource.layers / (shape.isCube ? 6 : 1);
  return view;
}

static D3D12_UNORDERED_ACCESS_VIEW_DESC describeUAV(const Resource &resource) {
  D3D12_UNORDERED_ACCESS_VIEW_DESC view{};
  if (resource.kind != Kind::Texture) {
    describeBuffer(resource, view);
    return view;
  }
  D3D12_SHADER_RESOURCE_VIEW_DESC readOnly = describeSRV(resource);
  view.Format = readOnly.Format;
  view.ViewDimension = D3D12_UAV_DIMENSION(readOnly.ViewDimension);
  if (resource.shape.isArray || resource.shape.dimensions == 3)
    view.Texture2DArray.ArraySize = resource.layers * resource.size[2];
  return view;
}

static ID3D12Resource *upload(Submission &submission, Resource &resource) {
  D3D12_RESOURCE_STATES state =
      resource.isWritable ? D3D12_RESOURCE_STATE_UNORDERED_ACCESS
      : resource.registerClass == 'b'
          ? D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER
          : D3D12_RESOURCE_STATES(
                int(D3D12_RESOURCE_STATE_NON_PIXEL_SHADER_RESOURCE) |
                int(D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE));
  return resource.kind == Kind::Texture
             ? submission.createTexture(resource, state)
             : submission.createBuffer(resource.data, state);
}

void runner::createViews(Submission &submission, Resource &resource,
                         Descriptors descriptors) {
  ID3D12Device &device = submission.device;
  if (resource.kind == Kind::Sampler) {
    D3D12_SAMPLER_DESC sampler = describeSampler(resource.sampler);
    for (D3D12_CPU_DESCRIPTOR_HANDLE descriptor : descriptors)
      device.CreateSampler(&sampler, descriptor);
    return;
  }
  ID3D12Resource *memory = upload(submission, resource);
  ID3D12Resource *counter =
      resource.isWritable && resource.kind == Kind::StructuredBuffer
          ? submission.createBuffer(resource.counter,
                                    D3D12_RESOURCE_STATE_UNORDERED_ACCESS)
          : nullptr;
  for (D3D12_CPU_DESCRIPTOR_HANDLE descriptor : descriptors) {
    if (resource.registerClass == 'b') {
      D3D12_CONSTANT_BUFFER_VIEW_DESC view{memory->GetGPUVirtualAddress(),
                                           UINT(memory->GetDesc().Width)};
      device.CreateConstantBufferView(&view, descriptor);
    } else if (resource.isWritable) {
      D3D12_UNORDERED_ACCESS_VIEW_DESC view = describeUAV(resource);
      device.CreateUnorderedAccessView(memory, counter, &view, descriptor);
    } else {
      D3D12_SHADER_RESOURCE_VIEW_DESC view = describeSRV(resource);
      device.CreateShaderResourceView(memory, &view, descriptor);
    }
  }
}
