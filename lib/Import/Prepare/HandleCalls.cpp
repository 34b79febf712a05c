// Gives the calls that make handles the operands that they have today.

#include "Import/Steps.h"
#include "Operations.h"

namespace llvm::hlslres {

/// Up to LLVM 21 a flag after the index said that it may be non-uniform, and up
/// to LLVM 20 no name came last.
static void upgradeHandleCall(CallInst *call, StringRef name, bool isHeap) {
  if (isHeap ? !hasSignature(*call, "ib")
             : !hasSignature(*call, "iiiib") && !hasSignature(*call, "iiiibp"))
    return;
  IRBuilder<> builder(call);
  SmallVector<Value *> operands(call->args());
  Value **flag = &operands[isHeap ? 1 : 4];
  if (*flag != builder.getFalse())
    flag[-1] = createOperation(builder, "resource.nonuniformindex",
                               builder.getInt32Ty(), flag[-1]);
  operands.erase(flag);
  if (operands.size() == 4)
    operands.push_back(ConstantPointerNull::get(builder.getPtrTy()));
  replaceCall(call, createOperation(builder, name, call->getType(), operands));
}

void upgradeHandleCalls(Module &module) {
  for (Function &function : module)
    if (StringRef name = getOperationName(&function);
        name.starts_with("resource.handlefrom"))
      for (CallInst *call : getCalls(function))
        upgradeHandleCall(call, name, name.ends_with("heap"));
}

} // namespace llvm::hlslres
