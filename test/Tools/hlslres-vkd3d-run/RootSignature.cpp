// Makes a root signature of the ranges that containers declare, and fills its
// tables with the job's resources.

#include "Views.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace runner;

namespace {

/// The heap of views or that of samplers.
struct Heap {
  D3D12_DESCRIPTOR_HEAP_TYPE type;
  uint32_t size = 0;
  ID3D12DescriptorHeap *object = nullptr;
  uint32_t step = 0;
};

struct Table {
  D3D12_SHADER_VISIBILITY visibility;
  Heap *heap;
  /// In descriptors, as are the ranges' offsets from here.
  uint32_t start;
  std::vector<D3D12_DESCRIPTOR_RANGE> ranges;
};

class Binder {
public:
  Binder(Submission &submission, Job &job) : submission(submission), job(job) {}

  void addTables(const Container &shader, D3D12_SHADER_VISIBILITY visibility);
  ID3D12RootSignature *createSignature();
  void fillTables();
  void bind(ID3D12RootSignature *signature);

private:
  uint32_t countDescriptors(const Container::Range &range) const;

  Submission &submission;
  Job &job;
  Heap views{D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV};
  Heap samplers{D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER};
  std::vector<Table> tables;
};

} // namespace

static D3D12_DESCRIPTOR_RANGE_TYPE getRangeType(char registerClass) {
  return D3D12_DESCRIPTOR_RANGE_TYPE(StringRef("tubs").find(registerClass));
}

static uint32_t getRegister(const Resource &resource) {
  return resource.firstRegister + resource.element;
}

uint32_t Binder::countDescriptors(const Container::Range &range) const {
  if (!range.isUnbounded())
    return range.last - range.first + 1;
  uint32_t last = range.first;
  for (const Resource &resource : job.resources)
    if (resource.registerClass == range.registerClass &&
        resource.space == range.space)
      last = std::max(last, getRegister(resource));
  return last - range.first + 1;
}

void Binder::addTables(const Container &shader,
                       D3D12_SHADER_VISIBILITY visibility) {
  // Nothing can follow an unbounded range, and samplers have their own heap.
  bool isClosed = true;
  for (const Container::Range &range : shader.ranges) {
    Heap *heap = range.registerClass == 's' ? &samplers : &views;
    if (isClosed || tables.back().heap != heap)
      tables.push_back({visibility, heap, heap->size, {}});
    uint32_t count = countDescriptors(range);
    isClosed = range.isUnbounded();
    tables.back().ranges.push_back(
        {getRangeType(range.registerClass), isClosed ? UINT32_MAX : count,
         range.first, range.space, heap->size - tables.back().start});
    heap->size += count;
  }
}

ID3D12RootSignature *Binder::createSignature() {
  std::vector<D3D12_ROOT_PARAMETER> parameters;
  for (const Table &table : tables) {
    D3D12_ROOT_PARAMETER &parameter = parameters.emplace_back();
    parameter.DescriptorTable = {UINT(table.ranges.size()),
                                 table.ranges.data()};
    parameter.ShaderVisibility = table.visibility;
  }
  D3D12_ROOT_SIGNATURE_DESC description{UINT(parameters.size()),
                                        parameters.data()};
  description.Flags =
      D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT;
  ID3DBlob *blob = nullptr;
  check(D3D12SerializeRootSignature(&description, D3D_ROOT_SIGNATURE_VERSION_1,
                                    &blob, nullptr),
        "serialize the root signature");
  auto *signature = submission.create<ID3D12RootSignature>(
      "the root signature", &ID3D12Device::CreateRootSignature, 0,
      blob->GetBufferPointer(), blob->GetBufferSize());
  blob->Release();
  return signature;
}

void Binder::fillTables() {
  for (Heap *heap : {&views, &samplers}) {
    heap->object = submission.createHeap(heap->type, heap->size);
    heap->step = submission.device.GetDescriptorHandleIncrementSize(heap->type);
  }
  for (Resource &resource : job.resources) {
    std::vector<D3D12_CPU_DESCRIPTOR_HANDLE> descriptors;
    for (const Table &table : tables) {
      for (const D3D12_DESCRIPTOR_RANGE &range : table.ranges) {
        uint32_t index = getRegister(resource) - range.BaseShaderRegister;
        if (range.RangeType != getRangeType(resource.registerClass) ||
            range.RegisterSpace != resource.space ||
            getRegister(resource) < range.BaseShaderRegister ||
            index >= range.NumDescriptors)
          continue;
        index += table.start + range.OffsetInDescriptorsFromTableStart;
        descriptors.push_back(
            {table.heap->object->GetCPUDescriptorHandleForHeapStart().ptr +
             size_t(index) * table.heap->step});
      }
    }
    if (!descriptors.empty())
      createViews(submission, resource, descriptors);
  }
}

void Binder::bind(ID3D12RootSignature *signature) {
  using List = ID3D12GraphicsCommandList;
  List *commands = submission.commands;
  ID3D12DescriptorHeap *heaps[] = {views.object, samplers.object};
  commands->SetDescriptorHeaps(std::size(heaps), heaps);
  (commands->*(job.vertices ? &List::SetGraphicsRootSignature
                            : &List::SetComputeRootSignature))(signature);
  for (auto [index, table] : enumerate(tables))
    (commands->*(job.vertices ? &List::SetGraphicsRootDescriptorTable
                              : &List::SetComputeRootDescriptorTable))(
        index, {table.heap->object->GetGPUDescriptorHandleForHeapStart().ptr +
                uint64_t(table.start) * table.heap->step});
}

ID3D12RootSignature *runner::bindResources(Submission &submission, Job &job,
                                           ArrayRef<Container> shaders) {
  Binder binder(submission, job);
  if (job.vertices) {
    binder.addTables(shaders[0], D3D12_SHADER_VISIBILITY_VERTEX);
    binder.addTables(shaders[1], D3D12_SHADER_VISIBILITY_PIXEL);
  } else {
    binder.addTables(shaders[0], D3D12_SHADER_VISIBILITY_ALL);
  }
  ID3D12RootSignature *signature = binder.createSignature();
  binder.fillTables();
  binder.bind(signature);
  return signature;
}
