// Variables and their accesses.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Verification.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::hlslres;

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;
using Uses = SmallPtrSetImpl<OpOperand *>;

static bool fits(Attribute initialValue, Type type) {
  SmallVector<std::pair<Attribute, Type>> pending{{initialValue, type}};
  while (!pending.empty()) {
    auto [value, expected] = pending.pop_back_val();
    if (auto list = dyn_cast<ArrayAttr>(value)) {
      if (!isa<StructType, ArrayType, MatrixType>(expected) ||
          list.size() != getNumParts(expected))
        return false;
      for (auto [index, part] : llvm::enumerate(list))
        pending.emplace_back(part, getPartType(expected, index));
    } else if (!isa<ZeroAttr>(value) &&
               !(isa<IntegerAttr, FloatAttr, DenseIntOrFPElementsAttr>(value) &&
                 cast<TypedAttr>(value).getType() == expected)) {
      return false;
    }
  }
  return true;
}

LogicalResult GlobalOp::verify() {
  if (failed(verifyMemoryType([&] { return emitOpError(); }, getType())))
    return failure();
  if (getSpace() == MemorySpace::Local)
    return emitOpError("must be 'static' or 'groupshared'");
  if (getSpace() == MemorySpace::Groupshared &&
      (getInitialValue() || containsHandle(getType())))
    return emitOpError("a groupshared variable has no initial value and holds "
                       "no handle");
  if (getInitialValue() && !fits(*getInitialValue(), getType()))
    return emitOpError("the initial value does not fit ") << getType();
  return success();
}

LogicalResult AddressOfOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto global =
      lookUpOrReport<GlobalOp>(symbols, *this, getGlobalAttr(), "a global");
  if (!global)
    return failure();
  if (global.getRefType() != getType())
    return noteDeclaration(emitOpError("must return ") << global.getRefType(),
                           global);
  return success();
}

void AddressOfOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getResult(), getGlobal());
}

LogicalResult VariableOp::verify() {
  if (getType().getSpace() != MemorySpace::Local)
    return emitOpError("must return a local reference");
  return success();
}

SmallVector<MemorySlot> VariableOp::getPromotableSlots() {
  Type type = getType().getPointeeType();
  if (isa<StructType, ArrayType, MatrixType>(type))
    return {};
  return {{getResult(), type}};
}

Value VariableOp::getDefaultValue(const MemorySlot &slot, OpBuilder &builder) {
  return ub::PoisonOp::create(builder, getLoc(), slot.elemType);
}

void VariableOp::handleBlockArgument(const MemorySlot &, BlockArgument,
                                     OpBuilder &) {}

std::optional<PromotableAllocationOpInterface>
VariableOp::handlePromotionComplete(const MemorySlot &, Value defaultValue,
                                    OpBuilder &) {
  if (defaultValue && defaultValue.use_empty())
    defaultValue.getDefiningOp()->erase();
  erase();
  return std::nullopt;
}

LogicalResult LoadOp::verify() { return verifyPath(*this, getType()); }

OpFoldResult LoadOp::fold(FoldAdaptor) {
  return succeeded(foldPath(*this)) ? getResult() : OpFoldResult();
}

void LoadOp::getEffects(Effects &effects) {
  effects.emplace_back(MemoryEffects::Read::get(), &getRootMutable());
  if (getIsVolatile())
    effects.emplace_back(MemoryEffects::Write::get(), &getRootMutable());
}

bool LoadOp::loadsFrom(const MemorySlot &slot) { return getRoot() == slot.ptr; }

bool LoadOp::storesTo(const MemorySlot &) { return false; }

Value LoadOp::getStored(const MemorySlot &, OpBuilder &, Value,
                        const DataLayout &) {
  llvm_unreachable("a load stores nothing");
}

bool LoadOp::canUsesBeRemoved(const MemorySlot &slot, const Uses &,
                              SmallVectorImpl<OpOperand *> &,
                              const DataLayout &) {
  return loadsFrom(slot) && getStaticPath().empty() && !getIsVolatile();
}

DeletionKind LoadOp::removeBlockingUses(const MemorySlot &, const Uses &,
                                        OpBuilder &, Value reachingDefinition,
                                        const DataLayout &) {
  getResult().replaceAllUsesWith(reachingDefinition);
  return DeletionKind::Delete;
}

LogicalResult StoreOp::verify() {
  return verifyPath(*this, getValue().getType());
}

LogicalResult StoreOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  return foldPath(*this);
}

void StoreOp::getEffects(Effects &effects) {
  effects.emplace_back(MemoryEffects::Write::get(), &getRootMutable());
  if (getIsVolatile())
    effects.emplace_back(MemoryEffects::Read::get(), &getRootMutable());
}

bool StoreOp::loadsFrom(const MemorySlot &) { return false; }

bool StoreOp::storesTo(const MemorySlot &slot) { return getRoot() == slot.ptr; }

Value StoreOp::getStored(const MemorySlot &, OpBuilder &, Value,
                         const DataLayout &) {
  return getValue();
}

bool StoreOp::canUsesBeRemoved(const MemorySlot &slot, const Uses &,
                               SmallVectorImpl<OpOperand *> &,
                               const DataLayout &) {
  return storesTo(slot) && getStaticPath().empty() && !getIsVolatile();
}

DeletionKind StoreOp::removeBlockingUses(const MemorySlot &, const Uses &,
                                         OpBuilder &, Value,
                                         const DataLayout &) {
  return DeletionKind::Delete;
}

LogicalResult AtomicOp::verify() {
  if (getRoot().getType().getSpace() != MemorySpace::Groupshared)
    return emitOpError("needs a groupshared variable");
  if (failed(verifyAtomicOperands(*this, getKind(), getCompare())))
    return failure();
  return verifyPath(*this, getType());
}

OpFoldResult AtomicOp::fold(FoldAdaptor) {
  return succeeded(foldPath(*this)) ? getResult() : OpFoldResult();
}

LogicalResult BarrierOp::verify() {
  if (!bitEnumContainsAny(getFlags(), BarrierFlags::GroupMemory |
                                          BarrierFlags::DeviceMemory))
    return emitOpError("must order 'group_memory' or 'device_memory'");
  return success();
}
