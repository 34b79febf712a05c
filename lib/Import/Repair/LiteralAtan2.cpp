// Folds `atan2` of two literals to C's value, as DXC does.

#include "Import/Prepare/Operations.h"
#include "Import/Steps.h"

#include <cmath>

namespace llvm::hlslres {

static std::optional<double> getLiteral(Value *value, unsigned lane) {
  if (isa<Constant>(value) && value->getType()->isVectorTy())
    value = cast<Constant>(value)->getAggregateElement(lane);
  if (auto *real = dyn_cast_if_present<ConstantFP>(value))
    return real->getValueAPF().convertToDouble();
  if (auto *integer = dyn_cast_if_present<ConstantInt>(value))
    return integer->getSExtValue();
  return std::nullopt;
}

/// Null unless all is literal, and a lane lies where the two definitions
/// differ.
static Constant *foldAtan2(CallInst &call) {
  auto *vector = dyn_cast<FixedVectorType>(call.getType());
  SmallVector<Constant *> lanes;
  bool isOnAxis = false;
  for (unsigned lane : seq(vector ? vector->getNumElements() : 1)) {
    std::optional<double> y = getLiteral(call.getArgOperand(0), lane);
    std::optional<double> x = getLiteral(call.getArgOperand(1), lane);
    if (!y || !x)
      return nullptr;
    isOnAxis |= *y == 0 && *x <= 0;
    lanes.push_back(
        ConstantFP::get(call.getType()->getScalarType(), std::atan2(*y, *x)));
  }
  if (!isOnAxis)
    return nullptr;
  return vector ? ConstantVector::get(lanes) : lanes[0];
}

void foldLiteralAtan2(Module &module) {
  for (Function &function : module) {
    StringRef name = function.getName();
    if (function.arg_size() != 2 ||
        !function.getReturnType()->isFPOrFPVectorTy() ||
        !(name.starts_with("_ZN4hlsl5atan2") ||
          name.starts_with("_ZN7hlslres5atan2")))
      continue;
    for (CallInst *call : getCalls(function)) {
      if (Constant *folded = foldAtan2(*call)) {
        replaceCall(call, folded);
      }
    }
  }
}

} // namespace llvm::hlslres
