// The Vulkan features that a module needs and that no capability stands for.

#include "Features.h"

#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::spirv_ext {

using spirv::StorageClass;

Type getArrayElement(Type type) {
  if (isa<spirv::ArrayType, spirv::RuntimeArrayType>(type))
    return cast<spirv::CompositeType>(type).getElementType(0);
  return {};
}

Type getDescriptor(spirv::PointerType variable) {
  Type element = getArrayElement(variable.getPointeeType());
  return element ? element : variable.getPointeeType();
}

StorageClass getEffectiveStorage(spirv::PointerType pointer) {
  auto block = dyn_cast<spirv::StructType>(getDescriptor(pointer));
  return block && block.hasDecoration(spirv::Decoration::BufferBlock)
             ? StorageClass::StorageBuffer
             : pointer.getStorageClass();
}

/// Chooses by the memory that the operation works on.
static StringRef getAtomicsFeature(Operation *atomic, StringRef shared,
                                   StringRef image, StringRef buffer) {
  StorageClass storage =
      cast<spirv::PointerType>(atomic->getOperand(0).getType())
          .getStorageClass();
  return storage == StorageClass::Workgroup ||
                 storage == StorageClass::TaskPayloadWorkgroupEXT
             ? shared
         : storage == StorageClass::Image ? image
                                          : buffer;
}

StringRef getInt64AtomicsFeature(Operation *atomic) {
  return getAtomicsFeature(atomic, "shaderSharedInt64Atomics",
                           "shaderImageInt64Atomics",
                           "shaderBufferInt64Atomics");
}

namespace {

/// Vulkan's "Offset and Stride Assignment", without the scalar layout.
class BlockRules {
public:
  BlockRules(bool isUniform, bool isRelaxed)
      : isUniform(isUniform), isRelaxed(isRelaxed) {}

  /// Only the offset within 16 bytes matters to what a type holds.
  bool allow(Type type, uint64_t offset = 0) {
    std::pair key(type, offset % 16);
    if (auto known = verdicts.find(key); known != verdicts.end())
      return known->second;
    bool verdict = check(type, key.second);
    return verdicts[key] = verdict;
  }

private:
  bool check(Type type, uint64_t offset);
  bool checkMembers(spirv::StructType record, uint64_t offset);
  uint64_t getAlignment(Type type);
  static uint64_t getSize(Type type);
  static uint64_t getStride(Type array);

  bool isUniform, isRelaxed;
  DenseMap<std::pair<Type, uint64_t>, bool> verdicts;
  DenseMap<Type, uint64_t> alignments;
};

} // namespace

static bool isNumber(Type type) {
  return getElementTypeOrSelf(type).isIntOrFloat() &&
         !isa<spirv::MatrixType>(type);
}

/// 0 unless the type is an array.
uint64_t BlockRules::getStride(Type array) {
  if (auto bounded = dyn_cast<spirv::ArrayType>(array))
    return bounded.getArrayStride();
  auto unbounded = dyn_cast<spirv::RuntimeArrayType>(array);
  return unbounded ? unbounded.getArrayStride() : 0;
}

uint64_t BlockRules::getSize(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getNumElements() * getSize(vector.getElementType());
  if (auto array = dyn_cast<spirv::ArrayType>(type))
    return uint64_t(array.getNumElements() - 1) * array.getArrayStride() +
           getSize(array.getElementType());
  auto record = dyn_cast<spirv::StructType>(type);
  if (!record || !record.hasOffset())
    return type.isIntOrFloat() ? type.getIntOrFloatBitWidth() / 8 : 0;
  unsigned last = 0;
  for (unsigned index : llvm::seq(record.getNumElements()))
    if (record.getMemberOffset(index) > record.getMemberOffset(last))
      last = index;
  return record.getMemberOffset(last) + getSize(record.getElementType(last));
}

uint64_t BlockRules::getAlignment(Type type) {
  if (isNumber(type))
    return llvm::PowerOf2Ceil(std::max<uint64_t>(getSize(type), 1));
  if (uint64_t known = alignments.lookup(type))
    return known;
  uint64_t alignment = isUniform ? 16 : 1;
  if (auto record = dyn_cast<spirv::StructType>(type))
    for (Type member : record.getElementTypes())
      alignment = std::max(alignment, getAlignment(member));
  else if (auto array = dyn_cast<spirv::CompositeType>(type))
    alignment = std::max(alignment, getAlignment(array.getElementType(0)));
  return alignments[type] = alignment;
}

bool BlockRules::checkMembers(spirv::StructType record, uint64_t offset) {
  SmallVector<std::pair<uint64_t, Type>> members;
  for (unsigned index : llvm::seq(record.getNumElements()))
    members.emplace_back(record.getMemberOffset(index),
                         record.getElementType(index));
  llvm::sort(members, llvm::less_first());
  uint64_t end = 0;
  for (auto [start, member] : members) {
    uint64_t size = getSize(member), alignment = getAlignment(member);
    uint64_t inRow = (offset + start) % 16;
    bool isPlacedWell = isRelaxed && isa<VectorType>(member)
                            ? inRow == 0 || inRow + size <= 16
                            : start % alignment == 0;
    if (!isPlacedWell || start < end || !allow(member, inRow))
      return false;
    // Nothing may lie in the padding of an array or a struct.
    end = isNumber(member) ? start + size
                           : llvm::alignTo(start + size, alignment);
  }
  return true;
}

