// Says in the control flow graph what convergence tokens said.

#include "Import/Steps.h"
#include "Operations.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::hlslres {
namespace {

/// The functions that are or reach a wave operation.
SmallPtrSet<const Function *, 16> findWaveFunctions(Module &module) {
  SmallPtrSet<const Function *, 16> found;
  SmallVector<Function *> pending;
  for (Function &function : module)
    if (isWaveOperation(getOperationName(&function)))
      pending.push_back(&function);
  while (!pending.empty()) {
    Function *function = pending.pop_back_val();
    if (found.insert(function).second)
      for (CallInst *call : getCalls(*function))
        pending.push_back(call->getFunction());
  }
  return found;
}

/// Finds the loop statement around a call in IR without tokens. Clang lays
/// blocks out in source order, and debug info has each loop's extent.
class LexicalLoops {
public:
  LexicalLoops(Function &function, const LoopInfo &loops) {
    for (auto [position, block] : enumerate(function))
      positions[&block] = position;
    for (Loop *loop : loops.getLoopsInPreorder()) {
      unsigned last = 0;
      for (BasicBlock *block : loop->blocks())
        last = std::max(last, positions[block]);
      extents.push_back({loop->getHeader(), last, loop->getLocRange()});
    }
  }

  BasicBlock *findHeader(CallInst *call,
                         const DominatorTree &dominators) const {
    const DILocation *place = call->getDebugLoc();
    for (const Extent &extent : reverse(extents)) {
      const DILocation *end = extent.range.getEnd();
      if (!dominators.dominates(extent.header, call->getParent()))
        continue;
      if (positions.lookup(call->getParent()) <= extent.lastBlock ||
          (place && end && place->getFile() == end->getFile() &&
           place->getInlinedAt() == end->getInlinedAt() &&
           std::pair(place->getLine(), place->getColumn()) <
               std::pair(end->getLine(), end->getColumn())))
        return extent.header;
    }
    return nullptr;
  }

private:
  struct Extent {
    BasicBlock *header;
    unsigned lastBlock;
    Loop::LocRange range;
  };
  DenseMap<const BasicBlock *, unsigned> positions;
  SmallVector<Extent> extents;
};

/// Adds an edge that is never taken from behind `call` back to `header`.
void insertGuard(CallInst *call, BasicBlock *header) {
  BasicBlock *block = call->getParent();
  BasicBlock *rest = block->splitBasicBlock(call->getNextNode());
  block->getTerminator()->eraseFromParent();
  IRBuilder<> builder(block);
  builder.SetCurrentDebugLocation(call->getDebugLoc());
  builder.CreateCondBr(
      createOperation(builder, "wave.guard", builder.getInt1Ty(), {}), rest,
      header);
  for (PHINode &phi : header->phis())
    phi.addIncoming(&phi, block);
}

void guardFunction(Function &function, ArrayRef<CallInst *> waveCalls,
                   const DenseMap<CallInst *, BasicBlock *> *tokenHeaders,
                   const DenseMap<BasicBlock *, BasicBlock *> &outerHeaders) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  if (loops.empty())
    return;
  std::optional<LexicalLoops> lexical;
  if (!tokenHeaders)
    lexical.emplace(function, loops);

  // One guard behind the last call of a block serves the whole block.
  MapVector<std::pair<BasicBlock *, BasicBlock *>, CallInst *> guards;
  for (CallInst *call : waveCalls) {
    BasicBlock *block = call->getParent();
    if (!dominators.isReachableFromEntry(block))
      continue;
    BasicBlock *header = lexical ? lexical->findHeader(call, dominators)
                                 : tokenHeaders->lookup(call);
    // An inner loop may itself stand before a `break` of the outer one.
    for (BasicBlock *inner = block;
         header && dominators.dominates(header, inner);) {
      if (loops.isLoopHeader(header) &&
          !loops.getLoopFor(header)->contains(inner))
        guards[{block, header}] = call;
      inner = header;
      header = outerHeaders.lookup(inner);
      if (header == inner)
        break;
    }
  }
  for (auto &[edge, call] : reverse(guards))
    insertGuard(call, edge.second);
}

} // namespace

void removeConvergenceTokens(Input &input) {
  SmallVector<Instruction *> tokens;
  for (Function &function : *input.module) {
    for (Instruction &instruction :
         make_early_inc_range(instructions(function))) {
      instruction.dropDbgRecords();
      auto *call = dyn_cast<CallInst>(&instruction);
      if (!call)
        continue;
      auto bundle = call->getOperandBundle(LLVMContext::OB_convergencectrl);
      auto *token = bundle && bundle->Inputs.size() == 1
                        ? dyn_cast<ConvergenceControlInst>(bundle->Inputs[0])
                        : nullptr;
      if (isa<ConvergenceControlInst>(call)) {
        tokens.push_back(call);
        if (token && token->isLoop())
          input.outerHeaders[call->getParent()] = token->getParent();
        continue;
      }
      if (!bundle)
        continue;
      auto *plain = cast<CallInst>(CallBase::removeOperandBundle(
          call, LLVMContext::OB_convergencectrl, call->getIterator()));
      replaceCall(call, plain);
      if (token && token->isLoop())
        input.loopHeaders[plain] = token->getParent();
    }
  }
  input.hadTokens = !tokens.empty();
  for (Instruction *token : tokens) {
    token->replaceAllUsesWith(PoisonValue::get(token->getType()));
    token->eraseFromParent();
  }
}

void guardConvergence(Input &input, bool isOptimized) {
  // The optimiser reorders blocks, so without tokens nothing is known.
  if (isOptimized && !input.hadTokens)
    return;
  auto waveFunctions = findWaveFunctions(*input.module);
  for (Function &function : *input.module) {
    if (function.size() < 2 || !waveFunctions.contains(&function))
      continue;
    SmallVector<CallInst *> waveCalls;
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallInst>(&instruction);
          call && waveFunctions.contains(call->getCalledFunction()))
        waveCalls.push_back(call);
    guardFunction(function, waveCalls,
                  input.hadTokens ? &input.loopHeaders : nullptr,
                  input.outerHeaders);
  }
}

} // namespace llvm::hlslres
