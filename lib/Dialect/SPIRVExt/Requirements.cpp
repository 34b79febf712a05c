// Asks each operation, type and decoration of a module what it needs.

#include "Features.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "VariablePointers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::spirv_ext {

using spirv::BuiltIn;
using spirv::Capability;
using spirv::StorageClass;

static spirv::PointerType getPointerType(Value value) {
  return cast<spirv::PointerType>(value.getType());
}

static bool holdsDescriptors(StorageClass storage) {
  return storage == StorageClass::UniformConstant ||
         storage == StorageClass::Uniform ||
         storage == StorageClass::StorageBuffer;
}

static bool isStorageImage(spirv::ImageType image) {
  return image.getSamplerUseInfo() == spirv::ImageSamplerUseInfo::NoSampler;
}

/// The capability that lets narrow scalars lie in this storage, if there is
/// one.
static std::optional<Capability> getStorageCapability(unsigned width,
                                                      StorageClass storage) {
  bool is16 = width == 16;
  switch (storage) {
  case StorageClass::StorageBuffer:
  case StorageClass::PhysicalStorageBuffer:
  case StorageClass::ShaderRecordBufferKHR:
    return is16 ? Capability::StorageBuffer16BitAccess
                : Capability::StorageBuffer8BitAccess;
  case StorageClass::Uniform:
    return is16 ? Capability::StorageUniform16
                : Capability::UniformAndStorageBuffer8BitAccess;
  case StorageClass::PushConstant:
    return is16 ? Capability::StoragePushConstant16
                : Capability::StoragePushConstant8;
  case StorageClass::Input:
  case StorageClass::Output:
    if (is16)
      return Capability::StorageInputOutput16;
    [[fallthrough]];
  default:
    return std::nullopt;
  }
}

namespace {
class Inference {
public:
  Inference(spirv::ModuleOp module, ArrayRef<std::string> allowedExtensions)
      : module(module), needs(getVersion(module), allowedExtensions) {}

  FailureOr<Requirements> run();

private:
  void needScalar(Type scalar, StorageClass storage, Operation *op);
  void needImage(spirv::ImageType image, Operation *op);
  void needType(Type type, StorageClass storage, Operation *op);
  void needBuiltIn(BuiltIn builtIn, spirv::GlobalVariableOp variable);
  void needVariable(spirv::GlobalVariableOp variable);
  void needIndexing(spirv::AccessChainOp chain);
  void needImageAccess(Operation *op);
  void needDeclared(Operation *op);
  void needOperation(Operation *op);
  void needMatrixComponents(DictionaryAttr inlineTypes, Operation *op);

  spirv::ModuleOp module;
  NeedCollector needs;
  DenseSet<std::pair<Type, StorageClass>> seenTypes;
  llvm::SmallDenseSet<OperationName, 32> seenKinds;
  /// The stage that lists each variable.
  DenseMap<StringAttr, spirv::ExecutionModel> stages;
};
} // namespace

void Inference::needScalar(Type scalar, StorageClass storage, Operation *op) {
  unsigned width = scalar.getIntOrFloatBitWidth();
  bool isFloat = isa<FloatType>(scalar);
  if (width == 64)
    return needs.need(isFloat ? Capability::Float64 : Capability::Int64, op);
  if (width != 8 && width != 16)
    return;
  if (std::optional<Capability> access = getStorageCapability(width, storage))
    needs.need(*access, op);
  else if (width == 8)
    needs.need(Capability::Int8, op);
  else
    needs.need(isFloat ? Capability::Float16 : Capability::Int16, op);
}

void Inference::needImage(spirv::ImageType image, Operation *op) {
  bool isStorage = isStorageImage(image);
  bool isArrayed = image.getArrayedInfo() == spirv::ImageArrayedInfo::Arrayed;
  auto needEither = [&](Capability storage, Capability sampled) {
    needs.need(isStorage ? storage : sampled, op);
  };
  if (image.getDim() == spirv::Dim::Dim1D)
    needEither(Capability::Image1D, Capability::Sampled1D);
  else if (image.getDim() == spirv::Dim::Buffer)
    needEither(Capability::ImageBuffer, Capability::SampledBuffer);
  else if (image.getDim() == spirv::Dim::Cube && isArrayed)
    needEither(Capability::ImageCubeArray, Capability::SampledCubeArray);
  else if (image.getDim() == spirv::Dim::SubpassData)
    return needs.need(Capability::InputAttachment, op);
  if (isStorage &&
      image.getSamplingInfo() == spirv::ImageSamplingInfo::MultiSampled) {
    needs.need(Capability::StorageImageMultisample, op);
    if (isArrayed)
      needs.need(Capability::ImageMSArray, op);
  }
  if (auto formats = spirv::getCapabilities(image.getImageFormat()))
    needs.needOneOf(*formats, op);
  if (image.getElementType().isInteger(64)) {
    needs.need(Capability::Int64, op);
    needs.need(Capability::Int64ImageEXT, op);
  }
}

