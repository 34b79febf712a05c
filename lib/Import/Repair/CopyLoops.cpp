// Clang copies some arrays in a loop that counts in 64 bits, which would make
// the shader need 64-bit integers.

#include "Import/Steps.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::hlslres {
namespace {

constexpr uint64_t maxUnrolledCopies = 64;

/// With constant indices, the array can go into registers.
void askForUnrolling(Instruction *latch) {
  LLVMContext &context = latch->getContext();
  MDNode *loop = MDNode::getDistinct(
      context,
      {nullptr,
       MDNode::get(context, MDString::get(context, "llvm.loop.unroll.full"))});
  loop->replaceOperandWith(0, loop);
  latch->setMetadata(LLVMContext::MD_loop, loop);
}

void narrowCounter(PHINode *counter) {
  using namespace PatternMatch;
  if (!counter->getType()->isIntegerTy(64) ||
      counter->getNumIncomingValues() != 2)
    return;
  unsigned back = match(counter->getIncomingValue(0), m_Zero());
  Value *next = counter->getIncomingValue(back);
  Instruction *latch = counter->getIncomingBlock(back)->getTerminator();
  uint64_t count = 0;
  Instruction *isDone = nullptr;
  if (!match(counter->getIncomingValue(!back), m_Zero()) ||
      !match(next, m_Add(m_Specific(counter), m_One())) ||
      !match(latch, m_Br(m_Instruction(isDone), m_BasicBlock(),
                         m_SpecificBB(counter->getParent()))) ||
      latch->getSuccessor(0) == counter->getParent() ||
      !match(isDone, m_SpecificICmp(CmpInst::ICMP_EQ, m_Specific(next),
                                    m_ConstantInt(count))) ||
      !count || count > INT32_MAX)
    return;

  IRBuilder<> builder(counter);
  PHINode *narrow = builder.CreatePHI(builder.getInt32Ty(), 2);
  builder.SetInsertPoint(counter->getParent()->getFirstInsertionPt());
  Value *narrowNext = builder.CreateAdd(narrow, builder.getInt32(1));
  narrow->addIncoming(builder.getInt32(0), counter->getIncomingBlock(!back));
  narrow->addIncoming(narrowNext, latch->getParent());
  isDone->setOperand(0, narrowNext);
  isDone->setOperand(1, builder.getInt32(count));
  counter->replaceAllUsesWith(builder.CreateZExt(narrow, counter->getType()));
  counter->eraseFromParent();
  if (count <= maxUnrolledCopies && !latch->hasMetadata(LLVMContext::MD_loop))
    askForUnrolling(latch);
}

} // namespace

void narrowCopyLoops(Function &function) {
  for (BasicBlock &block : function)
    for (PHINode *phi : to_vector(make_pointer_range(block.phis())))
      narrowCounter(phi);
}

} // namespace llvm::hlslres
