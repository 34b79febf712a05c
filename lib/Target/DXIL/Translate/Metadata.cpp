// The named metadata: versions, resources, signatures and the entry point.

#include "Target/DXIL/MetadataTags.h"
#include "Target/DXIL/Translate.h"

#include "llvm/Support/DXILABI.h"

namespace mlir::hlslres::dxil {
namespace {

using Node = const typed::Metadata *;
using llvm::dxil::ExtPropTags;

class MetadataTranslator {
public:
  explicit MetadataTranslator(Translation &translation)
      : translation(translation), shader(translation.shader),
        program(translation.program) {}
  LogicalResult translate();

private:
  template <typename T>
  Node integer(unsigned width, T value) {
    return program.wrap(program.getScalar(program.getInteger(width),
                                          static_cast<uint64_t>(value)));
  }
  template <typename T>
  Node word(T value) {
    return integer(32, value);
  }
  Node tuple(ArrayRef<Node> operands) { return program.getTuple(operands); }
  /// DXIL writes null for a list with nothing in it.
  Node list(ArrayRef<Node> operands) {
    bool isEmpty = llvm::all_of(operands, [](Node node) { return !node; });
    return isEmpty ? nullptr : tuple(operands);
  }

  Node function(LLVM::LLVMFuncOp op) {
    return program.wrap(translation.functions.lookup(op.getName()));
  }
  Node array(unsigned width, ArrayRef<uint32_t> numbers);

  Node translateTags(ResourceOp resource);
  Node translateResource(ResourceOp resource);
  Node translateResources();
  Node translateElement(SignatureElementAttr element, size_t id);
  Node translateSignature(const Signature &signature);
  Node translateDependencies();
  void translateStage(const Entry &entry, SmallVectorImpl<Node> &tags);
  Node translateProperties(const Entry &entry);
  Node translateEntry(const Entry &entry, Node resources);
  FailureOr<Node> translatePayloads();

