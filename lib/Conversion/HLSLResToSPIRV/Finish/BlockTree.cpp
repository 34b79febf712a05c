#include "BlockTree.h"

#include "ControlFlowGraph.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/IR/Dominance.h"

namespace mlir::hlslres::spirv_lowering {

/// Code on the way out of a loop stays inside it up to this many operations,
/// which saves a flag. Longer code had better run once, for all lanes.
static constexpr size_t maxWeightInsideLoop = 64;

static bool dependsOnOtherLanes(Operation *op) {
  StringRef name = op->getName().getStringRef();
  return name.contains("Group") || name.contains("ImplicitLod") ||
         name.contains("DPd") ||
         isa<spirv::ControlBarrierOp, spirv::FunctionCallOp,
             spirv_ext::ImageQueryLodOp>(op);
}

namespace {
/// What only the construction of the tree needs to know of a node.
struct Facts {
  BlockNode *dominator = nullptr;
  /// The outermost loop that holds the dominator but not this block.
  CFGLoop *loopLeft = nullptr;
  /// Whether the block can be a loop's continue target.
  bool isPlain = true;
  /// Whether its subtree holds a loop or an operation across lanes.
  bool mustReconverge = false;
  bool isContinueTarget = false;
  /// For a header.
  SmallVector<BlockNode *, 1> latches;
  unsigned numExits = 0;
  /// The header of the loop in whose construct the block stands.
  BlockNode *placedIn = nullptr;
  /// Where control goes when it runs off the end of the subtree.
  BlockNode *next = nullptr;
};

class TreeBuilder {
public:
  explicit TreeBuilder(Region &region)
      : tree(dominance.getDomTree(&region)), loops(tree),
        order(getBlocksInOrder(region)), facts(order.size()) {}

  std::deque<BlockNode> build() {
    addNodes();
    addEdges();
    weighSubtrees();
    chooseArms();
    chooseContinueTargets();
    attachJoins();
    findNextBlocks();
    findBreakTargets();
    return std::move(nodes);
  }

private:
  void addNodes();
  void addEdges();
  void weighSubtrees();
  void chooseArms();
  void chooseContinueTargets();
  void attachJoins();
  void findNextBlocks();
  void findBreakTargets();

  /// Without the nodes that stand for back edges.
  auto blocks() {
    return llvm::make_range(nodes.begin(), nodes.begin() + order.size());
  }
  Facts &of(const BlockNode *node) { return facts[node->number]; }
  BlockNode *getHeader(CFGLoop *loop) { return byBlock[loop->getHeader()]; }

  /// The loop around the block's own code, and what follows its joins.
  BlockNode *getLoopInside(BlockNode *node) {
    return node->backEdge ? node : of(node).placedIn;
  }
  BlockNode *getNextInside(BlockNode *node) {
    return node->backEdge ? node->continueTarget : of(node).next;
  }
  BlockNode *getNextOfArms(BlockNode *node) {
    return node->joins.empty() ? getNextInside(node) : node->joins.front();
  }

