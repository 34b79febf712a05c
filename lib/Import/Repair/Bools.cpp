// Memory holds a bool as a word, and clang accesses it so. But it gives a
// constant matrix, and the temporary of an `out` parameter, the type of a
// register: `i1`.
// It also converts to and from `i1` in ways that HLSL does not.

#include "Import/Memory/Address.h"
#include "Import/Steps.h"
#include "Signatures.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace llvm::hlslres {
namespace {

bool isBits(Type *type) {
  return type->isVectorTy() && type->getScalarType()->isIntegerTy(1);
}

bool containsBits(Type *type) {
  return type->isAggregateType() ? any_of(type->subtypes(), containsBits)
                                 : isBits(type);
}

/// In a struct, the padding behind a member of this type makes up for so much.
uint64_t getMissingBytes(Type *type, const DataLayout &layout) {
  if (type->isArrayTy())
    return type->getArrayNumElements() *
           getMissingBytes(type->getArrayElementType(), layout);
  if (!isBits(type))
    return 0;
  uint64_t lanes = cast<FixedVectorType>(type)->getNumElements();
  return 4 * lanes - alignTo(divideCeil(lanes, 8),
                             layout.getABITypeAlign(type->getScalarType()));
}

Constant *widen(Constant *value, const DataLayout &layout) {
  Type *type = value->getType();
  if (!containsBits(type))
    return value;
  LLVMContext &context = type->getContext();
  SmallVector<Constant *> parts;
  uint64_t missing = 0;
  for (unsigned index = 0; Constant *part = value->getAggregateElement(index);
       ++index) {
    Type *own = part->getType();
    if (isBits(type))
      part = ConstantInt::get(Type::getInt32Ty(context), part->isOneValue());
    else if (own->isArrayTy() && isPadding(own))
      part = UndefValue::get(ArrayType::get(
          own->getArrayElementType(),
          std::max(own->getArrayNumElements(), missing) - missing));
    else
      part = widen(part, layout);
    missing = getMissingBytes(own, layout);
    parts.push_back(part);
  }
  if (auto *record = dyn_cast<StructType>(type))
    return ConstantStruct::getAnon(context, parts, record->isPacked());
  return parts.empty()
             ? value
             : ConstantArray::get(
                   ArrayType::get(parts[0]->getType(), parts.size()), parts);
}

} // namespace

void repairBoolCasts(Module &module) {
  for (Function &function : module) {
    for (Instruction &cast : make_early_inc_range(instructions(function))) {
      bool loads =
          isa<TruncInst>(cast) && cast.getType()->isIntOrIntVectorTy(1);
      if (!loads &&
          !(isa<SExtInst>(cast) && isBits(cast.getOperand(0)->getType())))
        continue;
      IRBuilder<> builder(&cast);
      Value *operand = cast.getOperand(0);
      cast.replaceAllUsesWith(
          loads ? builder.CreateIsNotNull(operand)
                : builder.CreateZExt(operand, cast.getType()));
      cast.eraseFromParent();
    }
  }
}

void widenStageBools(Module &module) {
  for (GlobalVariable &global : module.globals()) {
    Type *bits = global.getValueType();
    if (!isBits(bits) || global.hasInitializer() ||
        !is_contained({inputSpace, outputSpace}, global.getAddressSpace()) ||
        !all_of(global.users(), [&](User *user) {
          return getLoadStorePointerOperand(user) == &global &&
                 getLoadStoreType(user) == bits;
        }))
      continue;
    Type *words = bits->getWithNewBitWidth(32);
    global.replaceInitializer(Constant::getNullValue(words));
    global.setInitializer(nullptr);
    for (User *user : to_vector(global.users())) {
      auto *access = cast<Instruction>(user);
      IRBuilder<> builder(access);
      if (isa<StoreInst>(access)) {
        access->setOperand(0, builder.CreateZExt(access->getOperand(0), words));
        continue;
      }
      access->replaceAllUsesWith(
          builder.CreateIsNotNull(builder.CreateLoad(words, &global)));
      access->eraseFromParent();
    }
  }
}

void widenBools(Module &module) {
  // Larger ones are left to be refused.
  constexpr uint64_t maxBytes = 1 << 16;
  for (GlobalVariable &global : module.globals())
    if (global.hasInitializer() && containsBits(global.getValueType()) &&
        module.getDataLayout().getTypeAllocSize(global.getValueType()) <=
            maxBytes)
      global.replaceInitializer(
          widen(global.getInitializer(), module.getDataLayout()));
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      auto *local = dyn_cast<AllocaInst>(&instruction);
      if (local && local->getAllocatedType()->isIntOrIntVectorTy(1) &&
          none_of(local->users(), [&](User *user) {
            return getAccessedType(*cast<Instruction>(user)) ==
                   local->getAllocatedType();
          }))
        local->setAllocatedType(
            local->getAllocatedType()->getWithNewBitWidth(32));
    }
  }
}

} // namespace llvm::hlslres
