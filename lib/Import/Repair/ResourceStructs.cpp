// Clang 23 gives each resource in a global struct a global of its own, and
// forgets that when it copies the whole struct.

#include "Import/Memory/Address.h"
#include "Import/Steps.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace llvm::hlslres {
namespace {

bool isResourceClass(Type *type) {
  auto *record = dyn_cast<StructType>(type);
  return record && record->hasName() &&
         record->getName().starts_with("class.hlsl::");
}

void copyResource(Instruction *before, Value *target, GlobalVariable *source) {
  IRBuilder<>(before).CreateMemCpy(
      target, Align(1), source, Align(1),
      source->getDataLayout().getTypeAllocSize(source->getValueType()));
}

/// For a struct that has data too, clang stores the resource's address.
void repairStoredAddresses(Function &function) {
  for (Instruction &instruction :
       make_early_inc_range(instructions(function))) {
    auto *store = dyn_cast<StoreInst>(&instruction);
    if (!store)
      continue;
    auto *source = dyn_cast<GlobalVariable>(store->getValueOperand());
    auto *member = dyn_cast<GetElementPtrInst>(store->getPointerOperand());
    if (source && member && isResourceClass(source->getValueType()) &&
        member->getResultElementType() == source->getValueType()) {
      copyResource(store, member, source);
      store->eraseFromParent();
    }
  }
}

/// Copies each of `members` to its place in `whole`, once it is initialized.
/// They are in the order of their declarations.
bool fill(GlobalVariable &whole, Type *type, uint64_t offset,
          ArrayRef<CallInst *> &members) {
  const DataLayout &layout = whole.getDataLayout();
  if (!containsHandle(type))
    return true;
  if (isResourceClass(type)) {
    if (members.empty())
      return false;
    CallInst *call = members.consume_front();
    auto *member = cast<GlobalVariable>(call->getArgOperand(0));
    IRBuilder<> builder(call->getNextNode());
    copyResource(
        call->getNextNode(),
        builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), &whole, offset),
        member);
    return member->getValueType() == type;
  }
  if (auto *array = dyn_cast<ArrayType>(type)) {
    Type *element = array->getElementType();
    return !isResourceClass(element) &&
           all_of(seq(array->getNumElements()), [&](uint64_t index) {
             return fill(whole, element,
                         offset + index * layout.getTypeAllocSize(element),
                         members);
           });
  }
  auto *record = dyn_cast<StructType>(type);
  return record && all_of(seq(record->getNumElements()), [&](unsigned index) {
           return fill(
               whole, record->getElementType(index),
               offset + layout.getStructLayout(record)->getElementOffset(index),
               members);
         });
}

/// The call that initializes each resource whose name starts with `prefix`.
SmallVector<CallInst *> findMembers(Module &module, StringRef prefix) {
  SmallVector<CallInst *> members;
  for (GlobalVariable &global : module.globals()) {
    if (!isResourceClass(global.getValueType()) ||
        !StringRef(getSourceName(global)).starts_with(prefix))
      continue;
    for (User *user : global.users())
      if (auto *call = dyn_cast<CallInst>(user);
          call && call->hasStructRetAttr() && call->getArgOperand(0) == &global)
        members.push_back(call);
  }
  return members;
}

} // namespace

Error repairResourceStructs(Module &module) {
  for (Function &function : module)
    repairStoredAddresses(function);
  for (GlobalVariable &whole : module.globals()) {
    Type *type = whole.getValueType();
    if (whole.hasLocalLinkage() || !whole.hasInitializer() ||
        whole.use_empty() || !containsHandle(type) || isHandle(type) ||
        isResourceClass(type))
      continue;
    std::string name = getSourceName(whole);
    SmallVector<CallInst *> members = findMembers(module, name + ".");
    ArrayRef<CallInst *> rest = members;
    if (!fill(whole, type, 0, rest) || !rest.empty()) {
      auto *user = dyn_cast<Instruction>(whole.user_back());
      return errorAt(user ? getPosition(*user) : SourcePosition(),
                     "clang cannot copy '" + name +
                         "', which holds an array of resources; pass its "
                         "members one by one");
    }
    whole.setLinkage(GlobalValue::InternalLinkage);
  }
  return Error::success();
}

} // namespace llvm::hlslres
