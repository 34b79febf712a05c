// The named metadata: versions, resources, signatures and the entry point.

#include "Target/DXIL/Translate.h"

#include "llvm/Support/DXILABI.h"

namespace mlir::hlslres::dxil {
namespace {

using Node = const typed::Metadata *;
using llvm::dxil::ExtPropTags;

enum class ElementTag { IndexedMask = 2, UsedMask = 3 };
enum class EntryTag { Flags = 0, Threads = 4, WaveSize = 11, WaveSizes = 23 };

class MetadataTranslator {
public:
  MetadataTranslator(const Shader &shader, typed::Program &program)
      : shader(shader), program(program) {}
  void translate();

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

  const typed::Type *getTexelType(const ResourceShape &shape);
  const typed::Type *getSymbolType(ResourceOp resource);
  Node translateTags(ResourceOp resource);
  Node translateResource(ResourceOp resource);
  Node translateResources();
  Node translateElement(SignatureElementAttr element, size_t id);
  Node translateSignature(const Signature &signature);
  Node translateDependencies();
  Node translateProperties();

  const Shader &shader;
  typed::Program &program;
};

} // namespace

const typed::Type *
MetadataTranslator::getTexelType(const ResourceShape &shape) {
  StringRef name = stringifyComponentType(shape.element);
  unsigned width = name.ends_with("16") ? 16 : name.ends_with("64") ? 64 : 32;
  const typed::Type *scalar =
      program.getType(shape.element < ComponentType::F16 ? typed::Type::Integer
                                                         : typed::Type::Float,
                      width);
  return shape.components == 1
             ? scalar
             : program.getType(typed::Type::Vector, shape.components, scalar);
}

// The validator reads two facts off the symbol's type: whether it is an array,
// and the components of a texel, from the struct's first member.
const typed::Type *MetadataTranslator::getSymbolType(ResourceOp resource) {
  ResourceShape shape = resource.getShape();
  SmallString<48> name{"class.", stringifyResourceKind(shape.kind)};
  const typed::Type *member = program.getInteger(32);
  if (shape.isTyped()) {
    name.append({".", stringifyComponentType(shape.element), "x",
                 std::to_string(shape.components)});
    member = getTexelType(shape);
  }
  const typed::Type *type = program.getStruct(name, member);
  if (uint32_t range = resource.getRange(); range != 1)
    type = program.getType(typed::Type::Array,
                           range == ResourceOp::unbounded ? 0 : range, type);
  return program.getPointer(type);
}

Node MetadataTranslator::translateTags(ResourceOp resource) {
  ResourceShape shape = resource.getShape();
  SmallVector<Node, 4> tags;
  if (shape.isTyped())
    tags = {word(ExtPropTags::ElementType), word(shape.element)};
  else if (shape.kind == ResourceKind::TBuffer)
    tags = {word(ExtPropTags::ElementType), word(ComponentType::U32)};
  else if (shape.kind == ResourceKind::StructuredBuffer)
    tags = {word(ExtPropTags::StructuredBufferStride), word(shape.bytes)};
  if (resource.getAtomic64())
    tags.append({word(ExtPropTags::Atomic64Use), word(true)});
  return list(tags);
}

Node MetadataTranslator::translateResource(ResourceOp resource) {
  SmallVector<Node, 11> fields{
      word(resource.getId()),
      program.wrap(program.getUndef(getSymbolType(resource))),
      program.getString(resource.getResourceName()),
      word(resource.getSpace()),
      word(resource.getLowerBound()),
      word(resource.getRange())};
  switch (resource.getRegisterClass()) {
  case RegisterClass::SRV:
    fields.append({word(resource.getKind()), /*sample count*/ word(0)});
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

Node MetadataTranslator::translateDependencies() {
  Dependencies dependencies(shader);
  if (!dependencies.numInputs && !dependencies.numOutputs)
    return nullptr;
  SmallVector<const typed::Value *> words{
      program.getI32(dependencies.numInputs),
      program.getI32(dependencies.numOutputs)};
  for (uint32_t outputs :
       llvm::concat<uint32_t>(dependencies.onViewId, dependencies.onInputs))
    words.push_back(program.getI32(outputs));
  return tuple(program.wrap(program.getAggregate(
      program.getType(typed::Type::Array, words.size(), program.getInteger(32)),
      words)));
}

Node MetadataTranslator::translateProperties() {
  SmallVector<Node> tags;
  if (shader.flags != ShaderFlags::None)
    tags.append({word(EntryTag::Flags), integer(64, shader.flags)});
  if (ArrayRef<int32_t> threads = shader.threads; !threads.empty())
    tags.append(
        {word(EntryTag::Threads),
         tuple({word(threads[0]), word(threads[1]), word(threads[2])})});
  WaveSize wave = shader.waveSize;
  if (wave.minimum && shader.shaderModel < 8)
    tags.append({word(EntryTag::WaveSize), tuple(word(wave.minimum))});
  else if (wave.minimum)
    tags.append({word(EntryTag::WaveSizes),
                 tuple({word(wave.minimum), word(wave.maximum),
                        word(wave.preferred)})});
  return list(tags);
}

// Nodes are made in braced lists only: the order in which a call's arguments
// are evaluated, and so the bytes, would depend on the host's compiler.
void MetadataTranslator::translate() {
  auto addNamed = [&](StringRef name, Node node) {
    if (node)
      program.namedMetadata.emplace_back(name, node);
  };
  StringRef stage = shader.isLibrary()                    ? "lib"
                    : shader.stage == ShaderKind::Compute ? "cs"
                    : shader.stage == ShaderKind::Vertex  ? "vs"
                                                          : "ps";
  addNamed("llvm.ident", tuple(program.getString("HLSLRes")));
  addNamed("dx.version", tuple({word(1), word(shader.shaderModel)}));
  addNamed("dx.valver", tuple({word(1), word(shader.validator)}));
  addNamed("dx.shaderModel", tuple({program.getString(stage), word(6),
                                    word(shader.shaderModel)}));
  Node resources = translateResources();
  addNamed("dx.resources", resources);
  if (shader.isLibrary())
    return;
  addNamed("dx.viewIdState", translateDependencies());
  addNamed("dx.entryPoints",
           tuple({program.wrap(&program.functions.front()),
                  program.getString(shader.name),
                  list({translateSignature(shader.inputs),
                        translateSignature(shader.outputs), nullptr}),
                  resources, translateProperties()}));
}

void translateMetadata(const Shader &shader, typed::Program &program) {
  MetadataTranslator(shader, program).translate();
}

} // namespace mlir::hlslres::dxil
