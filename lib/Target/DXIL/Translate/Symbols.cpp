#include "Symbols.h"

namespace mlir::hlslres::dxil {

static const typed::Type *getParameterType(LLVM::LLVMFuncOp function,
                                           unsigned index,
                                           Translation &translation) {
  Type type = function.getArgumentTypes()[index];
  auto pointer = dyn_cast<LLVM::LLVMPointerType>(type);
  auto pointee = function.getArgAttrOfType<TypeAttr>(
      index, LLVM::LLVMDialect::getElementTypeAttrName());
  if (!pointer || !pointee)
    return translation.constants.getOperandType(type, function.getLoc());
  const typed::Type *element = translation.constants.getVariableType(
      pointee.getValue(), function.getLoc());
  return element ? translation.program.getPointer(element,
                                                  pointer.getAddressSpace())
                 : nullptr;
}

LogicalResult Symbols::declareFunction(LLVM::LLVMFuncOp function) {
  Location location = function.getLoc();
  if (failed(checkSymbolName(getLinkName(function), location)))
    return failure();
  SmallVector<const typed::Type *> types{
      function.getNumResults() ? translation.constants.getOperandType(
                                     function.getResultTypes()[0], location)
                               : translation.program.getVoid()};
  for (unsigned index = 0; types.back() && index < function.getNumArguments();
       ++index)
    types.push_back(getParameterType(function, index, translation));
  if (!types.back())
    return failure();
  translation.functions[function.getName()] = &translation.program.addFunction(
      getLinkName(function), types.front(), ArrayRef(types).drop_front());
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
  case FunctionAttribute::NoReturn:
    return typed::Effects::NoReturn;
  }
  llvm_unreachable("unknown function attribute");
}

const typed::Function &
Symbols::declareIntrinsic(IntrinsicOpInterface op, const typed::Type *result,
                          ArrayRef<const typed::Value *> arguments) {
  const typed::Type *last =
      arguments.size() > 1 ? arguments.back()->type : result;
  const typed::Type *record = isa<CreateHandleForLibOp>(*op) ? last
                              : op.getInfo().overloads == "struct"
                                  ? last->getElement()
                                  : nullptr;
  const typed::Function *&known =
      intrinsics[{op.getInfo().opcode, op.getOverload()}];
  if (known && !record)
    return *known;
  std::string name = op.getCalleeName();
  if (record)
    name += ("." + record->name).str();
  auto [entry, isNew] = intrinsicsByName.try_emplace(name);
  if (isNew) {
    SmallVector<const typed::Type *, 16> parameters;
    for (const typed::Value *argument : arguments)
      parameters.push_back(argument->type);
    typed::Function &function =
        translation.program.addFunction(entry->first(), result, parameters);
    function.effects = getEffects(op.getInfo().attribute);
    entry->second = &function;
  }
  return *(known = entry->second);
}

} // namespace mlir::hlslres::dxil