  Translation &translation;
  const Shader &shader;
  typed::Program &program;
};

} // namespace

Node MetadataTranslator::translateTags(ResourceOp resource) {
  ResourceShape shape = resource.getShape();
  SmallVector<Node, 4> tags;
  if (shape.isTyped())
    tags = {word(ExtPropTags::ElementType), word(shape.element)};
  else if (shape.kind == ResourceKind::TBuffer)
    tags = {word(ExtPropTags::ElementType), word(ComponentType::U32)};
  else if (shape.kind == ResourceKind::StructuredBuffer)
    tags = {word(ExtPropTags::StructuredBufferStride), word(shape.bytes)};
  else if (shape.isFeedback())
    tags = {word(ExtPropTags::SamplerFeedbackKind), word(shape.bytes)};
  else if (shape.kind == ResourceKind::AccelerationStructure)
    tags = {word(ExtPropTags::ElementType), word(ComponentType::I32)};
  if (resource.getAtomic64())
    tags.append({word(ExtPropTags::Atomic64Use), word(true)});
  return list(tags);
}

Node MetadataTranslator::translateResource(ResourceOp resource) {
  SmallVector<Node, 11> fields{
      word(resource.getId()),
      program.wrap(translation.resources.getDescribed(resource)),
      program.getString(resource.getResourceName()),
      word(resource.getSpace()),
      word(resource.getLowerBound()),
      word(resource.getRange())};
  switch (resource.getRegisterClass()) {
  case RegisterClass::SRV:
    fields.append({word(resource.getKind()),
                   word(translation.purpose == Purpose::Reflection
                            ? resource.getSamples().value_or(0)
                            : 0)});
    break;
  case RegisterClass::UAV:
    fields.append({word(resource.getKind()), integer(1, resource.getCoherent()),
                   integer(1, resource.getCounter()),
                   integer(1, resource.getRasterizerOrdered())});
    break;
  case RegisterClass::CBV:
    fields.push_back(word(resource.getBytes().value_or(0)));
    break;
  case RegisterClass::Sampler:
    fields.push_back(word(resource.getComparison()));
    break;
  }
  fields.push_back(translateTags(resource));
  return tuple(fields);
}

Node MetadataTranslator::translateResources() {
  SmallVector<Node, 4> classes;
  for (ArrayRef<ResourceOp> resources : shader.resources) {
    SmallVector<Node> records;
    for (ResourceOp resource : resources)
      records.push_back(translateResource(resource));
    classes.push_back(list(records));
  }
  return list(classes);
}

Node MetadataTranslator::translateElement(SignatureElementAttr element,
                                          size_t id) {
  SmallVector<Node> indices, tags;
  for (uint32_t row = 0; row < element.getRows(); ++row)
    indices.push_back(word(element.getRowIndex(row)));
  if (element.getStream())
    tags.append({word(ElementTag::Stream), word(element.getStream())});
  if (element.getIndexed())
    tags.append({word(ElementTag::IndexedMask), word(element.getIndexed())});
  if (element.getUsed())
    tags.append({word(ElementTag::UsedMask), word(element.getUsed())});
  return tuple({word(id), program.getString(getSemanticName(element)),
                integer(8, element.getComponentType()),
                integer(8, element.getKind()), tuple(indices),
                integer(8, element.getInterpolation()), word(element.getRows()),
                integer(8, element.getColumns()), word(element.getStartRow()),
                integer(8, element.getStartColumn()), list(tags)});
}

Node MetadataTranslator::translateSignature(const Signature &signature) {
  SmallVector<Node> elements;
  for (auto [id, element] : llvm::enumerate(signature))
    elements.push_back(translateElement(element, id));
  return list(elements);
}

Node MetadataTranslator::array(unsigned width, ArrayRef<uint32_t> numbers) {
  const typed::Type *element = program.getInteger(width);
  SmallVector<const typed::Value *> values;
  for (uint32_t number : numbers)
    values.push_back(program.getScalar(element, number));
  return tuple(program.wrap(program.getAggregate(
      program.getType(typed::Type::Array, values.size(), element), values)));
}

Node MetadataTranslator::translateDependencies() {
  SmallVector<Dependencies, 2> all = findDependencies(shader);
  if (llvm::all_of(all, [](const Dependencies &own) {
        return !own.numInputs && !own.numOutputs;
      }))
    return nullptr;
  SmallVector<uint32_t> words{all.front().numInputs};
  for (const Dependencies &own : all) {
    bool readsPatch =
        shader.getStage() == ShaderKind::Domain && &own == &all.back();
    words.push_back(readsPatch ? own.numInputs : own.numOutputs);
    words.append(own.onViewId);
    words.append(own.onInputs);
  }
  return array(32, words);
}

void MetadataTranslator::translateStage(const Entry &entry,
                                        SmallVectorImpl<Node> &tags) {
  StageStateAttr state = entry.state;
  auto threads = [&] {
    return tuple({word(entry.threads[0]), word(entry.threads[1]),
                  word(entry.threads[2])});
  };
  switch (entry.stage) {
  case ShaderKind::Compute:
    return tags.append({word(EntryTag::Threads), threads()});
  case ShaderKind::Geometry:
    return tags.append(
        {word(EntryTag::Geometry),
         tuple({word(entry.getInputNumber()), word(state.getOutputVertices()),
                word(entry.getStreamMask()), word(entry.getOutputNumber()),
                word(std::max(state.getInstances(), 1U))})});
  case ShaderKind::Domain:
    return tags.append(
        {word(EntryTag::Domain), tuple({word(entry.getInputNumber()),
                                        word(state.getInputVertices())})});
  case ShaderKind::Hull: {
    FloatAttr written = state.getMaxTessFactor();
    float factor = written ? written.getValueAsDouble() : 64;
    return tags.append(
        {word(EntryTag::Hull),
         tuple({function(entry.patchFunction), word(state.getInputVertices()),
                word(state.getOutputVertices()), word(entry.getInputNumber()),
                word(state.getPartitioning()), word(entry.getOutputNumber()),
                program.wrap(
                    program.getScalar(program.getType(typed::Type::Float, 32),
                                      llvm::bit_cast<uint32_t>(factor)))})});
  }
  case ShaderKind::Mesh:
    return tags.append(
        {word(EntryTag::Mesh),
         tuple({threads(), word(state.getOutputVertices()),
                word(state.getOutputPrimitives()),
                word(entry.getOutputNumber()), word(entry.payloadBytes)})});
  case ShaderKind::Amplification:
    return tags.append({word(EntryTag::Amplification),
                        tuple({threads(), word(entry.payloadBytes)})});
  case ShaderKind::AnyHit:
  case ShaderKind::ClosestHit:
    return tags.append({word(EntryTag::PayloadBytes), word(entry.payloadBytes),
                        word(EntryTag::AttributeBytes),
                        word(entry.attributeBytes)});
  case ShaderKind::Miss:
  case ShaderKind::Callable:
    return tags.append(
        {word(EntryTag::PayloadBytes), word(entry.payloadBytes)});
  default:
    return;
  }
}

Node MetadataTranslator::translateProperties(const Entry &entry) {
  EntryPointOp op = entry.op;
  SmallVector<Node> tags;
  ShaderFlags flags = op.getFlags().value_or(ShaderFlags::None);
  if (shader.isLibrary)
    flags = flags & ShaderFlags::ForceEarlyDepthStencil;
  if (flags != ShaderFlags::None)
    tags.append({word(EntryTag::Flags), integer(64, flags)});
  if (shader.isLibrary)
    tags.append({word(EntryTag::Stage), word(entry.stage)});
  translateStage(entry, tags);
  WaveSize wave = entry.waveSize;
  if (wave.minimum && shader.shaderModel < 8)
    tags.append({word(EntryTag::WaveSize), tuple(word(wave.minimum))});
  else if (wave.minimum)
    tags.append({word(EntryTag::WaveSizes),
                 tuple({word(wave.minimum), word(wave.maximum),
                        word(wave.preferred)})});
  if (shader.isLibrary && op.getRootSignature()) {
    SmallVector<uint32_t> bytes;
    for (uint32_t own : op.getRootSignatureAttr().asArrayRef())
      bytes.append({own & 0xFF, own >> 8 & 0xFF, own >> 16 & 0xFF, own >> 24});
    tags.append({word(EntryTag::RootSignature), array(8, bytes)});
  }
  return list(tags);
}

Node MetadataTranslator::translateEntry(const Entry &entry, Node resources) {
  const auto &[inputs, outputs, patch] = entry.signatures;
  return tuple({function(entry.function),
                program.getString(getLinkName(entry.function)),
                list({translateSignature(inputs), translateSignature(outputs),
                      translateSignature(patch)}),
                resources, translateProperties(entry)});
}

FailureOr<Node> MetadataTranslator::translatePayloads() {
  if (shader.payloads.empty())
    return Node();
  SmallVector<Node> records{word(0)};
  for (PayloadAccessOp payload : shader.payloads) {
    const typed::Type *type = translation.constants.getOperandType(
        payload.getType(), payload.getLoc());
    if (!type)
      return failure();
    SmallVector<Node> members;
    for (int32_t mask : payload.getMasks())
      members.push_back(tuple({word(0), word(mask)}));
    records.append({program.wrap(program.getUndef(type)), tuple(members)});
  }
  return tuple(records);
}

static StringRef getProfilePrefix(ShaderKind stage) {
  constexpr StringRef prefixes[] = {"ps", "vs", "gs", "hs", "ds", "cs"};
  return stage <= ShaderKind::Compute         ? prefixes[unsigned(stage)]
         : stage == ShaderKind::Mesh          ? "ms"
         : stage == ShaderKind::Amplification ? "as"
                                              : StringRef("lib");
}

// Nodes are made in braced lists only: the order in which a call's arguments
// are evaluated, and so the bytes, would depend on the host's compiler.
LogicalResult MetadataTranslator::translate() {
  auto addNamed = [&](StringRef name, Node node) {
    if (node)
      program.namedMetadata.push_back({name, {node}});
  };
  addNamed("llvm.ident", tuple(program.getString("HLSLRes")));
  addNamed("dx.version", tuple({word(1), word(shader.shaderModel)}));
  addNamed("dx.valver", tuple({word(1), word(shader.validator)}));
  addNamed("dx.shaderModel",
           tuple({program.getString(getProfilePrefix(shader.getStage())),
                  word(6), word(shader.shaderModel)}));
  Node resources = translateResources();
  addNamed("dx.resources", resources);
  if (!shader.isLibrary) {
    addNamed("dx.viewIdState", translateDependencies());
    addNamed("dx.entryPoints",
             translateEntry(shader.entries.front(), resources));
    return success();
  }
  FailureOr<Node> payloads = translatePayloads();
  if (failed(payloads))
    return failure();
  addNamed("dx.dxrPayloadAnnotations", *payloads);
  // The first record is that of the library itself.
  addNamed(
      "dx.entryPoints",
      tuple({nullptr, program.getString(""), nullptr, resources,
             shader.flags == ShaderFlags::None
                 ? nullptr
                 : tuple({word(EntryTag::Flags), integer(64, shader.flags)})}));
  for (const Entry &entry : shader.entries)
    program.namedMetadata.back().second.push_back(
        translateEntry(entry, nullptr));
  return success();
}

LogicalResult translateMetadata(Translation &translation) {
  return MetadataTranslator(translation).translate();
}

} // namespace mlir::hlslres::dxil
