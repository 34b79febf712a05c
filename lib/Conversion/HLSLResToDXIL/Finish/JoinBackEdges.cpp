// DXC gives each loop one latch. Some readers of DXIL stop at a loop with two,
// or at a phi that names itself.

#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Hints.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Dominance.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILJOINBACKEDGESPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

static bool passesArgumentToItself(BlockOperand &edge) {
  auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
  return branch && llvm::any_of(edge.get()->getArguments(), [&](auto argument) {
           return branch.getSuccessorOperands(
                      edge.getOperandNumber())[argument.getArgNumber()] ==
                  argument;
         });
}

static void addLatch(Block *header, ArrayRef<BlockOperand *> edges) {
  Location loc = edges.front()->getOwner()->getLoc();
  Block *latch = &header->getParent()->emplaceBlock();
  for (BlockArgument argument : header->getArguments())
    latch->addArgument(argument.getType(), argument.getLoc());
  auto builder = OpBuilder::atBlockEnd(latch);
  auto jump = LLVM::BrOp::create(builder, loc, latch->getArguments(), header);
  for (BlockOperand *edge : edges) {
    edge->set(latch);
    StringRef name = HLSLResDialect::loopHintAttrName;
    if (Attribute hint = edge->getOwner()->removeDiscardableAttr(name))
      jump->setDiscardableAttr(name, hint);
  }
}

static void joinBackEdges(Region &body) {
  DominanceInfo dominance;
  SmallVector<std::pair<Block *, SmallVector<BlockOperand *>>> loops;
  for (Block &block : body) {
    SmallVector<BlockOperand *> edges;
    for (BlockOperand &edge : block.getUses())
      if (dominance.dominates(&block, edge.getOwner()->getBlock()))
        edges.push_back(&edge);
    if (edges.size() > 1 ||
        (edges.size() == 1 && passesArgumentToItself(*edges.front())))
      loops.emplace_back(&block, std::move(edges));
  }
  for (auto &[header, edges] : loops)
    addLatch(header, edges);
}

namespace {
struct JoinBackEdgesPass : impl::DXILJoinBackEdgesPassBase<JoinBackEdgesPass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<LLVM::LLVMFuncOp>())
      joinBackEdges(function.getBody());
  }
};
} // namespace

} // namespace mlir::hlslres
