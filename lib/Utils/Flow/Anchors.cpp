// A stock pass takes two calls for equal, and two loops whose headers it has
// joined for one. Either would make other lanes run together.

#include "Anchors.h"

#include "Analysis/Walk.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Utils/Simplify/OpFacts.h"
#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::hlslres;

static void anchorAt(Block *block, Block::iterator place) {
  if (isa<AnchorOp>(*place) ||
      (place != block->begin() && isa<AnchorOp>(*std::prev(place))))
    return;
  OpBuilder builder(block, place);
  AnchorOp::create(builder, place->getLoc());
}

namespace {

class Anchorer {
public:
  void run(Operation *root) {
    PureKinds pure;
    forEachOp(root, [&](Operation *op) {
      if (pure.contains(op))
        return;
      if (isConvergent(op) && !isa<AnchorOp>(op))
        pending.push_back(op);
      else if (auto call = dyn_cast<CallOpInterface>(op))
        callers[call.resolveCallableInTable(&symbols)].push_back(op);
    });
    while (!pending.empty())
      climb(pending.pop_back_val());
  }

private:
  /// Goes out through the loops around `op`, and on to its function's callers.
  void climb(Operation *op) {
    bool isInLoop = false;
    auto passLoop = [&](Block *header) {
      if (std::exchange(isInLoop, true))
        anchorAt(header, header->begin());
    };
    for (; op->getBlock(); op = op->getParentOp()) {
      if (!seen.insert({op->getBlock(), isInLoop}).second)
        return;
      for (CFGLoop *loop = getLoop(op->getBlock()); loop;
           loop = loop->getParentLoop())
        passLoop(loop->getHeader());
      Operation *parent = op->getParentOp();
      if (isa<LoopLikeOpInterface>(parent))
        passLoop(&parent->getRegion(0).front());
      if (!isa<CallableOpInterface>(parent))
        continue;
      for (Operation *call : std::exchange(callers[parent], {})) {
        anchorAt(call->getBlock(), call->getIterator());
        pending.push_back(call);
      }
      return;
    }
  }

  CFGLoop *getLoop(Block *block) {
    Region *region = block->getParent();
    if (region->hasOneBlock())
      return nullptr;
    std::unique_ptr<CFGLoopInfo> &known = loops[region];
    if (!known)
      known = std::make_unique<CFGLoopInfo>(dominance.getDomTree(region));
    return known->getLoopFor(block);
  }

  SymbolTableCollection symbols;
  DominanceInfo dominance;
  DenseMap<Region *, std::unique_ptr<CFGLoopInfo>> loops;
  DenseMap<Operation *, SmallVector<Operation *>> callers;
  DenseSet<std::pair<Block *, unsigned>> seen;
  SmallVector<Operation *> pending;
};

} // namespace

void hlslres::addAnchors(Operation *root) { Anchorer().run(root); }
