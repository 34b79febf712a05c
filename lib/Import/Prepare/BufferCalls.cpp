// Leaves one way to reach a buffer's element: through a pointer.

#include "Import/Memory/Address.h"
#include "Import/Steps.h"
#include "Operations.h"

#include "llvm/IR/InstIterator.h"

namespace llvm::hlslres {
namespace {

/// The operands are a handle, an index and, for a raw buffer, a byte offset.
Value *createPointer(IRBuilderBase &builder, CallInst *call, bool hasOffset) {
  Value *pointer =
      createOperation(builder, "resource.getpointer", builder.getPtrTy(),
                      {call->getArgOperand(0), call->getArgOperand(1)});
  if (!hasOffset || isa<UndefValue>(call->getArgOperand(2)))
    return pointer;
  return builder.CreateInBoundsPtrAdd(pointer, call->getArgOperand(2));
}

void rewriteLoad(CallInst *call, bool hasOffset) {
  auto *pair = dyn_cast<StructType>(call->getType());
  if (!hasSignature(*call, hasOffset ? "hii" : "hi") ||
      !call->getType()->isSized() ||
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
  call->replaceAllUsesWith(result);
  call->eraseFromParent();
}

void rewriteStore(CallInst *call, bool hasOffset) {
  if (!hasSignature(*call, hasOffset ? "hiix" : "hix") || !call->use_empty())
    return;
  IRBuilder<> builder(call);
  builder.CreateStore(call->getArgOperand(2 + hasOffset),
                      createPointer(builder, call, hasOffset));
  call->eraseFromParent();
}

/// StructuredBuffer::GetDimensions stores the count, and then the size that the
/// element has in clang's own layout.
void rewriteStride(CallInst *count) {
  if (!hasSignature(*count, "h"))
    return;
  Value *handle = count->getArgOperand(0);
  auto *type = cast<TargetExtType>(handle->getType());
  if (!getContainedType(type) || getHandleName(type) == "dx.TypedBuffer" ||
      !count->hasOneUse() || !isa<StoreInst>(count->user_back()))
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
    bool isRaw = name.consume_back(".rawbuffer");
    bool isAccess = isRaw || name.consume_back(".typedbuffer");
    for (CallInst *call : getCalls(function)) {
      if (isAccess && name == "load")
        rewriteLoad(call, isRaw);
      else if (isAccess && name == "store")
        rewriteStore(call, isRaw);
      else if (name == "getdimensions.x" && !isOptimized)
        rewriteStride(call);
    }
  }
}

} // namespace llvm::hlslres
