// Where C's math library, or the prelude's names for LLVM's intrinsics, show
// through in a shader's IR.

#include "Import/Steps.h"
#include "Operations.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"

namespace llvm::hlslres {

/// Null if the call is of no such function, or its types do not fit.
static Value *replacePreludeCall(CallInst *call, StringRef name) {
  IRBuilder<> builder(call);
  if (isa<FPMathOperator>(call))
    builder.setFastMathFlags(call->getFastMathFlags());
  if (name == "bitcast")
    return (hasSignature(*call, "x") || hasSignature(*call, "x.")) &&
                   CastInst::isBitCastable(call->getArgOperand(0)->getType(),
                                           call->getType())
               ? builder.CreateBitCast(call->getArgOperand(0), call->getType())
               : nullptr;
  Intrinsic::ID id = Intrinsic::lookupIntrinsicID(name);
  SmallVector<Type *> overloads;
  if (!id ||
      !Intrinsic::getIntrinsicSignature(id, call->getFunctionType(), overloads))
    return nullptr;
  return builder.CreateIntrinsic(id, overloads,
                                 SmallVector<Value *>(call->args()));
}

static void replacePreludeCalls(Module &module) {
  for (Function &function : module) {
    StringRef name = getOperationName(&function);
    if (name != "bitcast" && !name.starts_with("llvm."))
      continue;
    // What is left in place is reported when it is translated.
    for (CallInst *call : getCalls(function)) {
      if (Value *value = replacePreludeCall(call, name)) {
        replaceCall(call, value);
      }
    }
  }
}

void replaceLibraryCalls(Module &module) {
  replacePreludeCalls(module);
  std::optional<TargetLibraryInfoImpl> library;
  for (Function &function : module) {
    if (!function.isDeclaration() || function.isIntrinsic() ||
        !function.getReturnType()->isFloatingPointTy() ||
        !getOperationName(&function).empty())
      continue;
    // DXIL's triple has no library, but IR of any triple may call one.
    if (!library)
      library.emplace(Triple("x86_64-unknown-linux-gnu"));
    TargetLibraryInfo info(*library);
    for (CallInst *call : getCalls(function)) {
      call->setCallingConv(CallingConv::C);
      call->setDoesNotAccessMemory();
      if (Intrinsic::ID id = getIntrinsicForCallSite(*call, &info))
        call->setCalledFunction(
            Intrinsic::getOrInsertDeclaration(&module, id, call->getType()));
    }
  }
}

} // namespace llvm::hlslres
