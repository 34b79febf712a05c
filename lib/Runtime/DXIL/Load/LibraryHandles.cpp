// A library loads each resource from a global variable, which has no memory.

#include "Runtime/DXIL/Shader.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace runner;

static void resolve(CallInst &call, const Shader &shader) {
  auto *load = dyn_cast<LoadInst>(call.getArgOperand(1));
  if (!load)
    shader.fail("a handle is not made from a resource's variable");
  Module &module = *call.getModule();
  const DataLayout &layout = module.getDataLayout();
  IRBuilder<> builder(&call);
  Value *address = load->getPointerOperand(), *offset = builder.getInt64(0);
  for (; auto *step = dyn_cast<GEPOperator>(address);
       address = step->getPointerOperand())
    offset = builder.CreateAdd(
        offset, emitGEPOffset(&builder, layout, step, /*NoAssumptions=*/true));
  auto range = find_if(shader.ranges,
                       [&](const Range &own) { return own.symbol == address; });
  if (range == shader.ranges.end())
    shader.fail("the metadata declares no resource " + address->getName());

  Value *element = builder.CreateUDiv(
      offset, builder.getInt64(layout.getTypeAllocSize(load->getType())));
  constexpr uint32_t createHandle = 57;
  Value *operands[] = {
      builder.getInt32(createHandle),
      builder.getInt8(uint8_t(range->resourceClass)),
      builder.getInt32(range->id),
      builder.CreateAdd(builder.getInt32(range->first),
                        builder.CreateTrunc(element, builder.getInt32Ty())),
      /*non-uniform*/ builder.getTrue()};
  auto types =
      map_to_vector(operands, [](Value *value) { return value->getType(); });
  call.replaceAllUsesWith(
      builder.CreateCall(module.getOrInsertFunction(
                             "dx.op.createHandle",
                             FunctionType::get(call.getType(), types, false)),
                         operands));
  call.eraseFromParent();
  RecursivelyDeleteTriviallyDeadInstructions(load);
}

void runner::resolveLibraryHandles(Function &function, const Shader &shader) {
  SmallVector<CallInst *> calls;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallInst>(&instruction))
      if (call->getCalledOperand()->getName().starts_with(
              "dx.op.createHandleForLib") &&
          call->arg_size() == 2)
        calls.push_back(call);
  for (CallInst *call : calls)
    resolve(*call, shader);
}
