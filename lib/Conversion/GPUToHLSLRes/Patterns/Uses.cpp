// Finds out what is done to a memref, which decides the type of its root.

#include "View.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

static bool mayWrite(Operation *user, Value memref) {
  auto effects = dyn_cast<MemoryEffectOpInterface>(user);
  if (!effects)
    return !isa<memref::PrefetchOp>(user);
  SmallVector<MemoryEffects::EffectInstance> list;
  effects.getEffects(list);
  return llvm::any_of(list, [&](const MemoryEffects::EffectInstance &effect) {
    return isa<MemoryEffects::Write>(effect.getEffect()) &&
           (!effect.getValue() || effect.getValue() == memref);
  });
}

/// The values that control flow, or an op that only renames, makes of `use`.
static SmallVector<Value> getForwarded(OpOperand &use) {
  Operation *user = use.getOwner();
  if (isa<memref::DistinctObjectsOp>(user))
    return {user->getResult(use.getOperandNumber())};
  if (auto branch = dyn_cast<BranchOpInterface>(user))
    if (auto argument =
            branch.getSuccessorBlockArgument(use.getOperandNumber()))
      return {*argument};
  auto owner = dyn_cast<RegionBranchOpInterface>(
      user->hasTrait<OpTrait::IsTerminator>() ? user->getParentOp() : user);
  if (!owner)
    return {};
  RegionBranchSuccessorMapping inputs;
  owner.getSuccessorOperandInputMapping(inputs);
  return inputs.lookup(&use);
}

MemRefUses::MemRefUses(ValueRange memrefs) {
  SetVector<Value> aliases(memrefs.begin(), memrefs.end());
  for (size_t next = 0; next < aliases.size(); ++next) {
    for (OpOperand &use : aliases[next].getUses()) {
      Operation *user = use.getOwner();
      if (SmallVector<Value> forwarded = getForwarded(use);
          !forwarded.empty()) {
        aliases.insert_range(forwarded);
        continue;
      }
      isWritten |= mayWrite(user, use.get());
      isAtomic |= isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(user);
      isViewed |= isa<memref::ViewOp>(user);
      isReinterpreted |= isa<memref::ReinterpretCastOp>(user);
      holdsMatrices |=
          isa<gpu::SubgroupMmaLoadMatrixOp, gpu::SubgroupMmaStoreMatrixOp>(
              user);
      if (!isMemoryEffectFree(user) && !isa<memref::DeallocOp>(user))
        accessedTypes.insert(getElementTypeOrSelf(use.get()));
      for (Value result : user->getResults())
        if (isa<BaseMemRefType>(result.getType()))
          aliases.insert(result);
    }
  }
}

Type MemRefUses::getElementType(Type declared) const {
  if (!isViewed || accessedTypes.empty())
    return declared;
  Type first = accessedTypes.front();
  if (accessedTypes.size() == 1)
    return first;
  // Integers hold the bits of floats.
  for (Type type : accessedTypes)
    if (!type.isSignlessIntOrFloat() ||
        type.getIntOrFloatBitWidth() != first.getIntOrFloatBitWidth())
      return {};
  return IntegerType::get(first.getContext(), first.getIntOrFloatBitWidth());
}

Type MemRefUses::getCellType(Type element) const {
  if (!isAtomic || !element.isIntOrFloat() ||
      !hlslres::detail::isNumeric(element))
    return getStoredType(element);
  return IntegerType::get(element.getContext(),
                          std::max(element.getIntOrFloatBitWidth(), 32u));
}
