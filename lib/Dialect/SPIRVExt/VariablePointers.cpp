#include "VariablePointers.h"

#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "mlir/IR/Matchers.h"

namespace mlir::hlslres::spirv_ext {

using spirv::Capability;
using spirv::StorageClass;

static std::optional<StorageClass> getLogicalStorage(Type type) {
  auto pointer = dyn_cast<spirv::PointerType>(type);
  if (!pointer ||
      pointer.getStorageClass() == StorageClass::PhysicalStorageBuffer)
    return std::nullopt;
  return pointer.getStorageClass();
}

static void needVariablePointer(NeedCollector &needs, StorageClass storage,
                                Operation *op, StringRef verb) {
  if (storage == StorageClass::StorageBuffer)
    needs.need(Capability::VariablePointersStorageBuffer, op);
  else if (storage == StorageClass::Workgroup)
    needs.need(Capability::VariablePointers, op);
  else if (storage != StorageClass::PhysicalStorageBuffer)
    needs.report(op, verb + " a pointer to " + stringifyStorageClass(storage) +
                         " storage, which Vulkan never allows");
}

void needPointerInVariable(NeedCollector &needs, StorageClass storage,
                           Operation *variable) {
  needVariablePointer(needs, storage, variable, "holds");
}

/// Appends the values that a choice picks from; false if it is no choice.
static bool appendAlternatives(Value value, SmallVectorImpl<Value> &values) {
  if (auto select = value.getDefiningOp<spirv::SelectOp>()) {
    values.append({select.getTrueValue(), select.getFalseValue()});
    return true;
  }
  if (Operation *op = value.getDefiningOp()) {
    if (!isa<spirv::SelectionOp, spirv::LoopOp>(op))
      return false;
    values.push_back(op->getRegion(0).back().back().getOperand(
        cast<OpResult>(value).getResultNumber()));
    return true;
  }
  auto argument = cast<BlockArgument>(value);
  for (BlockOperand &edge : argument.getOwner()->getUses())
    values.push_back(cast<BranchOpInterface>(edge.getOwner())
                         .getSuccessorOperands(
                             edge.getOperandNumber())[argument.getArgNumber()]);
  return !argument.getOwner()->isEntryBlock();
}

/// Whether every pointer that `choice` can be points into one buffer. A pointer
/// from memory or from a caller could point anywhere.
static bool staysInOneBuffer(Value choice) {
  // The variable, and the index if it is an array of buffers.
  std::optional<std::pair<Attribute, OpFoldResult>> buffer;
  DenseSet<Value> seen;
  SmallVector<Value> worklist{choice};
  while (!worklist.empty()) {
    Value pointer = worklist.pop_back_val();
    if (!seen.insert(pointer).second || appendAlternatives(pointer, worklist) ||
        pointer.getDefiningOp<spirv::UndefOp>())
      continue;
    OpFoldResult element;
    Operation *op = pointer.getDefiningOp();
    if (isa_and_nonnull<spirv::AccessChainOp, spirv::PtrAccessChainOp>(op)) {
      auto base = op->getOperand(0).getDefiningOp<spirv::AddressOfOp>();
      if (!base || op->getNumOperands() < 2 ||
          isa<spirv::StructType>(
              cast<spirv::PointerType>(base.getType()).getPointeeType())) {
        worklist.push_back(op->getOperand(0));
        continue;
      }
      Attribute constant;
      element = matchPattern(op->getOperand(1), m_Constant(&constant))
                    ? OpFoldResult(constant)
                    : op->getOperand(1);
      op = base;
    }
    auto address = dyn_cast_or_null<spirv::AddressOfOp>(op);
    if (!address)
      return false;
    std::pair<Attribute, OpFoldResult> found{address.getVariableAttr(),
                                             element};
    if (buffer && *buffer != found)
      return false;
    buffer = found;
  }
  return true;
}

static void needChoice(NeedCollector &needs, Value choice, Operation *op) {
  Type type = choice.getType();
  if (isa<spirv::ImageType, spirv::SampledImageType>(type) ||
      getOpaqueKind(type))
    return needs.report(op, "chooses between images or samplers, which Vulkan "
                            "never allows");
  std::optional<StorageClass> storage = getLogicalStorage(type);
  if (!storage)
    return;
  needVariablePointer(needs, *storage, op, "chooses");
  if (storage == StorageClass::StorageBuffer &&
      !needs.has(Capability::VariablePointers) && !staysInOneBuffer(choice))
    needs.need(Capability::VariablePointers, op);
}

static bool isVariablePointer(Value pointer) {
  SmallVector<Value, 1> sources;
  while (Operation *op = pointer.getDefiningOp()) {
    if (isa<spirv::AccessChainOp>(op))
      pointer = op->getOperand(0);
    else if (op->getNumRegions() && appendAlternatives(pointer, sources))
      pointer = sources.pop_back_val();
    else
      break;
  }
  if (auto argument = dyn_cast<BlockArgument>(pointer))
    return !argument.getOwner()->isEntryBlock();
  return !pointer.getDefiningOp<spirv::AddressOfOp>();
}

void needPointerUses(NeedCollector &needs, Operation *op) {
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (!block.isEntryBlock())
        for (BlockArgument argument : block.getArguments())
          needChoice(needs, argument, op);
  if (isa<spirv::SelectOp>(op))
    return needChoice(needs, op->getResult(0), op);
  if (isa<ArrayLengthOp>(op) && isVariablePointer(op->getOperand(0)))
    return needs.report(op, "measures a buffer that is chosen at run time, "
                            "which Vulkan never allows");

  for (Type type : op->getOperandTypes()) {
    std::optional<StorageClass> storage = getLogicalStorage(type);
    if (!storage)
      continue;
    if (isa<spirv::CompositeConstructOp, spirv::CompositeInsertOp>(op))
      needs.report(op, "puts a pointer into a composite, which Vulkan never "
                       "allows; store it through an access chain");
    else if (isa<spirv::ReturnValueOp>(op))
      needVariablePointer(needs, *storage, op, "returns");
    else if (isa<spirv::PtrAccessChainOp>(op))
      needVariablePointer(needs, *storage, op, "offsets");
    else if (isa<spirv::FunctionCallOp>(op) &&
             !llvm::is_contained({StorageClass::Function, StorageClass::Private,
                                  StorageClass::Workgroup,
                                  StorageClass::UniformConstant},
                                 *storage))
      needVariablePointer(needs, *storage, op, "passes");
  }
}

} // namespace mlir::hlslres::spirv_ext
