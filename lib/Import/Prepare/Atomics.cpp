// Turns calls of the Interlocked functions into LLVM's atomic instructions.

#include "Import/Steps.h"
#include "Operations.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvm::hlslres {
namespace {

constexpr StringLiteral endMarker = "end.atomic";

AtomicRMWInst::BinOp getKind(StringRef name, bool isSigned) {
  return StringSwitch<AtomicRMWInst::BinOp>(name)
      .CaseLower("add", AtomicRMWInst::Add)
      .CaseLower("and", AtomicRMWInst::And)
      .CaseLower("or", AtomicRMWInst::Or)
      .CaseLower("xor", AtomicRMWInst::Xor)
      .CaseLower("min", isSigned ? AtomicRMWInst::Min : AtomicRMWInst::UMin)
      .CaseLower("max", isSigned ? AtomicRMWInst::Max : AtomicRMWInst::UMax)
      .CaseLower("exchange", AtomicRMWInst::Xchg)
      .Default(AtomicRMWInst::BAD_BINOP);
}

/// An `inout` argument is a temporary that clang copies back after the call.
/// That store knows where the destination is.
StoreInst *findWriteBack(CallInst *call) {
  for (Instruction *at = call; at; at = at->getNextNode())
    if (auto *load = dyn_cast<LoadInst>(at);
        load && load->getPointerOperand() == call->getArgOperand(0))
      return load->hasOneUse() && load->user_back()->getOperand(0) == load &&
                     load->user_back()->getParent() == call->getParent()
                 ? dyn_cast<StoreInst>(load->user_back())
                 : nullptr;
  return nullptr;
}

/// The optimiser may remove that store and leave another of the same value,
/// unless the prelude's marker follows it.
bool isMarked(StoreInst *writeBack) {
  for (Instruction *at = writeBack; at; at = at->getNextNode())
    if (getOperationName(at) == endMarker)
      return true;
  return false;
}

/// Moves the steps to a vector's component, which follow the call, before it.
bool makeAvailable(Value *pointer, CallInst *call) {
  auto isLate = [&](Value *value) {
    auto *instruction = dyn_cast<Instruction>(value);
    return instruction && instruction->getParent() == call->getParent() &&
           call->comesBefore(instruction);
  };
  if (!isLate(pointer))
    return true;
  auto *step = dyn_cast<GetElementPtrInst>(pointer);
  if (!step || any_of(step->operands(), isLate))
    return false;
  step->moveBefore(call->getIterator());
  return true;
}

Error rewritePreludeCall(CallInst *call, StringRef name, bool isSigned,
                         bool isOptimized) {
  bool compares = name.starts_with("Compare");
  AtomicRMWInst::BinOp kind = getKind(name, isSigned);
  bool returns = hasSignature(*call, compares ? "pnnp" : "pnp");
  if (!call->getType()->isVoidTy() ||
      (!compares && kind == AtomicRMWInst::BAD_BINOP) ||
      (!returns && !hasSignature(*call, compares ? "pnn" : "pn")) ||
      !call->getArgOperand(1)->getType()->isIntegerTy())
    return errorAt(*call, "'Interlocked" + name + "' needs a scalar integer");
  StoreInst *writeBack = findWriteBack(call);
  if (!writeBack || (isOptimized && !isMarked(writeBack)) ||
      !makeAvailable(writeBack->getPointerOperand(), call))
    return errorAt(
        *call, "cannot find the destination of 'Interlocked" + name +
                   "'; it must be a scalar in a resource or in "
                   "groupshared memory" +
                   (isOptimized ? ", or else compile the HLSL itself" : ""));

  IRBuilder<> builder(call);
  Value *pointer = writeBack->getPointerOperand();
  constexpr auto ordering = AtomicOrdering::Monotonic;
  Value *original =
      compares ? builder.CreateExtractValue(builder.CreateAtomicCmpXchg(
                                                pointer, call->getArgOperand(1),
                                                call->getArgOperand(2), {},
                                                ordering, ordering),
                                            0)
               : builder.CreateAtomicRMW(kind, pointer, call->getArgOperand(1),
                                         {}, ordering);
  if (returns)
    builder.CreateStore(original, call->getArgOperand(call->arg_size() - 1));
  writeBack->eraseFromParent();
  call->eraseFromParent();
  return Error::success();
}

void rewriteIntrinsicCall(CallInst *call, StringRef name) {
  AtomicRMWInst::BinOp kind = getKind(name, /*isSigned=*/false);
  if (kind == AtomicRMWInst::BAD_BINOP || name == "min" || name == "max" ||
      !hasSignature(*call, "pT") || !call->getType()->isIntegerTy())
    return;
  call->replaceAllUsesWith(IRBuilder<>(call).CreateAtomicRMW(
      kind, call->getArgOperand(0), call->getArgOperand(1), {},
      AtomicOrdering::Monotonic));
  call->eraseFromParent();
}

/// Clang 22 locks a local `static` while initializing it, but each thread has
/// its own.
void rewriteGuard(CallInst *call, bool acquires) {
  if (!hasSignature(*call, "p") || call->getType()->isIntegerTy() != acquires ||
      (!acquires && !call->use_empty()))
    return;
  IRBuilder<> builder(call);
  if (acquires)
    call->replaceAllUsesWith(
        builder.CreateZExt(builder.CreateIsNull(builder.CreateLoad(
                               builder.getInt8Ty(), call->getArgOperand(0))),
                           call->getType()));
  else
    builder.CreateStore(builder.getInt8(1), call->getArgOperand(0));
  call->eraseFromParent();
}

} // namespace

Error rewriteAtomics(Module &module, bool isOptimized) {
  for (StringRef name : {"__cxa_guard_acquire", "__cxa_guard_release"})
    if (Function *function = module.getFunction(name))
      for (CallInst *call : getCalls(*function))
        rewriteGuard(call, name.ends_with("acquire"));
  for (Function &function : module) {
    StringRef name = getOperationName(&function);
    if (name.consume_front("interlocked.")) {
      for (CallInst *call : getCalls(function))
        rewriteIntrinsicCall(call, name);
    } else if (name.consume_front("Interlocked")) {
      // The mangled template argument follows the name: `i` is int, `l` long.
      StringRef argument = getOriginalName(function).split(name).second;
      bool isSigned = argument.starts_with("Ii") || argument.starts_with("Il");
      for (CallInst *call : getCalls(function))
        if (Error error = rewritePreludeCall(call, name, isSigned, isOptimized))
          return error;
    }
  }
  for (Function &function : module)
    if (getOperationName(&function) == endMarker)
      for (CallInst *call : getCalls(function))
        if (call->use_empty())
          call->eraseFromParent();
  return Error::success();
}

} // namespace llvm::hlslres
