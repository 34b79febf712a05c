// PSV0: what the Direct3D runtime checks when it makes a pipeline.
//
// Older validators compare this part byte by byte with their own, so the
// names stand in their order; mcdxbc::PSVRuntimeInfo would sort and merge them.

#include "Parts.h"

#include <algorithm>
#include <cstring>

namespace mlir::hlslres::dxil {

namespace PSV = llvm::dxbc::PSV;

static bool hasKind(const Signature &signature,
                    std::initializer_list<SemanticKind> kinds) {
  return llvm::any_of(signature, [&](SignatureElementAttr element) {
    return llvm::is_contained(kinds, element.getKind());
  });
}

static PSV::v3::RuntimeInfo makeRuntimeInfo(const Shader &shader,
                                            const Dependencies &dependencies) {
  PSV::v3::RuntimeInfo info;
  std::memset(static_cast<void *>(&info), 0, sizeof(info));
  switch (shader.stage) {
  case ShaderKind::Vertex:
    info.StageInfo.VS.OutputPositionPresent =
        hasKind(shader.outputs, {SemanticKind::Position});
    break;
  case ShaderKind::Pixel:
    info.StageInfo.PS.DepthOutput = hasKind(
        shader.outputs, {SemanticKind::Depth, SemanticKind::DepthLessEqual,
                         SemanticKind::DepthGreaterEqual});
    info.StageInfo.PS.SampleFrequency =
        llvm::any_of(shader.inputs, runsPerSample);
    break;
  case ShaderKind::Compute:
    info.NumThreadsX = shader.threads[0];
    info.NumThreadsY = shader.threads[1];
    info.NumThreadsZ = shader.threads[2];
    break;
  }
  WaveSize wave = shader.waveSize;
  info.MinimumWaveLaneCount = wave.minimum;
  info.MaximumWaveLaneCount =
      wave.minimum ? std::max(wave.minimum, wave.maximum) : UINT32_MAX;
  info.ShaderStage = llvm::to_underlying(shader.stage);
  info.UsesViewID = shader.has(ShaderFlags::ViewID);
  info.SigInputElements = shader.inputs.size();
  info.SigOutputElements = shader.outputs.size();
  info.SigInputVectors = llvm::divideCeil(dependencies.numInputs, 4);
  info.SigOutputVectors[0] = llvm::divideCeil(dependencies.numOutputs, 4);
  return info;
}

static PSV::ResourceType getResourceType(ResourceOp resource) {
  using Type = PSV::ResourceType;
  bool isUAV = resource.getRegisterClass() == RegisterClass::UAV;
  switch (resource.getKind()) {
  case ResourceKind::Sampler:
    return Type::Sampler;
  case ResourceKind::CBuffer:
    return Type::CBV;
  case ResourceKind::RawBuffer:
    return isUAV ? Type::UAVRaw : Type::SRVRaw;
  case ResourceKind::StructuredBuffer:
    if (!isUAV)
      return Type::SRVStructured;
    return resource.getCounter() ? Type::UAVStructuredWithCounter
                                 : Type::UAVStructured;
  default:
    return isUAV ? Type::UAVTyped : Type::SRVTyped;
  }
}

static PSV::v2::ResourceBindInfo makeBinding(ResourceOp resource) {
  PSV::v2::ResourceBindInfo binding;
  binding.Type = getResourceType(resource);
  binding.Space = resource.getSpace();
  binding.LowerBound = resource.getLowerBound();
  binding.UpperBound = resource.getRange() == ResourceOp::unbounded
                           ? UINT32_MAX
                           : binding.LowerBound + resource.getRange() - 1;
  binding.Kind = static_cast<PSV::ResourceKind>(resource.getKind());
  binding.Flags.Flags = resource.getAtomic64();
  return binding;
}

/// Appends the first `size` bytes, which are an older version of the record.
template <typename T>
static void appendVersion(Bytes &part, const T &record, size_t size) {
  appendRecords(part, ArrayRef(reinterpret_cast<const char *>(&record), size));
}

static void appendBindings(Bytes &part, const Shader &shader) {
  SmallVector<ResourceOp> resources;
  for (RegisterClass registerClass :
       {RegisterClass::CBV, RegisterClass::Sampler, RegisterClass::SRV,
        RegisterClass::UAV})
    llvm::append_range(resources, shader.getResources(registerClass));
  appendWord(part, resources.size());
  if (resources.empty())
    return;
  size_t size = shader.validator < 6 ? sizeof(PSV::v0::ResourceBindInfo)
                                     : sizeof(PSV::v2::ResourceBindInfo);
  appendWord(part, size);
  for (ResourceOp resource : resources)
    appendVersion(part, makeBinding(resource), size);
}

namespace {
/// The signature elements, and the two tables that they point into.
struct ElementTables {
  void add(SignatureElementAttr element);
  uint32_t addIndices(SignatureElementAttr element);

