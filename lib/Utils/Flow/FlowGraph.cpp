// Numbers a region's blocks in reverse post-order, and copies its edges.

#include "FlowGraph.h"

#include "Prefetch.h"

#include <numeric>

using namespace mlir;
using namespace mlir::hlslres;

FlowGraph::FlowGraph(Region &region) {
  SmallVector<Operation *, 16> branches;
  for (Block &block : region) {
    listed.push_back(&block);
    branches.push_back(block.empty() ? nullptr : &block.back());
    // The list gives no block early, but the next ones mostly lie behind it.
    LLVM_PREFETCH(reinterpret_cast<const char *>(&block) + 2048, 0, 3);
  }
  if (listed.empty())
    return;
  places.reserve(listed.size());
  for (auto [place, block] : llvm::enumerate(listed))
    places[block] = place;

  // No round of this loop waits for another, so its loads overlap.
  SmallVector<unsigned, 16> firstEdges{0}, targets;
  firstEdges.reserve(listed.size() + 1);
  targets.reserve(2 * listed.size());
  // Most edges lead close by, which spares a look into the table.
  auto findPlace = [&](Block *block, size_t from) -> unsigned {
    for (size_t place : llvm::seq(from, std::min(from + 4, listed.size())))
      if (listed[place] == block)
        return place;
    return places.at(block);
  };
  for (auto [place, branch] : llvm::enumerate(branches)) {
    if (size_t later = place + 16; later < branches.size() && branches[later])
      prefetch(branches[later]);
    if (branch)
      for (BlockOperand &edge : branch->getBlockOperands())
        targets.push_back(findPlace(edge.get(), place));
    firstEdges.push_back(targets.size());
  }

  // Until the search has ended, blocks go by their places.
  struct Step {
    unsigned visit, nextEdge;
  };
  SmallVector<Step, 16> path;
  SmallVector<unsigned, 16> finished;
  path.reserve(listed.size());
  finished.reserve(listed.size());
  visits.reserve(listed.size());
  blocks.reserve(listed.size());
  numbers.assign(listed.size(), unreachable);
  auto enter = [&](unsigned place, unsigned parent) {
    numbers[place] = 0;
    path.push_back({unsigned(visits.size()), firstEdges[place]});
    visits.push_back({place, parent});
  };
  for (enter(0, 0); !path.empty();) {
    Step &step = path.back();
    unsigned place = visits[step.visit].block;
    if (step.nextEdge == firstEdges[place + 1]) {
      finished.push_back(place);
      path.pop_back();
    } else if (unsigned target = targets[step.nextEdge++];
               numbers[target] == unreachable) {
      enter(target, step.visit);
    }
  }
  for (unsigned place : llvm::reverse(finished)) {
    numbers[place] = blocks.size();
    blocks.push_back(listed[place]);
  }
  for (Visit &visit : visits)
    visit.block = numbers[visit.block];

  auto forEachEdge = [&](auto visit) {
    for (unsigned place : finished)
      for (unsigned edge : llvm::seq(firstEdges[place], firstEdges[place + 1]))
        visit(numbers[place], numbers[targets[edge]]);
  };
  firstPredecessors.resize(size() + 1);
  forEachEdge([&](unsigned, unsigned to) { ++firstPredecessors[to]; });
  std::partial_sum(firstPredecessors.begin(), firstPredecessors.end(),
                   firstPredecessors.begin());
  predecessors.resize(firstPredecessors.back());
  forEachEdge([&](unsigned from, unsigned to) {
    predecessors[--firstPredecessors[to]] = from;
  });
}

FlowGraph FlowGraph::prune(Region &region) {
  FlowGraph graph(region);
  SmallVector<Block *> dead;
  for (auto [block, number] : llvm::zip_equal(graph.listed, graph.numbers))
    if (number == unreachable)
      dead.push_back(block);
  for (auto [index, block] : llvm::enumerate(dead)) {
    prefetchAhead(dead, index);
    block->dropAllReferences();
  }
  for (Block *block : dead)
    block->erase();
  return graph;
}

unsigned FlowGraph::getNumber(Block *block) const {
  auto place = places.find(block);
  return place == places.end() ? unreachable : numbers[place->second];
}

bool FlowGraph::isLoopHeader(unsigned block) const {
  ArrayRef<unsigned> from = getPredecessors(block);
  return !from.empty() && from.back() >= block;
}

// The second half of Kosaraju's algorithm; the numbers are the first.
SmallVector<unsigned> FlowGraph::getRanks() const {
  SmallVector<unsigned> ranks(size(), unreachable), pending;
  for (unsigned first : llvm::seq(size())) {
    for (pending = {first}; !pending.empty();) {
      unsigned block = pending.pop_back_val();
      if (ranks[block] != unreachable)
        continue;
      ranks[block] = first;
      llvm::append_range(pending, getPredecessors(block));
    }
  }
  return ranks;
}
