// Builds and walks the dominator tree, and finds its frontiers.

#include "Dominators.h"

#include "Prefetch.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::hlslres;

Dominators::Dominators(const FlowGraph &graph)
    : graph(graph), nodes(graph.size()) {
  if (nodes.size() <= 1)
    return;
  findParents();
  // A parent has a lower number than its children. `first` starts as the
  // distance to the end of the parent's subtree.
  for (Node &node : llvm::reverse(llvm::drop_begin(nodes))) {
    Node &parent = nodes[node.parent];
    parent.size += node.size;
    node.first = parent.size - 1;
  }
  for (Node &node : llvm::drop_begin(nodes)) {
    const Node &parent = nodes[node.parent];
    node.first = parent.first + parent.size - node.first;
  }
}

/// The Semi-NCA algorithm, which numbers the blocks as the search met them.
void Dominators::findParents() {
  struct State {
    /// Its parent in the search, and at the end in the tree.
    unsigned parent;
    /// The earliest block from which a path of later ones leads here.
    unsigned semi;
    /// A shortcut up the search's tree, and the least `semi` that it skips.
    unsigned ancestor, least;
  };
  SmallVector<State, 16> states;
  SmallVector<unsigned, 16> visitOf(graph.size()), path;
  states.reserve(graph.size());
  for (auto [number, visit] : llvm::enumerate(graph.visits)) {
    visitOf[visit.block] = number;
    states.push_back({visit.parent, visit.parent, visit.parent, 0});
  }

  auto findLeast = [&](unsigned start, unsigned limit) {
    for (unsigned on = start; states[on].ancestor > limit;
         on = states[on].ancestor)
      path.push_back(on);
    while (!path.empty()) {
      State &state = states[path.pop_back_val()];
      const State &above = states[state.ancestor];
      state.least = std::min(state.least, above.least);
      state.ancestor = above.ancestor;
    }
    return states[start].least;
  };
  for (unsigned own : llvm::reverse(llvm::seq(1U, graph.size()))) {
    State &state = states[own];
    for (unsigned block : graph.getPredecessors(graph.visits[own].block)) {
      unsigned from = visitOf[block];
      state.semi =
          std::min(state.semi, from <= own ? from : findLeast(from, own));
    }
    state.least = state.semi;
  }

  for (unsigned own : llvm::seq(1U, graph.size())) {
    State &state = states[own];
    while (state.parent > state.semi)
      state.parent = states[state.parent].parent;
    nodes[graph.visits[own].block].parent = graph.visits[state.parent].block;
  }
}

bool Dominators::dominates(Block *above, Block *below) const {
  unsigned from = graph.getNumber(above), to = graph.getNumber(below);
  return to == FlowGraph::unreachable ||
         (from != FlowGraph::unreachable && dominates(from, to));
}

void Dominators::walk(function_ref<void(unsigned, Block *)> enter,
                      function_ref<void()> leave) const {
  ArrayRef<Block *> blocks = graph.getBlocks();
  SmallVector<unsigned, 16> order(nodes.size()), ends;
  for (auto [number, node] : llvm::enumerate(nodes))
    order[node.first] = number;
  for (auto [place, number] : llvm::enumerate(order)) {
    prefetchAhead(blocks, number);
    enter(number, blocks[number]);
    if (!leave)
      continue;
    for (ends.push_back(place + nodes[number].size);
         !ends.empty() && ends.back() == place + 1; ends.pop_back())
      leave();
  }
}

Joins::Joins(const Dominators &dominators)
    : frontiers(dominators.getGraph().size()) {
  const FlowGraph &graph = dominators.getGraph();
  for (unsigned join : llvm::seq(1U, graph.size())) {
    for (unsigned block : graph.getPredecessors(join)) {
      for (; block != dominators.getParent(join);
           block = dominators.getParent(block)) {
        auto &frontier = frontiers[block];
        if (!frontier.empty() && frontier.back() == join)
          break;
        frontier.push_back(join);
      }
    }
  }
}

SmallVector<unsigned> Joins::find(ArrayRef<unsigned> sources,
                                  function_ref<bool(unsigned)> isWanted) const {
  llvm::SmallSetVector<unsigned, 8> joins;
  auto addFrontier = [&](unsigned block) {
    joins.insert_range(llvm::make_filter_range(frontiers[block], isWanted));
  };
  llvm::for_each(sources, addFrontier);
  for (size_t next = 0; next < joins.size();)
    addFrontier(joins[next++]);
  return SmallVector<unsigned>(joins.getArrayRef());
}
