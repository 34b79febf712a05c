// Variables and their accesses.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Verification.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::hlslres;

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;
using Uses = SmallPtrSetImpl<OpOperand *>;

static LogicalResult verifyInitialValue(GlobalOp op) {
  auto misfit = [&] {
    return op.emitOpError("the initial value does not fit ")
           << op.getType() << ": expected ";
  };
  SmallVector<std::pair<Attribute, Type>> pending{
      {*op.getInitialValue(), op.getType()}};
  while (!pending.empty()) {
    auto [value, expected] = pending.pop_back_val();
    if (auto list = dyn_cast<ArrayAttr>(value)) {
      if (!isa<StructType, ArrayType, MatrixType>(expected))
        return misfit() << expected << ", found a list";
      if (list.size() != getNumParts(expected))
        return misfit() << "a list of " << getNumParts(expected)
                        << ", found one of " << list.size();
      for (auto [index, part] : llvm::enumerate(list))
        pending.emplace_back(part, getPartType(expected, index));
    } else if (!isa<ZeroAttr>(value) &&
               !(isa<IntegerAttr, FloatAttr, DenseIntOrFPElementsAttr>(value) &&
                 cast<TypedAttr>(value).getType() == expected)) {
      return misfit() << expected << ", found " << value;
    }
  }
  return success();
}

LogicalResult GlobalOp::verify() {
  if (failed(verifyMemoryType([&] { return emitOpError(); }, getType())))
    return failure();
  StringRef space = stringifyEnum(getSpace());
  if (llvm::is_contained(
          {MemorySpace::Local, MemorySpace::Buffer, MemorySpace::Addressed},
          getSpace()))
    return emitOpError("cannot be in the space '") << space << "'";
  if (getSpace() != MemorySpace::Static && getInitialValue())
    return emitOpError("a ")
           << space << " variable has no initial value, but this has "
           << *getInitialValue();
  if (getSpace() != MemorySpace::Static && containsHandle(getType()))
    return emitOpError("a ")
           << space << " variable holds no handle, but this is " << getType();
  return getInitialValue() ? verifyInitialValue(*this) : success();
}

LogicalResult AddressOfOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto global =
      lookUpOrReport<GlobalOp>(symbols, *this, getGlobalAttr(), "a global");
  if (!global)
    return failure();
  if (global.getRefType() != getType())
    return noteDeclaration(emitOpError("must return ")
                               << global.getRefType() << ", not " << getType(),
                           global);
  return success();
}

void AddressOfOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getResult(), getGlobal());
}

LogicalResult VariableOp::verify() {
  if (getType().getSpace() != MemorySpace::Local)
    return emitOpError("must return a local reference, not ") << getType();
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
  MemorySpace space = getRoot().getType().getSpace();
  if (space != MemorySpace::Groupshared && space != MemorySpace::MeshPayload)
    return emitOpError("needs a groupshared variable, not ")
           << getRoot().getType();
  if (failed(verifyAtomicOperands(*this, getKind(), getCompare())))
    return failure();
  return verifyPath(*this, getType());
}

OpFoldResult AtomicOp::fold(FoldAdaptor) {
  return succeeded(foldPath(*this)) ? getResult() : OpFoldResult();
}

LogicalResult BarrierOp::verify() {
  if (bitEnumClear(getFlags(), BarrierFlags::GroupSync) == BarrierFlags::None)
    return emitOpError(
               "must order 'group_memory' or 'device_memory', but has only '")
           << stringifyEnum(getFlags()) << "'";
  return success();
}
