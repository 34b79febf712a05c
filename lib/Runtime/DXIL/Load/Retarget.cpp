// Rewrites a DXIL function so that the host can run it, one lane per call.

#include "Runtime/DXIL/Runtime.h"
#include "UndefinedValues.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace runner;

namespace {

class Retargeter {
public:
  Retargeter(Function &function, Shader &shader)
      : function(function), module(*function.getParent()), shader(shader),
        builder(function.getContext()), loops(DominatorTree(function)) {}

  void run() {
    ReversePostOrderTraversal<Function *> blocks(&function);
    if (containsIrreducibleCFG<BasicBlock *>(blocks, loops))
      shader.fail("a loop is irreducible");
    std::vector<Instruction *> instructions;
    for (BasicBlock *block : blocks)
      for (Instruction &instruction : *block)
        instructions.push_back(&instruction);
    countIterations();

    builder.SetInsertPoint(function.getEntryBlock().begin());
    operands = createWords(maxOperands + function.size());
    results = createWords(maxResults);
    undefined.emplace(builder,
                      getAddress(&shader.undefined, builder.getPtrTy()));
    for (Instruction *instruction : instructions) {
      BasicBlock *block = instruction->getParent();
      if (headerRanks.try_emplace(block, rank).second &&
          loops.isLoopHeader(block)) {
        builder.SetInsertPoint(block->getFirstNonPHIIt());
        callRuntime(*findOperation(LoopRound), {});
      }
      builder.SetInsertPoint(instruction);
      rewrite(*instruction);
      ++rank;
    }
    placeGlobals();
  }

private:
  static constexpr unsigned maxOperands = 32, maxResults = 8,
                            groupsharedSpace = 3;

  Value *createWords(unsigned count) {
    shader.localBytes += 8 * count;
    return builder.CreateAlloca(builder.getInt64Ty(), builder.getInt32(count));
  }
  Value *getWord(Value *words, unsigned index) {
    return builder.CreateConstGEP1_32(builder.getInt64Ty(), words, index);
  }
  Constant *getAddress(const void *address, Type *type) {
    return ConstantExpr::getIntToPtr(
        builder.getInt64(reinterpret_cast<uintptr_t>(address)), type);
  }

  Value *toWord(Value *value) {
    Type *bits = builder.getIntNTy(getScalar(value->getType()).bits);
    if (isa<UndefValue>(value))
      value = undefined->getGarbage(bits);
    return builder.CreateZExt(builder.CreateBitOrPointerCast(value, bits),
                              builder.getInt64Ty());
  }
  Value *loadResult(Type *type, unsigned index) {
    Value *word =
        builder.CreateLoad(builder.getInt64Ty(), getWord(results, index));
    return builder.CreateBitOrPointerCast(
        builder.CreateTrunc(word, builder.getIntNTy(getScalar(type).bits)),
        type);
  }

  /// Lanes run an operation together only in the same iteration of each loop.
  void countIterations() {
    for (Loop *loop : loops.getLoopsInPreorder()) {
      BasicBlock *header = loop->getHeader();
      builder.SetInsertPoint(header->getFirstNonPHIIt());
      PHINode *count = builder.CreatePHI(builder.getInt64Ty(), 2);
      Value *next = builder.CreateAdd(count, builder.getInt64(1));
      for (BasicBlock *from : predecessors(header))
        count->addIncoming(loop->contains(from) ? next : builder.getInt64(0),
                           from);
      iterations[loop] = count;
    }
  }

  Site &callRuntime(const Operation &operation, ArrayRef<Value *> arguments) {
    if (arguments.size() > maxOperands)
      shader.fail("an operation has too many operands");
    Site &site = shader.sites.emplace_back();
    site.operation = &operation;
    unsigned next = 0;
    for (Value *argument : arguments) {
      site.operandTypes.push_back(getScalar(argument->getType()));
      site.undefinedOperands |= unsigned(isa<UndefValue>(argument)) << next;
      builder.CreateStore(toWord(argument), getWord(operands, next++));
    }

    SmallVector<Loop *> nest;
    if (operation.scope != Scope::Lane)
      for (Loop *loop = loops.getLoopFor(builder.GetInsertBlock()); loop;
           loop = loop->getParentLoop())
        nest.push_back(loop);
    for (Loop *loop : reverse(nest)) {
      site.ranks.push_back(2 * headerRanks.at(loop->getHeader()));
      builder.CreateStore(iterations.at(loop), getWord(operands, next++));
    }
    site.ranks.push_back(2 * rank + 1);

    Type *pointer = builder.getPtrTy();
    builder.CreateCall(
        FunctionType::get(builder.getVoidTy(),
                          {pointer, pointer, pointer, pointer}, false),
        getAddress(reinterpret_cast<void *>(&perform), pointer),
        {function.getArg(0), getAddress(&site, pointer), operands, results});
    return site;
  }

