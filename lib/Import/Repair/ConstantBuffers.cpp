// Repairs what clang gets wrong about the members of constant buffers.

#include "Import/Memory/Address.h"
#include "Import/Prepare/Operations.h"
#include "Import/Read/DebugTypes.h"
#include "Import/Steps.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ReplaceConstant.h"

namespace llvm::hlslres {
namespace {

SmallVector<unsigned> getMemberIndices(StructType *type) {
  SmallVector<unsigned> indices;
  for (auto [index, member] : enumerate(type->elements()))
    if (!isPadding(member))
      indices.push_back(index);
  return indices;
}

bool isShortOfItsSize(Type *type) {
  while (!type->isVectorTy()) {
    if (std::optional<PaddedArray> array = matchPaddedArray(type))
      type = array->element;
    else if (type->isArrayTy())
      type = type->getArrayElementType();
    else
      return false;
  }
  return cast<FixedVectorType>(type)->getNumElements() == 3;
}

/// For each index that clang 22 writes, which is the member's index in the
/// struct's form outside cbuffers, the index of that member; or -1.
SmallVector<int> mapWrittenIndices(StructType *type, const Module &module) {
  SmallVector<int> meant;
  for (unsigned index : getMemberIndices(type)) {
    meant.push_back(index);
    // On the DXIL triple that form has a filler behind a vector of three.
    if (module.getTargetTriple().isDXIL() &&
        isShortOfItsSize(type->getElementType(index)))
      meant.push_back(-1);
  }
  return meant;
}

/// The named structs below the top level of any cbuffer.
void collectStructs(Type *type, SmallPtrSetImpl<Type *> &structs) {
  if (type->isAggregateType() && structs.insert(type).second)
    for (Type *part : type->subtypes())
      collectStructs(part, structs);
}

/// Whether a byte offset lies in a member, or behind one, that is misnumbered.
bool mayBeMisplaced(Type *type, int64_t offset, const Module &module) {
  const DataLayout &layout = module.getDataLayout();
  for (;;) {
    std::optional<PaddedArray> array = matchPaddedArray(type);
    if (array || type->isArrayTy()) {
      Type *step = array ? array->paddedElement : type->getArrayElementType();
      int64_t stride = std::max<int64_t>(layout.getTypeAllocSize(step), 1);
      offset = (offset % stride + stride) % stride;
      type = array ? array->element : step;
      continue;
    }
    auto *structType = dyn_cast<StructType>(type);
    if (!structType)
      return false;
    const StructLayout *places = layout.getStructLayout(structType);
    if (offset < 0 || uint64_t(offset) >= places->getSizeInBytes())
      return true;
    unsigned index = places->getElementContainingOffset(offset);
    SmallVector<int> meant = mapWrittenIndices(structType, module);
    if (index >= meant.size() || meant[index] != int(index))
      return true;
    offset -= places->getElementOffset(index);
    type = structType->getElementType(index);
  }
}

Error refuseMisplacedAccesses(Module &module,
                              const SmallPtrSetImpl<Value *> &members) {
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      auto *load = dyn_cast<LoadInst>(&instruction);
      if (!load)
        continue;
      Address address =
          decompose(load->getPointerOperand(), module.getDataLayout());
      if (members.contains(address.root) &&
          mayBeMisplaced(getRootType(address.root), address.offset, module))
        return errorAt(
            *load, "clang 22's optimised IR does not say which member of '" +
                       getSourceName(*cast<GlobalValue>(address.root)) +
                       "' is read here; compile the HLSL itself or unoptimised "
                       "IR, or use clang 23");
    }
  }
  return Error::success();
}

SourcePosition findUse(Value &value) {
  Value *user = &value;
  while (!isa<Instruction>(user) && !user->use_empty() &&
         (user == &value || isa<ConstantExpr>(user)))
    user = user->user_back();
  auto *instruction = dyn_cast<Instruction>(user);
  return instruction ? getPosition(*instruction) : SourcePosition();
}

} // namespace

Error retypeConstantBufferMembers(Module &module) {
  for (ArrayRef<GlobalVariable *> globals : getConstantBuffers(module)) {
    auto *handle = cast<TargetExtType>(globals[0]->getValueType());
    auto *type = dyn_cast_if_present<StructType>(
        getContainedType(handle, module.getDataLayout()));
    bool hasLayoutType = any_of(handle->type_params(), isLayoutType);
    if (!type && hasLayoutType)
      return errorAt(SourcePosition(), "the offsets in the type of '" +
                                           globals[0]->getName() +
                                           "' overlap or are out of order");
    if (!type || getMemberIndices(type).size() != globals.size() - 1)
      return errorAt(SourcePosition(),
                     "'!hlsl.cbs' does not match the type of '" +
                         globals[0]->getName() + "'");
    for (auto [index, global] :
         zip(getMemberIndices(type), globals.drop_front())) {
      if (!global)
        continue;
      // Steps into such a member are made as if it had no padding.
      if (hasLayoutType && !global->use_empty() &&
          global->getValueType() != type->getElementType(index))
        return errorAt(findUse(*global),
                       "'" + getSourceName(*global) +
                           "' is padded by a 'Layout' type of LLVM 21, which "
                           "is supported only for scalars and vectors");
      // Like the others, but for `const` members with a default value.
      global->replaceInitializer(PoisonValue::get(type->getElementType(index)));
      global->setInitializer(nullptr);
      global->setLinkage(GlobalValue::ExternalLinkage);
      global->setConstant(true);
    }
  }
  return Error::success();
}

Error repairClang22Members(Module &module, bool isOptimized) {
  SmallPtrSet<Type *, 16> structs;
  SmallVector<Constant *> holders;
  for (ArrayRef<GlobalVariable *> globals : getConstantBuffers(module)) {
    for (GlobalVariable *global : globals.drop_front()) {
      if (global && global->getValueType()->isAggregateType()) {
        collectStructs(global->getValueType(), structs);
        holders.push_back(global);
      }
    }
  }
  if (holders.empty())
    return Error::success();
  if (isOptimized)
    return refuseMisplacedAccesses(
        module, SmallPtrSet<Value *, 16>(holders.begin(), holders.end()));

  convertUsersOfConstantsToInstructions(holders);
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      // Copies of whole structs are right, and are the steps without `nuw`.
      auto *step = dyn_cast<GetElementPtrInst>(&instruction);
      auto *type =
          step ? dyn_cast<StructType>(step->getSourceElementType()) : nullptr;
      if (!type || type->isLiteral() || !structs.contains(type) ||
          step->getNumIndices() != 2 || !step->hasNoUnsignedWrap())
        continue;
      SmallVector<int> meant = mapWrittenIndices(type, module);
      uint64_t written = cast<Constant>(step->getOperand(2))
                             ->getUniqueInteger()
                             .getZExtValue();
      if (written >= meant.size() || meant[written] < 0)
        return errorAt(*step, "cannot tell which member of '" +
                                  type->getName() +
                                  "' clang 22 means; use clang 23");
      step->setOperand(
          2, ConstantInt::get(step->getOperand(2)->getType(), meant[written]));
      step->setResultElementType(type->getElementType(meant[written]));
    }
  }
  return Error::success();
}

} // namespace llvm::hlslres