  DominanceInfo dominance;
  llvm::DominatorTreeBase<Block, false> &tree;
  CFGLoopInfo loops;
  SmallVector<Block *> order;
  std::vector<Facts> facts;
  std::deque<BlockNode> nodes;
  DenseMap<Block *, BlockNode *> byBlock;
};
} // namespace

void TreeBuilder::addNodes() {
  DenseMap<OperationName, bool> isConvergent;
  for (Block *block : order) {
    BlockNode &node = nodes.emplace_back();
    node.block = block;
    node.terminator = block->getTerminator();
    node.number = nodes.size() - 1;
    byBlock[block] = &node;
    block->walk([&](Operation *op) {
      auto [known, isNew] = isConvergent.try_emplace(op->getName());
      if (isNew)
        known->second = dependsOnOtherLanes(op);
      ++node.weight;
      of(&node).mustReconverge |= known->second || isa<spirv::LoopOp>(op);
      of(&node).isPlain &=
          !known->second && !op->getNumRegions() && !spirv_ext::endsShader(op);
    });
    if (block->isEntryBlock())
      continue;
    Block *dominator = tree.getNode(block)->getIDom()->getBlock();
    of(&node).dominator = byBlock[dominator];
    for (CFGLoop *loop = loops.getLoopFor(dominator);
         loop && !loop->contains(block); loop = loop->getParentLoop())
      of(&node).loopLeft = loop;
  }
}

void TreeBuilder::addEdges() {
  for (size_t number : llvm::seq(order.size())) {
    BlockNode &node = nodes[number];
    SmallPtrSet<Block *, 4> seen;
    for (auto [index, successor] :
         llvm::enumerate(node.block->getSuccessors())) {
      if (!seen.insert(successor).second)
        continue;
      for (CFGLoop *loop = loops.getLoopFor(node.block);
           loop && !loop->contains(successor); loop = loop->getParentLoop())
        ++of(getHeader(loop)).numExits;
      BlockNode *target = byBlock[successor];
      if (target->number <= number) {
        of(target).latches.push_back(&node);
        if (!target->backEdge) {
          target->backEdge = &nodes.emplace_back();
          target->backEdge->block = successor;
          target->backEdge->number = nodes.size() - 1;
        }
        target = target->backEdge;
      }
      ++target->numPredecessors;
      node.edges.push_back({target, unsigned(index)});
    }
  }
}

void TreeBuilder::weighSubtrees() {
  for (BlockNode &node : llvm::reverse(blocks())) {
    of(&node).mustReconverge |= node.backEdge != nullptr;
    if (BlockNode *parent = of(&node).dominator) {
      parent->weight += node.weight;
      of(parent).mustReconverge |= of(&node).mustReconverge;
    }
  }
}

void TreeBuilder::chooseArms() {
  for (BlockNode &node : blocks()) {
    Facts &fact = of(&node);
    node.isArm = node.numPredecessors == 1;
    if (node.isArm && fact.loopLeft)
      node.isArm = of(getHeader(fact.loopLeft)).numExits > 1 &&
                   !fact.mustReconverge && node.weight <= maxWeightInsideLoop;
  }
}

// A latch that is a join becomes the continue target, so that `continue` can
// reach it from any depth.
void TreeBuilder::chooseContinueTargets() {
  for (BlockNode &header : blocks()) {
    header.continueTarget = header.backEdge;
    if (of(&header).latches.size() != 1)
      continue;
    BlockNode *latch = of(&header).latches.front();
    CFGLoop *loop = loops.getLoopFor(header.block);
    auto endsIteration = [&](BlockNode::Edge edge) {
      return edge.target == header.backEdge ||
             (!edge.target->isArm && !loop->contains(edge.target->block));
    };
    if (latch == &header || latch->isArm || !of(latch).isPlain ||
        of(latch).loopLeft || loops.getLoopFor(latch->block) != loop ||
        isa<spirv::SwitchOp>(latch->terminator) ||
        !llvm::all_of(latch->edges, endsIteration))
      continue;
    header.continueTarget = latch;
    of(latch).isContinueTarget = true;
  }
}

void TreeBuilder::attachJoins() {
  for (BlockNode &node : llvm::drop_begin(blocks())) {
    Facts &fact = of(&node);
    if (node.isArm || fact.isContinueTarget)
      continue;
    if (fact.loopLeft)
      getHeader(fact.loopLeft)->followers.push_back(&node);
    else
      fact.dominator->joins.push_back(&node);
  }
}

void TreeBuilder::findNextBlocks() {
  auto place = [&](ArrayRef<BlockNode *> sequence, BlockNode *loop,
                   BlockNode *next) {
    for (BlockNode *node : llvm::reverse(sequence)) {
      of(node).placedIn = loop;
      of(node).next = std::exchange(next, node);
    }
  };
  for (BlockNode &node : blocks()) {
    place(node.followers, of(&node).placedIn, of(&node).next);
    place(node.joins, getLoopInside(&node), getNextInside(&node));
    if (node.continueTarget != node.backEdge)
      place(node.continueTarget, &node, node.backEdge);
    for (BlockNode::Edge edge : node.edges)
      if (edge.target->isArm)
        place(edge.target, getLoopInside(&node), getNextOfArms(&node));
  }
}

void TreeBuilder::findBreakTargets() {
  for (BlockNode &node : blocks()) {
    for (auto [target, index] : node.edges) {
      if (target->isArm || target->number >= order.size())
        continue;
      BlockNode *next = getNextOfArms(&node);
      for (BlockNode *loop = getLoopInside(&node);
           loop && loop != of(target).placedIn; loop = of(loop).placedIn)
        next =
            loop->followers.empty() ? of(loop).next : loop->followers.front();
      target->isReachedByBreak |= next != target;
    }
  }
}

std::deque<BlockNode> buildBlockTree(Region &region) {
  return TreeBuilder(region).build();
}

} // namespace mlir::hlslres::spirv_lowering
