#include "Symbols.h"

namespace mlir::hlslres::dxil {

LogicalResult Symbols::declareFunction(LLVM::LLVMFuncOp function) {
  Location location = function.getLoc();
  if (failed(checkSymbolName(function.getName(), location)))
    return failure();
  SmallVector<const typed::Type *> types;
  if (!function.getNumResults())
    types.push_back(program.getVoid());
  for (Type type : llvm::concat<const Type>(function.getResultTypes(),
                                            function.getArgumentTypes())) {
    if (isa<LLVM::LLVMPointerType>(type))
      return emitError(location)
             << "cannot write '" << function.getName()
             << "' as DXIL: it takes a reference; --emit=dxil shows it";
    types.push_back(constants.getOperandType(type, location));
    if (!types.back())
      return failure();
  }
  functions[function.getName()] = &program.addFunction(
      function.getName(), types.front(), ArrayRef(types).drop_front());
  return success();
}

static typed::Effects getEffects(FunctionAttribute attribute) {
  switch (attribute) {
  case FunctionAttribute::None:
    return typed::Effects::Any;
  case FunctionAttribute::ReadNone:
    return typed::Effects::ReadNone;
  case FunctionAttribute::ReadOnly:
    return typed::Effects::ReadOnly;
  case FunctionAttribute::NoDuplicate:
    return typed::Effects::NoDuplicate;
  }
  llvm_unreachable("unknown function attribute");
}

const typed::Function &
Symbols::declareIntrinsic(IntrinsicOpInterface op, const typed::Type *result,
                          ArrayRef<const typed::Value *> arguments) {
  const typed::Function *&known =
      intrinsics[{op.getInfo().opcode, op.getOverload()}];
  if (known)
    return *known;
  auto [entry, isNew] = intrinsicsByName.try_emplace(op.getCalleeName());
  if (isNew) {
    SmallVector<const typed::Type *, 16> parameters;
    for (const typed::Value *argument : arguments)
      parameters.push_back(argument->type);
    typed::Function &function =
        program.addFunction(entry->first(), result, parameters);
    function.effects = getEffects(op.getInfo().attribute);
    entry->second = &function;
  }
  return *(known = entry->second);
}

} // namespace mlir::hlslres::dxil
