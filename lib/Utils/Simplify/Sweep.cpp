// Numbers values, folds and applies patterns in one walk.

#include "Sweep.h"

#include "OpFacts.h"
#include "Utils/Flow/Prefetch.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::hlslres;

/// How often one operation may lead to another rewrite. It keeps time linear.
static constexpr unsigned maxRewriteDepth = 8;

Sweep::Sweep(Region &body, SweepRules &rules)
    : body(body), rules(rules), rewriter(body.getContext()),
      folder(body.getContext(), this) {
  rewriter.setListener(this);
}

void Sweep::notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) {
  made.push_back(op);
}

void Sweep::notifyOperationErased(Operation *op) {
  llvm::replace(made, op, static_cast<Operation *>(nullptr));
  orphans.remove(op);
  if (rules.get(op).isConstant)
    folder.notifyRemoval(op);
  for (Value operand : op->getOperands())
    if (Operation *definition = operand.getDefiningOp();
        definition && definition->getNumOperands() != 0)
      orphans.insert(definition);
}

void Sweep::eraseOrphans() {
  while (!orphans.empty()) {
    Operation *op = orphans.pop_back_val();
    const Kind &kind = rules.get(op);
    if (op->getNumRegions() != 0 || !isUnused(op) ||
        !PureKinds::isRemovable(op, kind.isPure))
      continue;
    if (Operation *&known = latest.find({op, kind}).op; known == op)
      known = nullptr;
    rewriter.eraseOp(op);
  }
}

Value Sweep::getConstant(TypedAttr value) {
  Value constant = folder.getOrCreateConstant(
      &body.front(), body.getContext()->getLoadedDialect<arith::ArithDialect>(),
      value, value.getType());
  made.clear();
  return constant;
}

bool Sweep::dominates(Block *above, Block *below) const {
  Region *region = above->getParent();
  const Dominators *tree = trees.lookup(region);
  Block *around = tree ? region->findAncestorBlockInRegion(*below) : nullptr;
  return around && tree->dominates(above, around);
}

/// False if the op's folder is sure to find nothing.
static bool mayFold(Operation *op, const SweepRules::Kind &kind) {
  if (kind.foldsOnlyConstants)
    return mayReadConstant(op);
  // A lane is known only if its vector is constant or was put together.
  auto extract = dyn_cast<vector::ExtractOp>(op);
  if (!extract || op->getNumOperands() != 1 ||
      isa<VectorType>(extract.getType()) ||
      llvm::is_contained(extract.getStaticPosition(),
                         vector::ExtractOp::kPoisonIndex))
    return true;
  Operation *source = op->getOperand(0).getDefiningOp();
  return source && (source->getNumOperands() == 0 ||
                    source->getDialect() == op->getDialect());
}

/// As OperationFolder::tryToFold, which is slow to find nothing.
bool Sweep::fold(Operation *op, const Kind &kind) {
  if (!mayFold(op, kind))
    return false;
  SmallVector<Attribute, 4> operands;
  bool hasConstant = false;
  for (OpOperand &use : op->getOpOperands())
    hasConstant |= bool(operands.emplace_back(getConstantValue(use.get())));
  SmallVector<OpFoldResult, 2> results;
  if ((hasConstant ? !mayFoldConstants(op) : kind.foldsOnlyConstants) ||
      failed(op->fold(operands, results)))
    return false;
  SmallVector<Value, 2> values;
  for (auto [result, type] : llvm::zip(results, op->getResultTypes())) {
    values.push_back(isa<Value>(result) ? cast<Value>(result)
                                        : folder.getOrCreateConstant(
                                              op->getBlock(), op->getDialect(),
                                              cast<Attribute>(result), type));
    if (!values.back())
      return false;
  }
  if (!results.empty())
    rewriter.replaceOp(op, values);
  return true;
}

/// The block that branches to `first`, if its other way always reaches `second`
/// at once. What both compute can move there, and no path gains any work.
static Block *findFork(Block *first, Block *second) {
  Block *fork = first->getSinglePredecessor();
  if (!fork || fork->getNumSuccessors() != 2)
    return nullptr;
  Block *other = fork->getSuccessor(fork->getSuccessor(0) == first);
  return other == second || (other->getNumSuccessors() == 1 &&
                             other->getSuccessor(0) == second)
             ? fork
             : nullptr;
}

/// A handle's index may be the same for all lanes only inside the branch, so
/// what is no number moves only if it has nothing but constants to go by.
static bool mayLeaveBranch(Operation *op) {
  auto isNumber = [](Type type) {
    return getElementTypeOrSelf(type).isIntOrFloat();
  };
  return llvm::all_of(op->getResultTypes(), isNumber) ||
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return !isNumber(operand.getType()) || getConstantValue(operand);
         });
}

