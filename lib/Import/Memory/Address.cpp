// Takes LLVM's pointers and types apart.

#include "Address.h"

#include "Import/Prepare/Operations.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace llvm::hlslres {

static void addSteps(Address &address, GEPOperator &step,
                     const DataLayout &layout) {
  uint64_t constant = 0;
  for (auto it = gep_type_begin(step); it != gep_type_end(step); ++it) {
    auto *number = dyn_cast<ConstantInt>(it.getOperand());
    if (StructType *type = it.getStructTypeOrNull()) {
      constant += layout.getStructLayout(type)->getElementOffset(
          number->getZExtValue());
      continue;
    }
    uint64_t stride = it.getSequentialElementStride(layout);
    if (number)
      constant += number->getValue().sextOrTrunc(64).getZExtValue() * stride;
    else if (stride)
      address.terms.push_back({it.getOperand(), int64_t(stride)});
  }
  // No object reaches 2 GiB, and indices wrap at 32 bits.
  address.offset = int32_t(address.offset + constant);
  // Constants may also have cancelled out, leaving only a step without
  // `inbounds`.
  if (step.isInBounds() ? int32_t(constant) < 0 : !step.hasAllZeroIndices())
    address.isOffsetInBounds = false;
}

Address decompose(Value *pointer, const DataLayout &layout) {
  Address address;
  for (;;) {
    auto *step = dyn_cast<GEPOperator>(pointer);
    if (step && step->getType()->isPointerTy())
      addSteps(address, *step, layout);
    else if (!isa<AddrSpaceCastOperator, BitCastOperator, FreezeInst>(pointer))
      break;
    pointer = cast<User>(pointer)->getOperand(0);
  }
  address.root = pointer;
  return address;
}

/// How far the accesses at constant offsets from `argument` reach.
static uint64_t findExtent(Argument *argument, const DataLayout &layout) {
  uint64_t extent = 0;
  SmallVector<Value *> pointers = {argument};
  while (!pointers.empty()) {
    Value *pointer = pointers.pop_back_val();
    for (Use &use : pointer->uses()) {
      auto *user = cast<Instruction>(use.getUser());
      if (isa<GetElementPtrInst>(user) && user->getType()->isPointerTy())
        pointers.push_back(user);
      else if (getAccessedPointer(*user) == &use)
        extent = std::max<int64_t>(extent, decompose(pointer, layout).offset +
                                               int64_t(layout.getTypeStoreSize(
                                                   getAccessedType(*user))));
    }
  }
  return extent;
}

/// The type of the first member access, which clang emits for any struct.
static Type *inferPointee(Argument *argument) {
  if (Type *declared = argument->getPointeeInMemoryValueType())
    return declared;
  const DataLayout &layout = argument->getParent()->getDataLayout();
  uint64_t size = argument->getDereferenceableBytes();
  if (!size)
    size = findExtent(argument, layout);
  for (User *user : argument->users()) {
    auto *step = dyn_cast<GEPOperator>(user);
    Type *type = step ? step->getSourceElementType()
                      : getAccessedType(*cast<Instruction>(user));
    if (type && !type->isPointerTy() && layout.getTypeAllocSize(type) >= size)
      return type;
  }
  return size && size <= INT32_MAX
             ? ArrayType::get(Type::getInt8Ty(argument->getContext()), size)
             : nullptr;
}

Type *getRootType(Value *root) {
  if (auto *local = dyn_cast<AllocaInst>(root))
    return local->isArrayAllocation() ? nullptr : local->getAllocatedType();
  if (auto *global = dyn_cast<GlobalVariable>(root))
    return global->getValueType();
  if (auto *argument = dyn_cast<Argument>(root))
    return inferPointee(argument);
  StringRef name = getOperationName(root);
  if (name != "resource.getpointer" && name != "resource.getbasepointer")
    return nullptr;
  auto *call = cast<CallInst>(root);
  if (call->arg_empty() || !isHandle(call->getArgOperand(0)->getType()))
    return nullptr;
  return getContainedType(
      cast<TargetExtType>(call->getArgOperand(0)->getType()),
      call->getDataLayout());
}

Use *getAccessedPointer(Instruction &instruction) {
  if (isa<StoreInst>(instruction))
    return &instruction.getOperandUse(1);
  if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction))
    return &instruction.getOperandUse(0);
  return nullptr;
}

Type *getAccessedType(Instruction &instruction) {
  if (isa<StoreInst>(instruction))
    return instruction.getOperand(0)->getType();
  if (isa<AtomicCmpXchgInst>(instruction))
    return instruction.getOperand(1)->getType();
  return isa<LoadInst, AtomicRMWInst>(instruction) ? instruction.getType()
                                                   : nullptr;
}

bool isHandle(const Type *type) {
  return type->isTargetExtTy() && !isPadding(type);
}

bool containsHandle(const Type *type) {
  return type->isAggregateType() ? any_of(type->subtypes(), containsHandle)
                                 : isHandle(type);
}

StringRef getHandleName(const TargetExtType *type) {
  StringRef name = type->getName();
  return name.starts_with("spirv.dx.") ? name.split('.').second : name;
}

bool isPadding(const Type *type) {
  if (type->isArrayTy())
    return type->getArrayElementType()->isIntegerTy(8);
  return type->isTargetExtTy() &&
         type->getTargetExtName().ends_with(".Padding");
}

Type *getContainedType(const TargetExtType *handle, const DataLayout &layout) {
  if (handle->getNumTypeParameters() != 1 ||
      handle->getName().ends_with("Image"))
    return nullptr;
  Type *type = handle->getTypeParameter(0);
  if (isLayoutType(type))
    return expandLayoutType(type, layout);
  if (type->isArrayTy() && type->getArrayNumElements() == 0)
    type = type->getArrayElementType();
  return type->isIntegerTy(8) || !type->isSized() ? nullptr : type;
}

std::optional<PaddedArray> matchPaddedArray(Type *type) {
  auto *whole = dyn_cast<StructType>(type);
  if (!whole || !whole->isLiteral() || whole->getNumElements() != 2)
    return std::nullopt;
  auto *head = dyn_cast<ArrayType>(whole->getElementType(0));
  auto *padded = head ? dyn_cast<StructType>(head->getElementType()) : nullptr;
  if (!padded || padded->getNumElements() != 2 ||
      padded->getElementType(0) != whole->getElementType(1) ||
      !isPadding(padded->getElementType(1)))
    return std::nullopt;
  return PaddedArray{whole->getElementType(1), padded,
                     head->getNumElements() + 1};
}

SmallVector<SmallVector<GlobalVariable *>> getConstantBuffers(Module &module) {
  SmallVector<SmallVector<GlobalVariable *>> buffers;
  NamedMDNode *list = module.getNamedMetadata("hlsl.cbs");
  if (!list)
    return buffers;
  for (MDNode *node : list->operands()) {
    SmallVector<GlobalVariable *> globals;
    for (Metadata *operand : node->operands())
      globals.push_back(mdconst::dyn_extract_or_null<GlobalVariable>(operand));
    if (!globals.empty() && globals[0] && isHandle(globals[0]->getValueType()))
      buffers.push_back(std::move(globals));
  }
  return buffers;
}

} // namespace llvm::hlslres