/// `storage` is where the type lies; `Generic` for a value.
void Inference::needType(Type root, StorageClass rootStorage, Operation *op) {
  SmallVector<std::pair<Type, StorageClass>> worklist{{root, rootStorage}};
  while (!worklist.empty()) {
    auto [type, storage] = worklist.pop_back_val();
    if (!seenTypes.insert({type, storage}).second)
      continue;
    if (type.isIntOrFloat()) {
      needScalar(type, storage, op);
    } else if (auto pointer = dyn_cast<spirv::PointerType>(type)) {
      StorageClass target = pointer.getStorageClass();
      if (storage != StorageClass::Generic)
        needPointerInVariable(needs, target, op);
      if (target == StorageClass::StorageBuffer)
        needs.needExtension("SPV_KHR_storage_buffer_storage_class", op,
                            spirv::Version::V_1_3);
      else if (target == StorageClass::PhysicalStorageBuffer)
        needs.need(Capability::PhysicalStorageBufferAddresses, op);
      else if (auto capabilities = spirv::getCapabilities(target))
        needs.needOneOf(*capabilities, op);
      worklist.emplace_back(pointer.getPointeeType(),
                            getEffectiveStorage(pointer));
    } else if (auto image = dyn_cast<spirv::ImageType>(type)) {
      needImage(image, op);
    } else if (auto sampled = dyn_cast<spirv::SampledImageType>(type)) {
      worklist.emplace_back(sampled.getImageType(), storage);
    } else if (std::optional<OpaqueKind> kind = getOpaqueKind(type)) {
      static constexpr Capability rays[] = {Capability::RayQueryKHR,
                                            Capability::RayTracingKHR};
      if (kind != OpaqueKind::Sampler)
        needs.needOneOf(
            ArrayRef(rays).take_front(kind == OpaqueKind::RayQuery ? 1 : 2),
            op);
    } else if (auto record = dyn_cast<spirv::StructType>(type)) {
      for (Type member : record.getElementTypes())
        worklist.emplace_back(member, storage);
    } else if (auto composite = dyn_cast<spirv::CompositeType>(type)) {
      if (isa<spirv::CooperativeMatrixType>(type))
        needs.need(Capability::CooperativeMatrixKHR, op);
      if (isa<VectorType>(type) && composite.getNumElements() > 4)
        needs.report(op, "has a vector of more than four lanes");
      worklist.emplace_back(composite.getElementType(0), storage);
    }
  }
}

void Inference::needBuiltIn(BuiltIn builtIn, spirv::GlobalVariableOp variable) {
  using Model = spirv::ExecutionModel;
  Model stage = stages.lookup_or(variable.getSymNameAttr(), Model::Vertex);
  bool isLayer = builtIn == BuiltIn::Layer;
  if (builtIn == BuiltIn::PointSize) {
    if (stage == Model::Geometry)
      needs.need(Capability::GeometryPointSize, variable);
    else if (stage == Model::TessellationControl ||
             stage == Model::TessellationEvaluation)
      needs.need(Capability::TessellationPointSize, variable);
  } else if (isLayer || builtIn == BuiltIn::ViewportIndex) {
    if (stage == Model::MeshEXT)
      return;
    if (variable.storageClass() == StorageClass::Input ||
        stage == Model::Geometry)
      needs.need(isLayer ? Capability::Geometry : Capability::MultiViewport,
                 variable);
    else if (needs.version < spirv::Version::V_1_5)
      needs.need(Capability::ShaderViewportIndexLayerEXT, variable);
    else
      needs.need(isLayer ? Capability::ShaderLayer
                         : Capability::ShaderViewportIndex,
                 variable);
  } else if (builtIn == BuiltIn::SubgroupSize ||
             builtIn == BuiltIn::SubgroupLocalInvocationId ||
             builtIn == BuiltIn::SubgroupId ||
             builtIn == BuiltIn::NumSubgroups) {
    needs.need(Capability::GroupNonUniform, variable);
  } else if (auto capabilities = spirv::getCapabilities(builtIn)) {
    needs.needOneOf(*capabilities, variable);
  }
}

