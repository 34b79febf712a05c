// Where C's math library shows through in a shader's IR.

#include "Operations.h"
#include "Prepare.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"

#include <cmath>

namespace llvm::hlslres {

void replaceLibraryCalls(Module &module) {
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

static std::optional<double> getLiteral(Value *value) {
  if (auto *real = dyn_cast<ConstantFP>(value))
    return real->getValueAPF().convertToDouble();
  if (auto *integer = dyn_cast<ConstantInt>(value))
    return integer->getSExtValue();
  return std::nullopt;
}

void foldLiteralAtan2(Module &module) {
  for (Function &function : module) {
    if (function.arg_size() != 2 || !function.getReturnType()->isFloatTy() ||
        !function.getName().starts_with("_ZN4hlsl5atan2"))
      continue;
    for (CallInst *call : getCalls(function)) {
      std::optional<double> y = getLiteral(call->getArgOperand(0));
      std::optional<double> x = getLiteral(call->getArgOperand(1));
      // The two definitions differ only on this axis, where C's is exact.
      if (y != 0 || !x || *x > 0)
        continue;
      call->replaceAllUsesWith(
          ConstantFP::get(call->getType(), std::atan2(*y, *x)));
      call->eraseFromParent();
    }
  }
}

} // namespace llvm::hlslres