  /// System values share the empty name at its start.
  Bytes names = {0};
  SmallVector<uint32_t> indices;
  SmallVector<PSV::v0::SignatureElement> records;
};
} // namespace

uint32_t ElementTables::addIndices(SignatureElementAttr element) {
  SmallVector<uint32_t> run;
  for (uint32_t row = 0; row < element.getRows(); ++row)
    run.push_back(element.getRowIndex(row));
  size_t offset =
      std::search(indices.begin(), indices.end(), run.begin(), run.end()) -
      indices.begin();
  if (offset == indices.size())
    indices.append(run);
  return offset;
}

void ElementTables::add(SignatureElementAttr element) {
  PSV::v0::SignatureElement record{};
  if (element.getKind() == SemanticKind::Arbitrary)
    record.NameOffset = appendName(names, getSemanticName(element));
  record.IndicesOffset = addIndices(element);
  record.Rows = element.getRows();
  record.Cols = element.getColumns();
  if (takesRegister(element)) {
    record.Allocated = true;
    record.StartRow = element.getStartRow();
    record.StartCol = element.getStartColumn();
  }
  record.Kind = static_cast<PSV::SemanticKind>(element.getKind());
  record.Type = static_cast<PSV::ComponentType>(getSignatureType(element));
  record.Mode = static_cast<PSV::InterpolationMode>(element.getInterpolation());
  record.DynamicMask = element.getIndexed();
  records.push_back(record);
}

Bytes encodePipelineState(const Shader &shader) {
  ElementTables tables;
  for (SignatureElementAttr element :
       llvm::concat<const SignatureElementAttr>(shader.inputs, shader.outputs))
    tables.add(element);
  Dependencies dependencies(shader);
  PSV::v3::RuntimeInfo info = makeRuntimeInfo(shader, dependencies);
  size_t infoSize = shader.validator < 6   ? sizeof(PSV::v1::RuntimeInfo)
                    : shader.validator < 8 ? sizeof(PSV::v2::RuntimeInfo)
                                           : sizeof(PSV::v3::RuntimeInfo);
  if (infoSize == sizeof(info))
    info.EntryNameOffset = appendName(tables.names, shader.name);
  padToWords(tables.names);

  Bytes part;
  appendWord(part, infoSize);
  appendVersion(part, info, infoSize);
  appendBindings(part, shader);
  appendWord(part, tables.names.size());
  part.append(tables.names);
  appendWord(part, tables.indices.size());
  appendRecords(part, ArrayRef(tables.indices));
  if (!tables.records.empty()) {
    appendWord(part, sizeof(PSV::v0::SignatureElement));
    appendRecords(part, ArrayRef(tables.records));
  }
  appendRecords(part, ArrayRef(dependencies.onViewId));
  // Here the sets of outputs fill whole input registers.
  dependencies.onInputs.resize(4 * info.SigInputVectors *
                               llvm::divideCeil(dependencies.numOutputs, 32));
  appendRecords(part, ArrayRef(dependencies.onInputs));
  return part;
}

} // namespace mlir::hlslres::dxil