void Inference::needVariable(spirv::GlobalVariableOp variable) {
  auto pointer = cast<spirv::PointerType>(variable.getType());
  needType(pointer, StorageClass::Generic, variable);
  if (holdsDescriptors(pointer.getStorageClass()) &&
      isa<spirv::RuntimeArrayType>(pointer.getPointeeType()))
    needs.need(Capability::RuntimeDescriptorArray, variable);
  if (std::optional<StringRef> name = variable.getBuiltIn())
    if (std::optional<BuiltIn> builtIn = spirv::symbolizeBuiltIn(*name))
      needBuiltIn(*builtIn, variable);
  if (variable->getDiscardableAttr("sample"))
    needs.need(Capability::SampleRateShading, variable);
  if (variable->getDiscardableAttr("stream"))
    needs.need(Capability::GeometryStreams, variable);
  auto listed = variable->getAttrOfType<ArrayAttr>(decorationsAttrName);
  for (Attribute item : listed ? listed.getValue() : ArrayRef<Attribute>()) {
    if (isa<ArrayAttr>(item))
      continue;
    auto words = dyn_cast<DenseI32ArrayAttr>(item);
    if (!words || words.empty())
      return needs.report(variable,
                          "has a decoration that is no list of words");
    auto decoration = spirv::Decoration(words[0]);
    if (decoration == spirv::Decoration::PerVertexKHR)
      needs.need(Capability::FragmentBarycentricKHR, variable);
    else if (decoration == spirv::Decoration::PerPrimitiveEXT)
      needs.need(Capability::MeshShadingEXT, variable);
    else if (decoration == spirv::Decoration::BuiltIn && words.size() == 2)
      if (std::optional<BuiltIn> builtIn = spirv::symbolizeBuiltIn(words[1]))
        needBuiltIn(*builtIn, variable);
  }
}

void Inference::needIndexing(spirv::AccessChainOp chain) {
  spirv::PointerType base = getPointerType(chain.getBasePtr());
  Type element = getArrayElement(base.getPointeeType());
  if (!element || !holdsDescriptors(base.getStorageClass()) ||
      chain.getIndices().empty() ||
      !chain.getBasePtr().getDefiningOp<spirv::AddressOfOp>() ||
      isa_and_nonnull<spirv::ConstantOp, spirv::ReferenceOfOp>(
          chain.getIndices().front().getDefiningOp()))
    return;
  auto needEither = [&](Capability dynamic, Capability nonUniform) {
    needs.need(chain->getDiscardableAttr("non_uniform") ? nonUniform : dynamic,
               chain);
  };
  auto image = dyn_cast<spirv::ImageType>(element);
  bool isStorage = image && isStorageImage(image);
  bool isBuffer = image && image.getDim() == spirv::Dim::Buffer;
  if (getOpaqueKind(element) == OpaqueKind::AccelerationStructure)
    return;
  if (image && image.getDim() == spirv::Dim::SubpassData)
    needEither(Capability::InputAttachmentArrayDynamicIndexing,
               Capability::InputAttachmentArrayNonUniformIndexing);
  else if (getEffectiveStorage(base) == StorageClass::StorageBuffer)
    needEither(Capability::StorageBufferArrayDynamicIndexing,
               Capability::StorageBufferArrayNonUniformIndexing);
  else if (base.getStorageClass() == StorageClass::Uniform)
    needEither(Capability::UniformBufferArrayDynamicIndexing,
               Capability::UniformBufferArrayNonUniformIndexing);
  else if (isBuffer && isStorage)
    needEither(Capability::StorageTexelBufferArrayDynamicIndexing,
               Capability::StorageTexelBufferArrayNonUniformIndexing);
  else if (isBuffer)
    needEither(Capability::UniformTexelBufferArrayDynamicIndexing,
               Capability::UniformTexelBufferArrayNonUniformIndexing);
  else if (isStorage)
    needEither(Capability::StorageImageArrayDynamicIndexing,
               Capability::StorageImageArrayNonUniformIndexing);
  else
    needEither(Capability::SampledImageArrayDynamicIndexing,
               Capability::SampledImageArrayNonUniformIndexing);
}

void Inference::needImageAccess(Operation *op) {
  using spirv::ImageOperands;
  if (auto mask =
          op->getAttrOfType<spirv::ImageOperandsAttr>("image_operands")) {
    if (bitEnumContainsAny(mask.getValue(),
                           ImageOperands::Offset | ImageOperands::ConstOffsets))
      needs.need(Capability::ImageGatherExtended, op);
    if (bitEnumContainsAny(mask.getValue(), ImageOperands::MinLod))
      needs.need(Capability::MinLod, op);
  }
  auto image = dyn_cast<spirv::ImageType>(op->getOperand(0).getType());
  if (!image || image.getImageFormat() != spirv::ImageFormat::Unknown ||
      image.getDim() == spirv::Dim::SubpassData)
    return;
  if (isa<spirv::ImageReadOp, ImageReadOp, ImageSparseReadOp>(op))
    needs.need(Capability::StorageImageReadWithoutFormat, op);
  else if (isa<spirv::ImageWriteOp, ImageWriteOp>(op))
    needs.need(Capability::StorageImageWriteWithoutFormat, op);
}

