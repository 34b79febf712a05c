// Creates a compute or graphics pipeline and records its work.

#include "Submission.h"

using namespace llvm;
using namespace runner;

using GraphicsState = D3D12_GRAPHICS_PIPELINE_STATE_DESC;

static D3D12_SHADER_BYTECODE getBytecode(const Container &shader) {
  return {shader.bytes.data(), shader.bytes.size()};
}

static void recordDispatch(Submission &submission, const Job &job,
                           ID3D12RootSignature *signature,
                           const Container &shader) {
  D3D12_COMPUTE_PIPELINE_STATE_DESC state{signature, getBytecode(shader)};
  submission.commands->SetPipelineState(submission.create<ID3D12PipelineState>(
      "the pipeline", &ID3D12Device::CreateComputePipelineState, &state));
  submission.commands->Dispatch(job.groups[0], job.groups[1], job.groups[2]);
}

static std::vector<D3D12_INPUT_ELEMENT_DESC>
bindVertexBuffers(Submission &submission, Job &job, const Container &shader) {
  std::vector<D3D12_INPUT_ELEMENT_DESC> elements;
  for (Resource &resource : job.resources) {
    if (resource.kind != Kind::VertexBuffer ||
        resource.location >= shader.inputs.size())
      continue;
    const Container::Input &input = shader.inputs[resource.location];
    UINT slot = elements.size();
    elements.push_back({input.semantic.c_str(), input.index,
                        getDXGIFormat(resource.format), slot});
    ID3D12Resource *buffer = submission.createBuffer(
        resource.data, D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER);
    D3D12_VERTEX_BUFFER_VIEW view{buffer->GetGPUVirtualAddress(),
                                  UINT(resource.data.size()),
                                  resource.format.getBytes()};
    submission.commands->IASetVertexBuffers(slot, 1, &view);
  }
  return elements;
}

static void bindTargets(Submission &submission, Job &job,
                        GraphicsState &state) {
  std::vector<D3D12_CPU_DESCRIPTOR_HANDLE> views;
  D3D12_RECT area{};
  for (Resource &resource : job.resources) {
    if (resource.kind != Kind::RenderTarget)
      continue;
    if (resource.location != views.size() ||
        views.size() == std::size(state.RTVFormats))
      fail("render targets must have the locations 0 to 7 in order");
    state.RTVFormats[state.NumRenderTargets++] = getDXGIFormat(resource.format);
    views.push_back(submission.createHeap(D3D12_DESCRIPTOR_HEAP_TYPE_RTV, 1)
                        ->GetCPUDescriptorHandleForHeapStart());
    submission.device.CreateRenderTargetView(
        submission.createTexture(resource, D3D12_RESOURCE_STATE_RENDER_TARGET),
        nullptr, views.back());
    area = {0, 0, LONG(resource.size[0]), LONG(resource.size[1])};
  }
  if (views.empty())
    fail("a draw needs a render target");
  D3D12_VIEWPORT viewport{0, 0, float(area.right), float(area.bottom), 0, 1};
  submission.commands->OMSetRenderTargets(views.size(), views.data(), false,
                                          nullptr);
  submission.commands->RSSetViewports(1, &viewport);
  submission.commands->RSSetScissorRects(1, &area);
}

static void recordDraw(Submission &submission, Job &job,
                       ID3D12RootSignature *signature,
                       ArrayRef<Container> shaders) {
  GraphicsState state{signature, getBytecode(shaders[0]),
                      getBytecode(shaders[1])};
  state.BlendState.RenderTarget[0].RenderTargetWriteMask =
      D3D12_COLOR_WRITE_ENABLE_ALL;
  state.SampleMask = UINT32_MAX;
  state.RasterizerState = {D3D12_FILL_MODE_SOLID, D3D12_CULL_MODE_NONE};
  state.RasterizerState.DepthClipEnable = true;
  std::vector<D3D12_INPUT_ELEMENT_DESC> inputs =
      bindVertexBuffers(submission, job, shaders[0]);
  state.InputLayout = {inputs.data(), UINT(inputs.size())};
  state.PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE;
  state.SampleDesc.Count = 1;
  bindTargets(submission, job, state);
  ID3D12GraphicsCommandList *commands = submission.commands;
  commands->SetPipelineState(submission.create<ID3D12PipelineState>(
      "the pipeline", &ID3D12Device::CreateGraphicsPipelineState, &state));
  commands->IASetPrimitiveTopology(D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
  commands->DrawInstanced(job.vertices, 1, 0, 0);
}

void runner::recordShaders(Submission &submission, Job &job,
                           ID3D12RootSignature *signature,
                           ArrayRef<Container> shaders) {
  if (job.vertices)
    recordDraw(submission, job, signature, shaders);
  else
    recordDispatch(submission, job, signature, shaders.front());
}
