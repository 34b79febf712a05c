// Leaves one way to reach a resource's element: through a pointer.

#include "Import/Memory/Address.h"
#include "Import/Steps.h"
#include "Operations.h"

#include "llvm/IR/InstIterator.h"

namespace llvm::hlslres {
namespace {

/// `offset` counts bytes, and may be null or undefined.
Value *createPointer(IRBuilderBase &builder, CallInst *call, Value *index,
                     Value *offset) {
  Value *pointer =
      createOperation(builder, "resource.getpointer", builder.getPtrTy(),
                      {call->getArgOperand(0), index});
  if (!offset || isa<UndefValue>(offset))
    return pointer;
  return builder.CreateInBoundsPtrAdd(pointer, offset);
}

/// Here an index follows the handle.
Value *createPointer(IRBuilderBase &builder, CallInst *call, bool hasOffset) {
  return createPointer(builder, call, call->getArgOperand(1),
                       hasOffset ? call->getArgOperand(2) : nullptr);
}

void rewriteLoad(CallInst *call, StringRef signature, bool hasOffset) {
  auto *pair = dyn_cast<StructType>(call->getType());
  if (!hasSignature(*call, signature) || !call->getType()->isSized() ||
      (pair && (pair->getNumElements() != 2 ||
                !pair->getElementType(1)->isIntegerTy(1))))
    return;
  IRBuilder<> builder(call);
  Value *result =
      builder.CreateLoad(pair ? pair->getElementType(0) : call->getType(),
                         createPointer(builder, call, hasOffset));
  if (pair) {
    Value *isMapped =
        createOperation(builder, "resource.ismapped", builder.getInt1Ty(),
                        {call->getArgOperand(0), call->getArgOperand(1)});
    result = builder.CreateInsertValue(
        builder.CreateInsertValue(PoisonValue::get(pair), result, 0), isMapped,
        1);
  }
  replaceCall(call, result);
}

void rewriteStore(CallInst *call, StringRef signature, bool hasOffset) {
  if (!hasSignature(*call, signature) || !call->use_empty())
    return;
  IRBuilder<> builder(call);
  builder.CreateStore(call->getArgOperand(2 + hasOffset),
                      createPointer(builder, call, hasOffset));
  call->eraseFromParent();
}

/// The result is the 16 bytes of a constant buffer's row, as a struct.
void rewriteRowLoad(CallInst *call) {
  constexpr unsigned rowBytes = 16;
  auto *lanes = dyn_cast<StructType>(call->getType());
  if (!hasSignature(*call, "hi") || !lanes || !lanes->isSized() ||
      !is_contained({2U, 4U, 8U}, lanes->getNumElements()))
    return;
  IRBuilder<> builder(call);
  // The step is not `inbounds`, since the row may be in any member.
  Value *row = builder.CreateGEP(
      ArrayType::get(builder.getInt8Ty(), rowBytes),
      createOperation(builder, "resource.getbasepointer", builder.getPtrTy(),
                      call->getArgOperand(0)),
      call->getArgOperand(1));
  Value *result = PoisonValue::get(lanes);
  for (auto [lane, type] : enumerate(lanes->elements())) {
    Value *pointer = builder.CreatePtrAdd(
        row, builder.getInt32(lane * rowBytes / lanes->getNumElements()));
    result = builder.CreateInsertValue(result,
                                       builder.CreateLoad(type, pointer), lane);
  }
  replaceCall(call, result);
}

/// An atomic intrinsic has two or three coordinates, undefined where unused:
/// a texture's, or else an index and a byte offset.
Value *createAtomicPointer(IRBuilderBase &builder, CallInst *call,
                           unsigned first, unsigned count) {
  SmallVector<Value *> parts(
      make_range(call->arg_begin() + first, call->arg_begin() + first + count));
  while (parts.size() > 1 && isa<UndefValue>(parts.back()))
    parts.pop_back();
  StringRef name =
      getHandleName(cast<TargetExtType>(call->getArgOperand(0)->getType()));
  if (parts.size() == 1 || !name.ends_with("Texture"))
    return createPointer(builder, call, parts[0],
                         parts.size() > 1 ? parts[1] : nullptr);
  Value *coordinates = PoisonValue::get(
      FixedVectorType::get(builder.getInt32Ty(), parts.size()));
  for (auto [axis, part] : enumerate(parts))
    coordinates = builder.CreateInsertElement(coordinates, part, axis);
  return createPointer(builder, call, coordinates, nullptr);
}

void rewriteUpdate(CallInst *call) {
  using Update = AtomicRMWInst;
  // By DXIL's AtomicBinOpCode.
  constexpr Update::BinOp kinds[] = {Update::Add,  Update::And,  Update::Or,
                                     Update::Xor,  Update::Min,  Update::Max,
                                     Update::UMin, Update::UMax, Update::Xchg};
  if (!hasSignature(*call, "hciiT") && !hasSignature(*call, "hciiiT"))
    return;
  uint64_t code = cast<ConstantInt>(call->getArgOperand(1))->getZExtValue();
  if (code >= std::size(kinds))
    return;
  IRBuilder<> builder(call);
  unsigned last = call->arg_size() - 1;
  replaceCall(call,
              builder.CreateAtomicRMW(
                  kinds[code], createAtomicPointer(builder, call, 2, last - 2),
                  call->getArgOperand(last), MaybeAlign(),
                  AtomicOrdering::Monotonic));
}

void rewriteCompareExchange(CallInst *call) {
  if (!hasSignature(*call, "hiiTT") && !hasSignature(*call, "hiiiTT"))
    return;
  IRBuilder<> builder(call);
  unsigned last = call->arg_size() - 1;
  Value *pair = builder.CreateAtomicCmpXchg(
      createAtomicPointer(builder, call, 1, last - 2),
      call->getArgOperand(last - 1), call->getArgOperand(last), MaybeAlign(),
      AtomicOrdering::Monotonic, AtomicOrdering::Monotonic);
  replaceCall(call, builder.CreateExtractValue(pair, 0));
}

/// StructuredBuffer::GetDimensions stores the count, and then the size that the
/// element has in clang's own layout.
void rewriteStride(CallInst *count) {
  if (!hasSignature(*count, "h"))
    return;
  Value *handle = count->getArgOperand(0);
  auto *type = cast<TargetExtType>(handle->getType());
  if (!getContainedType(type, count->getDataLayout()) ||
      getHandleName(type) == "dx.TypedBuffer" || !count->hasOneUse() ||
      !isa<StoreInst>(count->user_back()))
    return;
  for (Instruction *at = count->user_back()->getNextNode(); at;
       at = at->getNextNode()) {
    auto *store = dyn_cast<StoreInst>(at);
    if (!store)
      continue;
    // On the SPIR-V triple it even stores 64 bits.
    if (isa<ConstantInt>(store->getValueOperand())) {
      IRBuilder<> builder(store);
      store->setOperand(0, createOperation(builder, "resource.getstride",
                                           builder.getInt32Ty(), handle));
    }
    return;
  }
}

} // namespace

void rewriteBufferCalls(Module &module, bool isOptimized) {
  for (Function &function : module) {
    StringRef name = getOperationName(&function);
    if (!name.consume_front("resource."))
      continue;
    // SPIR-V's raw accesses have no offset, and end with an alignment.
    bool hasOffset = !getOriginalName(function).starts_with("llvm.spv.");
    Type *result = function.getReturnType();
    bool isWord = result->isIntegerTy(32) || result->isIntegerTy(64);
    for (CallInst *call : getCalls(function)) {
      if (name == "load.typedbuffer")
        rewriteLoad(call, "hi", /*hasOffset=*/false);
      else if (name == "load.rawbuffer")
        rewriteLoad(call, "hii", hasOffset);
      else if (name == "store.typedbuffer" || name == "store.texture")
        rewriteStore(call, "hnx", /*hasOffset=*/false);
      else if (name == "store.rawbuffer")
        rewriteStore(call, hasOffset ? "hiix" : "hixc", hasOffset);
      else if (name.starts_with("load.cbufferrow."))
        rewriteRowLoad(call);
      else if (name == "atomic.binop" && isWord)
        rewriteUpdate(call);
      else if (name == "atomic.compare.exchange" && isWord)
        rewriteCompareExchange(call);
      else if (name == "getdimensions.x" && !isOptimized)
        rewriteStride(call);
    }
  }
}

} // namespace llvm::hlslres