/// DXC knows these of an instruction that the shader spells by its number.
static std::optional<Capability> findWaveCapability(uint32_t opcode) {
  // Each holds from its opcode to the next one's.
  constexpr std::pair<uint32_t, Capability> runs[] = {
      {333, Capability::GroupNonUniform},
      {334, Capability::GroupNonUniformVote},
      {337, Capability::GroupNonUniformBallot},
      {345, Capability::GroupNonUniformShuffle},
      {347, Capability::GroupNonUniformShuffleRelative},
      {349, Capability::GroupNonUniformArithmetic},
      {365, Capability::GroupNonUniformQuad}};
  constexpr uint32_t quadSwap = 366;
  for (auto [first, capability] : llvm::reverse(runs))
    if (opcode >= first && opcode <= quadSwap)
      return capability;
  return std::nullopt;
}

/// What the operation says through an interface.
void Inference::needDeclared(Operation *op) {
  // Operations of one kind differ in this only by their properties.
  if (op->getPropertiesStorageSize() == 0 &&
      !seenKinds.insert(op->getName()).second)
    return;
  if (auto instruction = dyn_cast<InstructionOpInterface>(op))
    return needs.need(instruction.getCapability(), op);
  if (auto written = dyn_cast<InstructionOp>(op); written && !written.getSet())
    if (std::optional<Capability> capability =
            findWaveCapability(written.getOpcode()))
      return needs.need(*capability, op);
  auto query = dyn_cast<spirv::QueryCapabilityInterface>(op);
  if (!query)
    return;
  bool hasCapability = false;
  for (ArrayRef<Capability> alternatives : query.getCapabilities()) {
    hasCapability |= !llvm::is_contained(alternatives, Capability::Shader);
    // The operation's own list decides; that of its group operation is wider.
    if (alternatives.size() == 1 && alternatives[0] != Capability::Kernel)
      needs.need(alternatives[0], op);
    else if (alternatives.front() == Capability::GroupNonUniformArithmetic)
      needs.need(alternatives[0], op);
    else
      needs.needOneOf(alternatives, op);
  }
  // A capability brings its own version, or the extension that stands for it.
  if (auto least = dyn_cast<spirv::QueryMinVersionInterface>(op))
    if (!hasCapability && least.getMinVersion())
      needs.needVersion(*least.getMinVersion(), op);
}

static bool isWidthConversion(Operation *op) {
  return isa_and_nonnull<spirv::FConvertOp, spirv::UConvertOp,
                         spirv::SConvertOp>(op);
}

/// Whether a value is only moved between buffers and conversions of its width,
/// for which the storage capabilities are enough.
static bool isOnlyStored(OpResult value) {
  if (!getElementTypeOrSelf(value).isIntOrFloat())
    return false;
  unsigned width = getElementTypeOrSelf(value).getIntOrFloatBitWidth();
  if (width != 8 && width != 16)
    return false;
  auto accessesBuffer = [&](Operation *op) {
    return isa<spirv::LoadOp, spirv::StoreOp>(op) &&
           getStorageCapability(
               width, getPointerType(op->getOperand(0)).getStorageClass());
  };
  if (accessesBuffer(value.getOwner()))
    return llvm::all_of(value.getUsers(), [&](Operation *user) {
      return accessesBuffer(user) || isWidthConversion(user);
    });
  return isWidthConversion(value.getOwner()) && !value.use_empty() &&
         llvm::all_of(value.getUsers(), accessesBuffer);
}

/// Only the variable tells a `BufferBlock`, and it needs all that its parts do.
static bool pointsIntoUniform(OpResult value) {
  return isa<spirv::AccessChainOp>(value.getOwner()) &&
         getPointerType(value).getStorageClass() == StorageClass::Uniform;
}