  std::optional<uint64_t> getSize(Value *variable) const {
    const DataLayout &layout = module.getDataLayout();
    if (auto *global = dyn_cast<GlobalVariable>(variable))
      return layout.getTypeAllocSize(global->getValueType());
    if (auto *local = dyn_cast<AllocaInst>(variable))
      return *local->getAllocationSize(layout);
    return std::nullopt;
  }
  /// What is left of a variable from `address` on, or 0 if that is not known.
  uint64_t getBytesFrom(Value *address) const {
    int64_t offset = 0;
    Value *variable = GetPointerBaseWithConstantOffset(address, offset,
                                                       module.getDataLayout());
    return getSize(variable).value_or(offset) - offset;
  }

  static uint32_t findFloatResults(const CallInst &call) {
    auto isFloat = [](const Value *value) {
      return value->getType()->isFloatingPointTy();
    };
    uint32_t mask = 0;
    for (const User *user : call.users())
      if (auto *member = dyn_cast<ExtractValueInst>(user))
        if (isFloat(member) || any_of(member->users(), [&](const User *next) {
              return isa<BitCastInst>(next) && isFloat(next);
            }))
          mask |= 1 << member->getIndices().front();
    return mask;
  }

  Value *rewriteCall(CallInst &call) {
    if (call.isLifetimeStartOrEnd())
      return nullptr;
    StringRef name = call.getCalledOperand()->getName();
    if (!name.starts_with("dx.op.") || call.arg_empty() ||
        !isa<ConstantInt>(call.getArgOperand(0)))
      shader.fail("cannot execute a call of " + name);
    uint64_t opcode = cast<ConstantInt>(call.getArgOperand(0))->getZExtValue();
    const Operation *operation = findOperation(opcode);
    if (!operation)
      shader.fail("unknown operation " + Twine(opcode) + " (" + name + ")");

    SmallVector<Value *> arguments;
    for (Value *argument : drop_begin(call.args())) {
      if (auto *members = dyn_cast<StructType>(argument->getType()))
        for (unsigned index = 0; index < members->getNumElements(); ++index)
          arguments.push_back(builder.CreateExtractValue(argument, index));
      else if (argument->getType()->isPointerTy())
        arguments.append({argument, builder.getInt64(getBytesFrom(argument))});
      else
        arguments.push_back(argument);
    }
    if (arguments.size() != operation->operands)
      shader.fail(name + " has the wrong operands for opcode " + Twine(opcode));
    Site &site = callRuntime(*operation, arguments);
    site.floatResults = findFloatResults(call);
    for (Value *value : {static_cast<Value *>(&call), call.arg_end()[-1].get()})
      if (value->getType()->isPointerTy())
        site.fields = getFields(value, module.getDataLayout());

    Type *type = call.getType();
    if (type->isVoidTy())
      return nullptr;
    auto *members = dyn_cast<StructType>(type);
    site.resultType = getScalar(members ? members->getElementType(0) : type);
    if (!members)
      return loadResult(type, 0);
    Value *result = PoisonValue::get(type);
    for (auto [index, member] : enumerate(members->elements()))
      result =
          builder.CreateInsertValue(result, loadResult(member, index), index);
    return result;
  }

  void checkBounds(Instruction &access, unsigned operand, Type *accessed) {
    Value *address = access.getOperand(operand);
    Value *variable = getUnderlyingObject(address, /*MaxLookup=*/0);
    const DataLayout &layout = module.getDataLayout();
    // The code does not tell the size of a payload.
    std::optional<uint64_t> size = isa<Argument, IntToPtrInst>(variable)
                                       ? sizeof(Payload)
                                       : getSize(variable);
    if (!size)
      shader.fail("a pointer does not lead back to one variable");
    bool isShared =
        address->getType()->getPointerAddressSpace() == groupsharedSpace;
    if (address == variable && !isShared)
      return;
    callRuntime(*findOperation(BoundsCheck),
                {address, variable, builder.getInt64(*size),
                 builder.getInt64(layout.getTypeStoreSize(accessed)),
                 builder.getInt1(isShared)});
    access.setOperand(operand, loadResult(address->getType(), 0));
  }

