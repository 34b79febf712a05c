// On the SPIR-V triple all counters have one type, so the optimiser may choose
// between the counters of unlike buffers. In hlslres a counter is reached
// through its buffer's handle, so each type of buffer needs a choice of its
// own.

#include "Import/Steps.h"
#include "Operations.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace llvm::hlslres {
namespace {

using CounterChoices = SetVector<Instruction *>;

Type *getBufferType(Value *counter) {
  return getOperationName(counter).starts_with("resource.counterhandle") &&
                 !cast<CallInst>(counter)->arg_empty()
             ? cast<CallInst>(counter)->getArgOperand(0)->getType()
             : nullptr;
}

/// Copies the choices, with what `translate` gives for each counter among them.
Value *copyChoices(const CounterChoices &choices, Type *type,
                   function_ref<Value *(Value *)> translate) {
  DenseMap<Value *, Instruction *> copies;
  for (Instruction *choice : choices) {
    Instruction *copy = copies[choice] = choice->clone();
    copy->mutateType(type);
    copy->insertBefore(choice->getIterator());
  }
  for (Instruction *choice : choices)
    for (Use &use :
         drop_begin(copies[choice]->operands(), isa<SelectInst>(choice)))
      use.set(copies.contains(use) ? copies[use] : translate(use));
  return copies[choices.front()];
}

void splitUpdate(CallInst *update) {
  CounterChoices choices;
  SetVector<Type *> types;
  for (SmallVector<Value *> rest = {update->getArgOperand(0)}; !rest.empty();) {
    Value *counter = rest.pop_back_val();
    if (Type *type = getBufferType(counter))
      types.insert(type);
    else if (isa<PHINode, SelectInst>(counter) &&
             choices.insert(cast<Instruction>(counter)))
      append_range(rest, drop_begin(choices.back()->operands(),
                                    isa<SelectInst>(counter)));
    else if (!isa<PHINode, SelectInst, UndefValue>(counter))
      return;
  }
  if (types.size() < 2)
    return;

  IRBuilder<> builder(update);
  Value *number =
      copyChoices(choices, builder.getInt32Ty(), [&](Value *counter) {
        return builder.getInt32(find(types, getBufferType(counter)) -
                                types.begin());
      });
  Type *handle = choices.front()->getType();
  for (auto [index, type] : enumerate(types)) {
    Type *wanted = type;
    update->setArgOperand(0, copyChoices(choices, handle, [&](Value *counter) {
                            return getBufferType(counter) == wanted
                                       ? counter
                                       : PoisonValue::get(handle);
                          }));
    if (index + 1 == types.size())
      break;
    builder.SetInsertPoint(update);
    branchOnCopy(builder.CreateICmpEQ(number, builder.getInt32(index)), update);
  }
}

/// The old choices would still unite the types. They may use each other.
void eraseUnusedChoices(Function &function, Type *handle) {
  SmallVector<Instruction *> all, rest;
  for (Instruction &instruction : instructions(function))
    if (isa<PHINode, SelectInst>(instruction) &&
        instruction.getType() == handle)
      all.push_back(&instruction);
  DenseSet<Value *> unused(llvm::from_range, all);
  copy_if(all, std::back_inserter(rest), [&](Instruction *choice) {
    return any_of(choice->users(),
                  [&](User *user) { return !unused.contains(user); });
  });
  while (!rest.empty())
    if (Instruction *choice = rest.pop_back_val(); unused.erase(choice))
      for (Value *operand : choice->operands())
        if (unused.contains(operand))
          rest.push_back(cast<Instruction>(operand));
  for (Instruction *choice : all) {
    if (!unused.contains(choice))
      continue;
    choice->replaceAllUsesWith(PoisonValue::get(handle));
    choice->eraseFromParent();
  }
}

} // namespace

void splitCounterChoices(Function &function) {
  SmallVector<CallInst *> updates;
  for (Instruction &instruction : instructions(function))
    if (getOperationName(&instruction) == "resource.updatecounter" &&
        hasSignature(cast<CallInst>(instruction), "hc") &&
        isa<PHINode, SelectInst>(instruction.getOperand(0)))
      updates.push_back(cast<CallInst>(&instruction));
  for (CallInst *update : updates)
    splitUpdate(update);
  if (!updates.empty())
    eraseUnusedChoices(function, updates[0]->getArgOperand(0)->getType());
}

} // namespace llvm::hlslres