void Inference::needOperation(Operation *op) {
  if (auto variable = dyn_cast<spirv::GlobalVariableOp>(op))
    return needVariable(variable);
  if (auto constant = dyn_cast<spirv::SpecConstantOp>(op))
    return needType(constant.getDefaultValue().getType(), StorageClass::Generic,
                    op);
  if (isa<MaximalReconvergenceOp>(op))
    return needs.needExtension("SPV_KHR_maximal_reconvergence", op);

  if (auto required = dyn_cast<RequireOp>(op)) {
    for (int32_t capability : required.getCapabilities())
      needs.needByNumber(capability, op);
    for (StringRef name :
         required.getExtensions().getAsValueRange<StringAttr>())
      needs.needExtension(name, op);
  }
  if (auto instruction = dyn_cast<InstructionOp>(op);
      instruction &&
      instruction.getSet().value_or("").starts_with("NonSemantic."))
    needs.needExtension("SPV_KHR_non_semantic_info", op);
  if (testsEarlyAndLate(op))
    needs.needExtension("SPV_AMD_shader_early_and_late_fragment_tests", op);
  for (OpResult result : op->getResults())
    if (!isOnlyStored(result) && !pointsIntoUniform(result))
      needType(result.getType(), StorageClass::Generic, op);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Type type : block.getArgumentTypes())
        needType(type, StorageClass::Generic, op);
  if (isa<spirv::ConstantOp, spirv::AddressOfOp>(op))
    return;
  needDeclared(op);
  needPointerUses(needs, op);

  StringRef name = op->getName().getStringRef();
  if (op->getDiscardableAttr("non_uniform"))
    needs.need(Capability::ShaderNonUniform, op);
  if (auto chain = dyn_cast<spirv::AccessChainOp>(op))
    needIndexing(chain);
  else if (name.starts_with("spirv.Image") ||
           name.starts_with("spirv.ext.Image"))
    needImageAccess(op);
  else if (name.starts_with("spirv.Atomic") &&
           op->getResultTypes()[0].isInteger(64))
    needs.need(Capability::Int64Atomics, op);
  else if (isa<spirv::SelectOp>(op) &&
           !isa<VectorType>(op->getOperand(0).getType()) &&
           isa<spirv::CompositeType>(op->getOperand(1).getType()))
    needs.needVersion(spirv::Version::V_1_4, op);
}

/// A cooperative matrix computes with its components, though no value has them.
void Inference::needMatrixComponents(DictionaryAttr inlineTypes,
                                     Operation *op) {
  auto getFirstOperand = [](Attribute declaration, spirv::Opcode opcode) {
    auto words = dyn_cast_if_present<ArrayAttr>(declaration);
    return words && words.size() > 1 &&
                   words[0] == Builder(words.getContext())
                                   .getI32IntegerAttr(int32_t(opcode))
               ? words[1]
               : Attribute();
  };
  for (NamedAttribute declared : inlineTypes) {
    auto component = dyn_cast_if_present<TypeAttr>(getFirstOperand(
        declared.getValue(), spirv::Opcode::OpTypeCooperativeMatrixKHR));
    if (!component)
      continue;
    auto written = dyn_cast<spirv::StructType>(component.getValue());
    if (!written || !written.isIdentified())
      needType(component.getValue(), StorageClass::Generic, op);
    else if (auto width = dyn_cast_if_present<DenseI32ArrayAttr>(
                 getFirstOperand(inlineTypes.get(written.getIdentifier()),
                                 spirv::Opcode::OpTypeInt));
             width && !width.empty() && llvm::isUInt<7>(width[0]))
      needScalar(IntegerType::get(op->getContext(), width[0]),
                 StorageClass::Generic, op);
  }
}

FailureOr<Requirements> Inference::run() {
  Operation *origin = module;
  for (auto entry : module.getOps<spirv::EntryPointOp>()) {
    origin = entry;
    for (auto symbol : entry.getInterface().getAsRange<SymbolRefAttr>())
      stages[symbol.getRootReference()] = entry.getExecutionModel();
    needDeclared(entry);
  }
  needs.need(Capability::Shader, origin);
  if (module.getMemoryModel() == spirv::MemoryModel::Vulkan)
    needs.need(Capability::VulkanMemoryModel, origin);
  module.walk<WalkOrder::PreOrder>([&](Operation *op) { needOperation(op); });
  if (auto types = module->getAttrOfType<DictionaryAttr>(inlineTypesAttrName))
    needMatrixComponents(types, origin);
  return needs.finish();
}

FailureOr<Requirements>
inferRequirements(spirv::ModuleOp module,
                  ArrayRef<std::string> allowedExtensions) {
  // As with DXC, the source may name an extension that the flags do not.
  std::vector<std::string> allowed = allowedExtensions;
  if (!allowed.empty())
    module.walk([&](RequireOp op) {
      for (StringRef name : op.getExtensions().getAsValueRange<StringAttr>())
        allowed.push_back(name.str());
    });
  return Inference(module, allowed).run();
}

} // namespace mlir::hlslres::spirv_ext