  Value *rewriteArithmetic(Instruction &arithmetic) {
    callRuntime(*findOperation(FirstInstruction + arithmetic.getOpcode()),
                to_vector(arithmetic.operand_values()))
        .resultType = getScalar(arithmetic.getType());
    return loadResult(arithmetic.getType(), 0);
  }

  void rewrite(Instruction &instruction) {
    Value *replacement = undefined->define(instruction);
    if (auto *call = dyn_cast<CallInst>(&instruction))
      replacement = rewriteCall(*call);
    else if (isa<BinaryOperator, FPTruncInst>(instruction) &&
             instruction.getType()->isFloatingPointTy())
      replacement = rewriteArithmetic(instruction);
    else if (auto *local = dyn_cast<AllocaInst>(&instruction))
      shader.localBytes += *getSize(local);
    else if (isa<LoadInst, StoreInst>(instruction))
      checkBounds(instruction, isa<StoreInst>(instruction),
                  getLoadStoreType(&instruction));
    else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
      checkBounds(instruction, 0, instruction.getOperand(1)->getType());

    if (replacement)
      instruction.replaceAllUsesWith(replacement);
    if (replacement || isa<CallInst>(instruction))
      instruction.eraseFromParent();
  }

  /// Groupshared variables move to the runtime, and statics to the lane.
  void placeGlobals() {
    for (GlobalVariable &global : module.globals()) {
      if (global.isConstant() || global.use_empty())
        continue;
      size_t size =
          module.getDataLayout().getTypeAllocSize(global.getValueType());
      if (global.getAddressSpace() == groupsharedSpace) {
        std::string &memory = shader.groupshared.emplace_back(size, '\0');
        global.replaceAllUsesWith(getAddress(memory.data(), global.getType()));
        continue;
      }
      convertUsersOfConstantsToInstructions(&global, &function);
      builder.SetInsertPoint(function.getEntryBlock().begin());
      AllocaInst *copy = builder.CreateAlloca(global.getValueType());
      copy->setAlignment(Align(16));
      global.replaceUsesWithIf(copy, [&](Use &use) {
        auto *user = dyn_cast<Instruction>(use.getUser());
        return user && user->getFunction() == &function;
      });
      builder.CreateMemCpy(copy, {}, &global, {}, size);
      shader.localBytes += size;
    }
  }

  Function &function;
  Module &module;
  Shader &shader;
  IRBuilder<> builder;
  LoopInfo loops;
  DenseMap<const Loop *, Value *> iterations;
  DenseMap<const BasicBlock *, uint32_t> headerRanks;
  uint32_t rank = 0;
  Value *operands = nullptr, *results = nullptr;
  std::optional<UndefinedValues> undefined;
};

} // namespace

void runner::retarget(Module &module, Shader &shader) {
  for (NamedMDNode &named : make_early_inc_range(module.named_metadata()))
    named.eraseFromParent();
  for (GlobalValue &global : module.global_values())
    if (global.getName().starts_with("run."))
      global.setName("shader." + global.getName());

  Type *pointer = PointerType::get(module.getContext(), 0);
  auto *type = FunctionType::get(Type::getVoidTy(module.getContext()),
                                 {pointer, pointer, pointer}, false);
  SmallVector<Function *> functions;
  for (auto &[name, routine] : shader.routines) {
    Function &source = *std::exchange(routine.source, nullptr);
    if (source.isDeclaration() ||
        source.arg_size() > (routine.stage == RayStage::None ? 0 : 2) ||
        any_of(source.args(),
               [&](Argument &own) { return own.getType() != pointer; }))
      shader.fail("the entry point needs a body, and no parameter but a "
                  "payload and attributes");
    shader.keepsDenormals |=
        source.getFnAttribute("fp32-denorm-mode").getValueAsString() ==
        "preserve";
    Function *function = Function::Create(type, Function::ExternalLinkage,
                                          "run." + name, module);
    function->splice(function->end(), &source);
    for (auto [argument, fields] : zip(source.args(), routine.argumentFields)) {
      fields = getFields(&argument, module.getDataLayout());
      argument.replaceAllUsesWith(function->getArg(1 + argument.getArgNo()));
    }
    functions.push_back(function);
  }
  // Nothing calls what a library exports.
  for (Function &other : module)
    if (!is_contained(functions, &other))
      other.deleteBody();
  for (Function *function : functions) {
    resolveLibraryHandles(*function, shader);
    Retargeter(*function, shader).run();
  }
}
