// hlslres-check-graphs COUNT
//
// Compares our analyses of control flow with MLIR's and LLVM's on random
// graphs, which may be irreducible and have unreachable blocks.

#include "Utils/Flow/Dominators.h"
#include "mlir/IR/Dominance.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Support/GenericIteratedDominanceFrontier.h"

#include <random>

using namespace mlir;
using namespace mlir::hlslres;

/// An operation whose one region is the graph. Most edges lead a short way on,
/// so that the dominator tree is deep.
static OwningOpRef<Operation *> makeGraph(MLIRContext &context,
                                          std::mt19937 &random) {
  Location loc = UnknownLoc::get(&context);
  OperationState state(loc, "test.graph");
  Region *region = state.addRegion();
  SmallVector<Block *> blocks(2 + random() % 40);
  for (Block *&block : blocks)
    block = &region->emplaceBlock();
  for (auto [place, block] : llvm::enumerate(blocks)) {
    OperationState branch(loc, "test.branch");
    for (unsigned left = random() % 12 ? 1 + random() % 3 : 0; left; --left) {
      size_t target = random() % 5 ? place + random() % 3 : random();
      branch.addSuccessors(blocks[1 + target % (blocks.size() - 1)]);
    }
    block->push_back(Operation::create(branch));
  }
  return Operation::create(state);
}

static bool hasRightOrder(Region &region, const FlowGraph &graph) {
  return llvm::equal(graph.getBlocks(),
                     llvm::ReversePostOrderTraversal<Region *>(&region));
}

static bool hasRightHeaders(const FlowGraph &graph) {
  SmallPtrSet<Block *, 16> seen, headers;
  for (Block *block : graph.getBlocks()) {
    seen.insert(block);
    for (Block *successor : block->getSuccessors())
      if (seen.contains(successor))
        headers.insert(successor);
  }
  return llvm::all_of(graph.getBlocks(), [&](Block *block) {
    return graph.isLoopHeader(graph.getNumber(block)) ==
           headers.contains(block);
  });
}

static bool hasRightRanks(Region &region, const FlowGraph &graph) {
  SmallVector<unsigned> wanted(graph.size());
  for (auto cycle = llvm::scc_begin(&region); !cycle.isAtEnd(); ++cycle) {
    auto numbers = llvm::map_to_vector(
        *cycle, [&](Block *block) { return graph.getNumber(block); });
    for (unsigned number : numbers)
      wanted[number] = *llvm::min_element(numbers);
  }
  return graph.getRanks() == wanted;
}

static bool hasRightDominance(Region &region, const Dominators &ours,
                              DominanceInfo &theirs) {
  for (Block &above : region)
    for (Block &below : region)
      if (ours.dominates(&above, &below) != theirs.dominates(&above, &below))
        return false;
  return true;
}

/// Each block is entered once, inside its parent, and after its elder siblings.
static bool hasRightWalk(const Dominators &ours, DominanceInfo &theirs) {
  ArrayRef<Block *> blocks = ours.getGraph().getBlocks();
  SmallVector<Block *> wanted, found;
  auto descend = [&](auto &self, Block *parent) -> void {
    wanted.push_back(parent);
    for (Block *block : blocks.drop_front())
      if (theirs.getNode(block)->getIDom()->getBlock() == parent)
        self(self, block);
    wanted.push_back(nullptr);
  };
  descend(descend, blocks.front());
  ours.walk([&](unsigned, Block *block) { found.push_back(block); },
            [&] { found.push_back(nullptr); });
  return found == wanted;
}

static bool hasRightJoins(Region &region, const Dominators &ours,
                          DominanceInfo &theirs, std::mt19937 &random) {
  const FlowGraph &graph = ours.getGraph();
  SmallVector<unsigned> sources(1 + random() % 3);
  SmallPtrSet<Block *, 4> sourceBlocks;
  for (unsigned &source : sources)
    sourceBlocks.insert(graph.getBlocks()[source = random() % graph.size()]);
  llvm::IDFCalculatorBase<Block, false> frontier(theirs.getDomTree(&region));
  frontier.setDefiningBlocks(sourceBlocks);
  SmallVector<Block *> wanted;
  frontier.calculate(wanted);
  auto found = llvm::map_to_vector(
      Joins(ours).find(sources, [](unsigned) { return true; }),
      [&](unsigned number) { return graph.getBlocks()[number]; });
  return std::is_permutation(found.begin(), found.end(), wanted.begin(),
                             wanted.end());
}

/// The name of an analysis that is wrong, or null.
static const char *findFault(Region &region, std::mt19937 &random) {
  FlowGraph graph(region);
  Dominators ours(graph);
  DominanceInfo theirs;
  if (!hasRightOrder(region, graph))
    return "order";
  if (!hasRightHeaders(graph))
    return "headers";
  if (!hasRightRanks(region, graph))
    return "ranks";
  if (!hasRightDominance(region, ours, theirs))
    return "dominance";
  if (!hasRightWalk(ours, theirs))
    return "walk";
  if (!hasRightJoins(region, ours, theirs, random))
    return "joins";
  FlowGraph::prune(region);
  return region.getBlocks().size() == graph.size() ? nullptr : "pruning";
}

int main(int argc, char **argv) {
  unsigned count = 0;
  if (argc != 2 || !llvm::to_integer(argv[1], count)) {
    llvm::errs() << "usage: hlslres-check-graphs COUNT\n";
    return 2;
  }
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  for (unsigned seed : llvm::seq(count)) {
    std::mt19937 random(seed);
    OwningOpRef<Operation *> graph = makeGraph(context, random);
    if (const char *fault = findFault(graph.get()->getRegion(0), random)) {
      llvm::errs() << "wrong " << fault << " for seed " << seed << ":\n"
                   << *graph.get() << '\n';
      return 1;
    }
  }
  llvm::outs() << count << " graphs agree\n";
}
