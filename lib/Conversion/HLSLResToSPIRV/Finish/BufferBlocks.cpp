// Spells storage buffers as SPIR-V before 1.3 does without an extension.

#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_SPIRVUSEBUFFERBLOCKSPASS
#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;
using spirv::StorageClass;

static bool pointsToStorageBuffer(Type type) {
  auto pointer = dyn_cast<spirv::PointerType>(type);
  return pointer && pointer.getStorageClass() == StorageClass::StorageBuffer;
}

/// The older form has neither variable pointers nor bytes.
static bool needsStorageBufferClass(Operation *op) {
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (llvm::any_of(block.getArgumentTypes(), pointsToStorageBuffer))
        return true;
  if (isa<spirv::AddressOfOp>(op))
    return false;
  if (isa<spirv::AccessChainOp>(op)) {
    auto pointer = cast<spirv::PointerType>(op->getResultTypes()[0]);
    return pointsToStorageBuffer(pointer) &&
           getElementTypeOrSelf(pointer.getPointeeType()).isInteger(8);
  }
  return llvm::any_of(op->getResultTypes(), pointsToStorageBuffer) ||
         llvm::any_of(
             llvm::drop_begin(op->getOperandTypes(), op->getNumOperands() != 0),
             pointsToStorageBuffer);
}

namespace {

class BlockRespeller {
public:
  explicit BlockRespeller(spirv::ModuleOp module)
      : module(module), names(module->getAttrOfType<DictionaryAttr>(
                            spirv_ext::structNamesAttrName)) {}

  void run();

private:
  Type respellBlock(spirv::StructType block);
  Type respellVariable(Type pointee);

  spirv::ModuleOp module;
  NamedAttrList names;
  /// Blocks, and arrays of them.
  DenseMap<Type, Type> respelled;
};

} // namespace

Type BlockRespeller::respellBlock(spirv::StructType block) {
  MLIRContext *context = block.getContext();
  SmallVector<Type> members(block.getElementTypes());
  SmallVector<uint32_t> offsets;
  for (unsigned index = 0; block.hasOffset() && index < members.size(); ++index)
    offsets.push_back(block.getMemberOffset(index));
  SmallVector<spirv::StructType::MemberDecorationInfo> ofMembers;
  block.getMemberDecorations(ofMembers);
  spirv::StructType::StructDecorationInfo decoration(
      spirv::Decoration::BufferBlock, UnitAttr::get(context));
  if (!block.isIdentified())
    return spirv::StructType::get(members, offsets, ofMembers, decoration);

  // An identifier has one body in a context, so the new one is free or right.
  std::string identifier = (block.getIdentifier() + "$buffer").str();
  auto type = spirv::StructType::getIdentified(context, identifier);
  (void)type.trySetBody(members, offsets, ofMembers, decoration);
  if (Attribute listed = names.erase(block.getIdentifier()))
    names.set(identifier, listed);
  return type;
}

Type BlockRespeller::respellVariable(Type pointee) {
  if (Type known = respelled.lookup(pointee))
    return known;
  Type type = pointee;
  if (auto array = dyn_cast<spirv::ArrayType>(pointee))
    type = spirv::ArrayType::get(respellVariable(array.getElementType()),
                                 array.getNumElements());
  else if (auto array = dyn_cast<spirv::RuntimeArrayType>(pointee))
    type =
        spirv::RuntimeArrayType::get(respellVariable(array.getElementType()));
  else if (auto block = dyn_cast<spirv::StructType>(pointee))
    type = respellBlock(block);
  return respelled[pointee] = type;
}

void BlockRespeller::run() {
  auto getPointee = [](Type pointer) {
    return cast<spirv::PointerType>(pointer).getPointeeType();
  };
  for (auto variable : module.getOps<spirv::GlobalVariableOp>())
    if (pointsToStorageBuffer(variable.getType()))
      variable.setType(spirv::PointerType::get(
          respellVariable(getPointee(variable.getType())),
          StorageClass::Uniform));
  module.walk([&](Operation *op) {
    for (Value value : op->getResults()) {
      if (!pointsToStorageBuffer(value.getType()))
        continue;
      Type pointee = getPointee(value.getType());
      value.setType(spirv::PointerType::get(
          respelled.lookup_or(pointee, pointee), StorageClass::Uniform));
    }
  });
  if (!names.empty())
    module->setDiscardableAttr(spirv_ext::structNamesAttrName,
                               names.getDictionary(module.getContext()));
}

namespace {

struct UseBufferBlocksPass
    : hlslres::impl::SPIRVUseBufferBlocksPassBase<UseBufferBlocksPass> {
  void runOnOperation() override {
    auto findObstacle = [](Operation *op) {
      return WalkResult(failure(needsStorageBufferClass(op)));
    };
    for (auto module : getOperation().getOps<spirv::ModuleOp>()) {
      spirv::VerCapExtAttr triple = module.getVceTripleAttr();
      if ((!triple || triple.getVersion() < spirv::Version::V_1_3) &&
          !module.walk(findObstacle).wasInterrupted())
        BlockRespeller(module).run();
    }
  }
};

} // namespace