bool Sweep::reuse(const Computations::Key &key, Reach reach) {
  const Computations::Entry &known = latest.find(key);
  if (!known.op || (reach <= Reach::Path && known.stretch != stretch))
    return false;
  Operation *op = key.op, *earlier = known.op;
  Block *first = earlier->getBlock(), *second = op->getBlock();
  if (first != second && reach == Reach::Stretch)
    return false;
  if (first != second && !dominates(first, second)) {
    Block *fork = findFork(first, second);
    if (!fork || !dominates(fork, second) || !mayLeaveBranch(op))
      return false;
    earlier->moveBefore(&fork->back());
  }
  op->replaceAllUsesWith(earlier);
  orphans.remove(op);
  op->erase();
  return true;
}

void Sweep::remember(const Computations::Key &key, Reach reach) {
  latest.add(key, stretch);
  Operation *op = key.op;
  if (reach == Reach::Function && op->getParentRegion() == &body &&
      !op->getBlock()->isEntryBlock())
    op->moveBefore(&body.front().back());
}

void Sweep::visit(Operation *op, unsigned depth) {
  if (op->getNumRegions() != 0 && !op->hasTrait<OpTrait::IsIsolatedFromAbove>())
    for (Region &region : op->getRegions())
      visit(FlowGraph(region));
  const Kind &kind = rules.get(op);
  if (Attribute constant = folds && kind.isConstant
                               ? getConstantValue(op->getResult(0))
                               : Attribute()) {
    folder.insertKnownConstant(op, constant);
    return;
  }
  Reach reach = op->getNumResults() && !op->getNumRegions() ? getReach(op, kind)
                                                            : Reach::Nowhere;
  std::optional<Computations::Key> computation;
  if (reach != Reach::Nowhere && reuse(computation.emplace(op, kind), reach))
    return;

  // The operation stands first among what its rewrite makes, until it is
  // erased.
  size_t first = made.size();
  made.push_back(op);
  bool isChanged = depth < maxRewriteDepth &&
                   ((folds && fold(op, kind)) || kind.rewrite(op, rewriter));
  for (size_t next = first + 1, end = made.size(); next < end; ++next)
    if (Operation *added = std::exchange(made[next], nullptr))
      visit(added, depth + 1);
  bool isLeft = made[first];
  made.truncate(first);
  if (isChanged) {
    if (isLeft)
      visit(op, depth + 1);
  } else if (computation) {
    remember(*computation, reach);
  } else if (endsStretch(op)) {
    stretch = ++numStretches;
  }
}

/// The IR may have lost edges that the graph has.
static unsigned findOnlyPredecessor(const FlowGraph &graph, unsigned number) {
  Block *only = graph.getBlocks()[number]->getSinglePredecessor();
  if (!only)
    return FlowGraph::unreachable;
  ArrayRef<unsigned> known = graph.getPredecessors(number);
  return known.size() == 1 ? known.front() : graph.getNumber(only);
}

void Sweep::visit(const FlowGraph &graph) {
  if (graph.size() == 0)
    return;
  Dominators tree(graph);
  Region *region = graph.getBlocks().front()->getParent();
  trees[region] = &tree;
  struct Exit {
    /// 0 until the block has been visited.
    unsigned stretch = 0;
    Block *onlySuccessor = nullptr;

    bool leadsTo(Block *successor) const {
      return stretch != 0 && (!onlySuccessor || onlySuccessor == successor);
    }
  };
  SmallVector<Exit, 16> exits(graph.size());
  tree.walk([&](unsigned number, Block *block) {
    // In a loop that has been cut off, a value may come to define itself.
    if (number != 0 &&
        llvm::none_of(graph.getPredecessors(number), [&](unsigned from) {
          return exits[from].leadsTo(block);
        }))
      return;
    enter(block);
    unsigned before = findOnlyPredecessor(graph, number);
    stretch = before != FlowGraph::unreachable && exits[before].stretch != 0
                  ? exits[before].stretch
                  : ++numStretches;
    for (Operation &op : llvm::make_early_inc_range(*block)) {
      if (Operation *next = op.getNextNode())
        prefetch(next);
      prepare(&op);
      visit(&op, 0);
      eraseOrphans();
    }
    leave(block);
    exits[number] = {stretch, block->getNumSuccessors() == 1
                                  ? block->getSuccessor(0)
                                  : nullptr};
  });
  trees.erase(region);
}
