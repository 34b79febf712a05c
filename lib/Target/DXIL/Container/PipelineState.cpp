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

static uint32_t countGroupsharedBytes(const Shader &shader) {
  DenseSet<Operation *> seen;
  uint32_t bytes = 0;
  LLVM::LLVMFuncOp(shader.functions.front())
      .walk([&](LLVM::AddressOfOp address) {
        LLVM::GlobalOp global =
            shader.globals.lookup(address.getGlobalNameAttr().getAttr());
        if (global.getAddrSpace() != 0 && seen.insert(global).second)
          bytes += getAllocationSize(global.getType());
      });
  return bytes;
}

static void describeStage(const Shader &shader, PSV::v3::RuntimeInfo &info) {
  const Entry &entry = shader.entries.front();
  const auto &[inputs, outputs, patch] = entry.signatures;
  StageStateAttr state = entry.state;
  bool hasPosition = hasKind(outputs, {SemanticKind::Position});
  auto &own = info.StageInfo;
  switch (entry.stage) {
  case ShaderKind::Vertex:
    own.VS.OutputPositionPresent = hasPosition;
    break;
  case ShaderKind::Pixel:
    own.PS.DepthOutput =
        hasKind(outputs, {SemanticKind::Depth, SemanticKind::DepthLessEqual,
                          SemanticKind::DepthGreaterEqual});
    own.PS.SampleFrequency = llvm::any_of(inputs, runsPerSample);
    break;
  case ShaderKind::Geometry:
    own.GS.InputPrimitive = entry.getInputNumber();
    own.GS.OutputTopology = entry.getOutputNumber();
    own.GS.OutputStreamMask = entry.getStreamMask();
    own.GS.OutputPositionPresent = hasPosition;
    info.GeomData.MaxVertexCount = state.getOutputVertices();
    break;
  case ShaderKind::Hull:
    own.HS.InputControlPointCount = state.getInputVertices();
    own.HS.OutputControlPointCount = state.getOutputVertices();
    own.HS.TessellatorDomain = entry.getInputNumber();
    own.HS.TessellatorOutputPrimitive = entry.getOutputNumber();
    break;
  case ShaderKind::Domain:
    own.DS.InputControlPointCount = state.getInputVertices();
    own.DS.OutputPositionPresent = hasPosition;
    own.DS.TessellatorDomain = entry.getInputNumber();
    break;
  case ShaderKind::Mesh:
    own.MS.GroupSharedBytesUsed = countGroupsharedBytes(shader);
    own.MS.PayloadSizeInBytes = entry.payloadBytes;
    own.MS.MaxOutputVertices = state.getOutputVertices();
    own.MS.MaxOutputPrimitives = state.getOutputPrimitives();
    info.GeomData.MeshInfo.MeshOutputTopology = entry.getOutputNumber();
    break;
  case ShaderKind::Amplification:
    own.AS.PayloadSizeInBytes = entry.payloadBytes;
    break;
  default:
    break;
  }
}

static uint32_t countRegisters(uint32_t components) {
  return llvm::divideCeil(components, 4);
}

static PSV::v3::RuntimeInfo
makeRuntimeInfo(const Shader &shader, ArrayRef<Dependencies> dependencies) {
  const Entry &entry = shader.entries.front();
  PSV::v3::RuntimeInfo info;
  std::memset(static_cast<void *>(&info), 0, sizeof(info));
  describeStage(shader, info);
  if (!entry.threads.empty()) {
    info.NumThreadsX = entry.threads[0];
    info.NumThreadsY = entry.threads[1];
    info.NumThreadsZ = entry.threads[2];
  }
  WaveSize wave = entry.waveSize;
  info.MinimumWaveLaneCount = wave.minimum;
  info.MaximumWaveLaneCount =
      wave.minimum ? std::max(wave.minimum, wave.maximum) : UINT32_MAX;
  info.ShaderStage = llvm::to_underlying(entry.stage);
  info.UsesViewID = shader.has(ShaderFlags::ViewID);
  info.SigInputElements = entry.getSignature(SignatureKind::Input).size();
  info.SigOutputElements = entry.getSignature(SignatureKind::Output).size();
  info.SigPatchOrPrimElements = entry.getSignature(SignatureKind::Patch).size();
  info.SigInputVectors = countRegisters(dependencies.front().numInputs);
  if (entry.hasPatchSignature()) {
    const Dependencies &patch = dependencies.consume_back();
    info.GeomData.SigPatchConstOrPrimVectors = countRegisters(
        entry.stage == ShaderKind::Domain ? patch.numInputs : patch.numOutputs);
  }
  for (auto [stream, own] : llvm::enumerate(dependencies))
    info.SigOutputVectors[stream] = countRegisters(own.numOutputs);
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
  case ResourceKind::AccelerationStructure:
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
  binding.UpperBound = getUpperBound(resource);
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
  SmallVector<ResourceOp> resources = shader.listResources();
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
  record.Stream = element.getStream();
  records.push_back(record);
}

Bytes encodePipelineState(const Shader &shader) {
  ElementTables tables;
  const Entry &entry = shader.entries.front();
  for (const Signature &signature : entry.signatures)
    for (SignatureElementAttr element : signature)
      tables.add(element);
  SmallVector<Dependencies, 2> dependencies = findDependencies(shader);
  PSV::v3::RuntimeInfo info = makeRuntimeInfo(shader, dependencies);
  size_t infoSize = shader.validator < 6   ? sizeof(PSV::v1::RuntimeInfo)
                    : shader.validator < 8 ? sizeof(PSV::v2::RuntimeInfo)
                                           : sizeof(PSV::v3::RuntimeInfo);
  if (infoSize == sizeof(info))
    info.EntryNameOffset =
        appendName(tables.names, getLinkName(entry.function));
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
  for (const Dependencies &own : dependencies)
    appendRecords(part, ArrayRef(own.onViewId));
  for (Dependencies &own : dependencies) {
    // Here the sets of outputs fill whole input registers.
    own.onInputs.resize(4 * countRegisters(own.numInputs) *
                        llvm::divideCeil(own.numOutputs, 32));
    appendRecords(part, ArrayRef(own.onInputs));
  }
  return part;
}

} // namespace mlir::hlslres::dxil
