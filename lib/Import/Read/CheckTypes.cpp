// Bounds the types of a module, so that later steps may recurse over them.

#include "Import/Steps.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"

namespace llvm::hlslres {
namespace {

constexpr unsigned maxDepth = 64;
constexpr uint64_t maxMembers = 65536;
constexpr uint64_t maxBytes = INT32_MAX;
constexpr unsigned lastAddressSpace = 13;

class TypeChecker {
public:
  TypeChecker(const DataLayout &layout, bool hasClang23Layout)
      : layout(layout), hasClang23Layout(hasClang23Layout) {}

  Error check(Type *type, unsigned level = 0);
  Error checkUser(const User *user);

private:
  struct Measure {
    unsigned depth = 0;
    /// Counted once per array.
    uint64_t members = 0;
  };

  const DataLayout &layout;
  bool hasClang23Layout;
  DenseMap<Type *, Measure> measures;
  SmallPtrSet<const ConstantExpr *, 16> seenConstants;
};

Error TypeChecker::check(Type *type, unsigned level) {
  if (!type->getNumContainedTypes() || measures.contains(type))
    return Error::success();
  auto refuse = [](const Twine &text) {
    return errorAt(SourcePosition(), text);
  };
  auto refuseDepth = [&] {
    return refuse("types are nested more than " + Twine(maxDepth) + " deep");
  };
  if (level > maxDepth)
    return refuseDepth();
  Measure measure;
  for (Type *part : type->subtypes()) {
    if (Error error = check(part, level + 1))
      return error;
    Measure inner = measures.lookup(part);
    measure.depth = std::max(measure.depth, inner.depth + 1);
    measure.members += inner.members + 1;
  }
  if (measure.depth > maxDepth)
    return refuseDepth();
  if (measure.members > maxMembers)
    return refuse("a type has more than " + Twine(maxMembers) + " members");
  if (isa<ScalableVectorType>(type) ||
      (isa<FixedVectorType>(type) &&
       cast<FixedVectorType>(type)->getNumElements() > maxLanes))
    return refuse("'" + describe(type) + "' has more than " + Twine(maxLanes) +
                  " components");
  if (type->isSized() &&
      ((type->isArrayTy() && type->getArrayNumElements() > maxBytes) ||
       layout.getTypeAllocSize(type).getKnownMinValue() > maxBytes))
    return refuse("'" + describe(type) + "' takes 2 GiB or more");
  measures[type] = measure;
  if (auto *structType = dyn_cast<StructType>(type);
      structType && hasClang23Layout)
    return checkClang23Layout(structType, layout);
  return Error::success();
}

Error TypeChecker::checkUser(const User *first) {
  SmallVector<const User *, 4> users = {first};
  while (!users.empty()) {
    const User *user = users.pop_back_val();
    Type *named = user->getType();
    if (auto *step = dyn_cast<GEPOperator>(user))
      named = step->getSourceElementType();
    else if (auto *local = dyn_cast<AllocaInst>(user))
      named = local->getAllocatedType();
    if (Error error = check(named))
      return error;
    for (const Value *operand : user->operands()) {
      if (Error error = check(operand->getType()))
        return error;
      auto *constant = dyn_cast<ConstantExpr>(operand);
      if (constant && seenConstants.insert(constant).second)
        users.push_back(constant);
    }
  }
  return Error::success();
}

SourcePosition findPosition(const GlobalValue &global) {
  // The module has not been verified yet.
  auto *variable = dyn_cast<GlobalVariable>(&global);
  auto *record = dyn_cast_if_present<DIGlobalVariableExpression>(
      variable ? variable->getMetadata(LLVMContext::MD_dbg) : nullptr);
  auto *declared = dyn_cast_if_present<DIGlobalVariable>(
      record ? record->getRawVariable() : nullptr);
  if (!declared || !isa_and_present<DIFile>(declared->getRawFile()))
    return {};
  return {declared->getFilename(), declared->getLine(), 1};
}

} // namespace

Error checkTypes(Module &module, bool hasClang23Layout) {
  for (unsigned space = 0; space <= lastAddressSpace; ++space)
    if (!is_contained({32U, 64U},
                      module.getDataLayout().getPointerSizeInBits(space)))
      return errorAt(SourcePosition(), "a pointer must have 32 or 64 bits");
  TypeChecker checker(module.getDataLayout(), hasClang23Layout);
  for (GlobalValue &global : module.global_values())
    if (Error error = checker.check(global.getValueType()))
      return errorAt(findPosition(global), "'" + getSourceName(global) + "': " +
                                               toString(std::move(error)));
  for (Function &function : module) {
    for (Argument &argument : function.args())
      if (Type *pointee = argument.getPointeeInMemoryValueType())
        if (Error error = checker.check(pointee))
          return error;
    for (Instruction &instruction : instructions(function))
      if (Error error = checker.checkUser(&instruction))
        return errorAt(SourcePosition(),
                       "in '" + getSourceName(function) +
                           "': " + toString(std::move(error)));
  }
  return Error::success();
}

} // namespace llvm::hlslres
