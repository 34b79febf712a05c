// Clang's entry function loads each input, calls the shader's own function and
// stores each output, all in the order of their declarations.

#include "Signatures.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace llvm::hlslres {
namespace {

constexpr unsigned maxElements = 4096, maxSignatureDepth = 64;

void flatten(DebugType type, unsigned depth,
             SmallVectorImpl<DebugType> &leaves) {
  if (!type || depth > maxSignatureDepth || leaves.size() > maxElements)
    return;
  if (!type.isStruct())
    return leaves.push_back(type);
  for (const DIDerivedType *member : type.getMembers())
    flatten(member->getBaseType(), depth + 1, leaves);
}

/// The IR does not tell `inout` from `out`, but its first access may.
bool isReadFirst(const Argument &parameter) {
  SmallPtrSet<const Value *, 4> homes, copies{&parameter};
  for (const Instruction &instruction : instructions(*parameter.getParent())) {
    const Value *pointer = getLoadStorePointerOperand(&instruction);
    auto *store = dyn_cast<StoreInst>(&instruction);
    if (store && copies.contains(store->getValueOperand()))
      homes.insert(pointer);
    else if (!store && homes.contains(pointer))
      copies.insert(&instruction);
    else if (copies.contains(pointer))
      return !store;
  }
  return false;
}

/// Returns the output that replaces the input which `load` reads a pointer
/// from.
GlobalVariable *makeOutput(LoadInst *load, CallInst *call, DebugType element) {
  auto *operand = find(call->args(), load);
  Function *callee = call->getCalledFunction();
  if (operand == call->arg_end() || !load->hasOneUse() ||
      call->arg_size() != callee->arg_size() ||
      isReadFirst(*callee->getArg(operand - call->arg_begin())))
    return nullptr;
  Type *type = element.convert(load->getContext());
  if (!type)
    return nullptr;
  auto *input = cast<GlobalVariable>(load->getPointerOperand());
  auto *output =
      new GlobalVariable(*call->getModule(), type, /*isConstant=*/false,
                         GlobalValue::ExternalLinkage, nullptr, "", nullptr,
                         GlobalValue::NotThreadLocal, outputSpace);
  output->takeName(input);
  IRBuilder<> builder(call);
  operand->set(builder.CreateAlloca(type));
  builder.SetInsertPoint(call->getNextNode());
  builder.CreateStore(builder.CreateLoad(type, *operand), output);
  load->eraseFromParent();
  if (input->use_empty())
    input->eraseFromParent();
  return output;
}

/// Takes the bytes of `value` as another type.
Value *reinterpret(IRBuilder<> &builder, Value *value, Type *type) {
  Function *entry = builder.GetInsertBlock()->getParent();
  Value *copy = IRBuilder<>(&entry->front().front()).CreateAlloca(type);
  builder.CreateAlignedStore(value, copy, Align(1));
  return builder.CreateAlignedLoad(type, copy, Align(1));
}

/// Makes a load or a store of matrices move all their scalars as one vector.
/// Clang 22 would store them one by one.
void accessMatrices(Instruction *access, MatrixSize size) {
  Type *whole = getLoadStoreType(access), *part = whole;
  uint64_t count = 1;
  for (; part->isArrayTy(); part = part->getArrayElementType())
    count *= part->getArrayNumElements();
  if (auto *vector = dyn_cast<FixedVectorType>(part))
    count *= vector->getNumElements();
  unsigned lanes = size.rows * size.columns;
  if (!VectorType::isValidElementType(part->getScalarType()) || !count ||
      count > maxElements || !lanes || count % lanes)
    return;
  auto *flat = FixedVectorType::get(part->getScalarType(), count);
  IRBuilder<> builder(access);
  if (isa<StoreInst>(access))
    return access->setOperand(
        0, reinterpret(builder, access->getOperand(0), flat));
  Value *scalars =
      builder.CreateAlignedLoad(flat, access->getOperand(0), Align(1));
  access->replaceAllUsesWith(reinterpret(builder, scalars, whole));
  access->eraseFromParent();
}

std::optional<MatrixSize> findMatrixSize(DebugType type) {
  for (unsigned depth = 0; depth < maxSignatureDepth && !type.getMatrixSize();
       ++depth)
    type = type.getElement();
  return type.getMatrixSize();
}

} // namespace

Error describeSignature(Function &entry, StageElements &elements) {
  SmallVector<Instruction *> accesses[2];
  CallInst *call = nullptr;
  for (Instruction &instruction : instructions(entry)) {
    auto *global = dyn_cast_if_present<GlobalVariable>(
        getLoadStorePointerOperand(&instruction));
    if (global &&
        is_contained({inputSpace, outputSpace}, global->getAddressSpace()))
      accesses[isa<StoreInst>(instruction)].push_back(&instruction);
    auto *candidate = dyn_cast<CallInst>(&instruction);
    Function *callee = candidate ? candidate->getCalledFunction() : nullptr;
    if (callee && callee->getSubprogram() &&
        callee->getSubprogram()->getName() == entry.getName())
      call = candidate;
  }
  const DISubprogram *function =
      call ? call->getCalledFunction()->getSubprogram() : nullptr;
  if (!function || !function->getType() ||
      (accesses[0].empty() && accesses[1].empty()))
    return Error::success();

  // The result comes first among the types.
  SmallVector<DebugType> declared[2];
  bool isResult = true;
  for (const DIType *type : function->getType()->getTypeArray())
    flatten(type, 0, declared[std::exchange(isResult, false)]);
  SourcePosition place = getPosition(*call->getCalledFunction());
  for (bool isOutput : {false, true}) {
    if (declared[isOutput].size() != accesses[isOutput].size())
      return errorAt(
          place, "this signature is not supported: return a struct of outputs "
                 "rather than pass it as 'out', and avoid arrays of structs");
    for (auto [access, element] : zip(accesses[isOutput], declared[isOutput])) {
      auto *global = cast<GlobalVariable>(getLoadStorePointerOperand(access));
      if (access->getType()->isPointerTy()) {
        if (!(global = makeOutput(cast<LoadInst>(access), call, element)))
          return errorAt(
              place,
              "an entry point's parameter may be 'out' only if it is a scalar "
              "or a vector that is written first; compile the HLSL itself");
      } else if (std::optional<MatrixSize> size = findMatrixSize(element)) {
        accessMatrices(access, *size);
      }
      elements[global] = element;
    }
  }
  return Error::success();
}

} // namespace llvm::hlslres
