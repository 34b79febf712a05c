// Ranks the writable structured buffers as DXC does when it makes counters.

#include "Import/Steps.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::hlslres {

static bool isBufferMethod(const Function *callee, StringRef method) {
  return callee &&
         callee->getName().starts_with("_ZN4hlsl18RWStructuredBuffer") &&
         callee->getName().contains(method);
}

/// The buffer whose counter the call steps, or which it copies.
static Value *getMentionedBuffer(CallInst &call) {
  if (auto *copy = dyn_cast<MemCpyInst>(&call))
    return copy->getSource();
  Function *callee = call.getCalledFunction();
  if (call.arg_size() == 1 && isBufferMethod(callee, "crementCounter"))
    return call.getArgOperand(0);
  // The copy constructor and the assignment operator.
  if (call.arg_size() == 2 &&
      (isBufferMethod(callee, "C2ERK") || isBufferMethod(callee, "C1ERK") ||
       isBufferMethod(callee, "aSERK")))
    return call.getArgOperand(1);
  return nullptr;
}

static bool isInitializer(const Function &function) {
  return function.getName().starts_with("_GLOBAL__sub_I") ||
         function.getName().starts_with("__cxx_global_var_init");
}

/// Initializers first, then the entry point, then the others in the order of
/// their first calls.
static SmallVector<Function *> listFunctions(Module &module,
                                             StringRef entryPoint) {
  SetVector<Function *> functions;
  for (Function &function : module)
    if (function.hasFnAttribute("hlsl.shader") &&
        (entryPoint.empty() || function.getName() == entryPoint))
      functions.insert(&function);
  for (size_t next = 0; next < functions.size(); ++next)
    for (Instruction &instruction : instructions(*functions[next]))
      if (auto *call = dyn_cast<CallInst>(&instruction))
        if (Function *callee = call->getCalledFunction();
            callee && !callee->getName().starts_with("_ZN4hlsl"))
          functions.insert(callee);
  SmallVector<Function *> ordered = functions.takeVector();
  std::stable_partition(ordered.begin(), ordered.end(), [](Function *function) {
    return isInitializer(*function);
  });
  return ordered;
}

StringMap<uint32_t> rankCounterMentions(Module &module, StringRef entryPoint) {
  StringMap<uint32_t> ranks;
  // An array's element is made in a temporary, by a call that names the array.
  DenseMap<const Value *, StringRef> made;
  for (Function *function : listFunctions(module, entryPoint)) {
    for (Instruction &instruction : instructions(*function)) {
      auto *call = dyn_cast<CallInst>(&instruction);
      if (!call)
        continue;
      if (call->arg_size() > 5 &&
          isBufferMethod(call->getCalledFunction(), "__createFrom")) {
        getConstantStringInfo(
            call->getArgOperand(5),
            made[getUnderlyingObject(call->getArgOperand(0))]);
      } else if (Value *buffer = getMentionedBuffer(*call)) {
        buffer = getUnderlyingObject(buffer);
        if (StringRef name = made.lookup(buffer); !name.empty())
          ranks.try_emplace(name, ranks.size());
        else if (auto *array = dyn_cast<GlobalVariable>(buffer))
          ranks.try_emplace(getSourceName(*array), ranks.size());
      }
    }
  }
  return ranks;
}

} // namespace llvm::hlslres