bool BlockRules::check(Type type, uint64_t offset) {
  if (auto record = dyn_cast<spirv::StructType>(type))
    return !record.hasOffset() || checkMembers(record, offset);
  uint64_t stride = getStride(type);
  if (!stride)
    return true;
  auto bounded = dyn_cast<spirv::ArrayType>(type);
  unsigned count = std::min(bounded ? bounded.getNumElements() : 16, 16U);
  return stride % getAlignment(type) == 0 &&
         llvm::all_of(llvm::seq(count), [&](unsigned index) {
           return allow(cast<spirv::CompositeType>(type).getElementType(0),
                        offset + index * stride);
         });
}

/// Empty if every device of the module's version takes the block's layout.
static StringRef getLayoutFeature(spirv::PointerType pointer,
                                  spirv::Version version) {
  auto block = dyn_cast<spirv::StructType>(getDescriptor(pointer));
  if (!block)
    return "";
  bool isUniform = getEffectiveStorage(pointer) == StorageClass::Uniform;
  if (!BlockRules(isUniform, /*isRelaxed=*/true).allow(block))
    return "scalarBlockLayout";
  if (version < spirv::Version::V_1_3 &&
      !BlockRules(isUniform, /*isRelaxed=*/false).allow(block))
    return "VK_KHR_relaxed_block_layout";
  return "";
}

/// Vulkan goes by the declaration, and not by what the code does.
static bool isDeclaredWritable(spirv::PointerType pointer) {
  if (auto image = dyn_cast<spirv::ImageType>(getDescriptor(pointer)))
    return image.getSamplerUseInfo() == spirv::ImageSamplerUseInfo::NoSampler &&
           image.getDim() != spirv::Dim::SubpassData;
  auto block = dyn_cast<spirv::StructType>(getDescriptor(pointer));
  if (!block || getEffectiveStorage(pointer) != StorageClass::StorageBuffer)
    return false;
  SmallVector<spirv::StructType::MemberDecorationInfo> decorations;
  block.getMemberDecorations(decorations);
  return llvm::count_if(decorations, [](const auto &info) {
           return info.decoration == spirv::Decoration::NonWritable;
         }) != block.getNumElements();
}

static bool isExtendedSubgroupType(Type type) {
  Type scalar = getElementTypeOrSelf(type);
  return scalar.isF16() || scalar.isInteger(8) || scalar.isInteger(16) ||
         scalar.isInteger(64);
}

bool testsEarlyAndLate(Operation *op) {
  using Mode = spirv::ExecutionMode;
  auto mode = dyn_cast<spirv::ExecutionModeOp>(op);
  return mode &&
         (mode.getExecutionMode() == Mode::EarlyAndLateFragmentTestsAMD ||
          (mode.getExecutionMode() >= Mode::StencilRefUnchangedFrontAMD &&
           mode.getExecutionMode() <= Mode::StencilRefLessBackAMD));
}

static StringRef getOperationFeature(Operation *op) {
  if (testsEarlyAndLate(op))
    return "shaderEarlyAndLateFragmentTests";
  StringRef name = op->getName().getStringRef();
  if (isa<MaximalReconvergenceOp>(op))
    return "shaderMaximalReconvergence";
  if (name.starts_with("spirv.Atomic") &&
      llvm::any_of(op->getResultTypes(),
                   [](Type type) { return type.isInteger(64); }))
    return getInt64AtomicsFeature(op);
  if (isa<spirv::AtomicExchangeOp>(op) && op->getResultTypes()[0].isF32())
    return getAtomicsFeature(op, "shaderSharedFloat32Atomics",
                             "shaderImageFloat32Atomics",
                             "shaderBufferFloat32Atomics");
  if (name.contains(".GroupNonUniform") &&
      llvm::any_of(op->getOperandTypes(), isExtendedSubgroupType))
    return "shaderSubgroupExtendedTypes";
  return "";
}

static StringRef getStoresFeature(spirv::ExecutionModel stage) {
  if (stage == spirv::ExecutionModel::Fragment)
    return "fragmentStoresAndAtomics";
  return stage < spirv::ExecutionModel::Fragment
             ? "vertexPipelineStoresAndAtomics"
             : "";
}

SmallVector<FeatureUse> findOtherFeatures(spirv::ModuleOp module) {
  std::map<StringRef, Location> features;
  for (auto variable : module.getOps<spirv::GlobalVariableOp>()) {
    auto pointer = cast<spirv::PointerType>(variable.getType());
    features.try_emplace(getLayoutFeature(pointer, getVersion(module)),
                         variable.getLoc());
    if (!isDeclaredWritable(pointer))
      continue;
    for (auto entry : module.getOps<spirv::EntryPointOp>())
      features.try_emplace(getStoresFeature(entry.getExecutionModel()),
                           variable.getLoc());
  }
  module.walk([&](Operation *op) {
    if (op->getNumResults() == 1 &&
        isa<InstructionOp, spirv::ConvertUToPtrOp>(op))
      if (auto pointer = dyn_cast<spirv::PointerType>(op->getResultTypes()[0]))
        features.try_emplace(getLayoutFeature(pointer, getVersion(module)),
                             op->getLoc());
    features.try_emplace(getOperationFeature(op), op->getLoc());
  });
  features.erase("");
  return llvm::map_to_vector(features, [](const auto &feature) {
    return FeatureUse{feature.first, feature.second};
  });
}

} // namespace mlir::hlslres::spirv_ext
