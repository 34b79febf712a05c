// Gives each cycle of a control flow graph one entry, as both targets need.

#include "ControlFlow.h"

#include "llvm/ADT/SCCIterator.h"

namespace {
/// A block, with its edges to the other blocks of some set.
struct Node {
  mlir::Block *block = nullptr;
  llvm::SmallVector<Node *, 2> successors;
};
} // namespace

template <>
struct llvm::GraphTraits<Node *> {
  using NodeRef = Node *;
  using ChildIteratorType = Node **;
  static Node *getEntryNode(Node *root) { return root; }
  // NOLINTBEGIN(readability-identifier-naming): LLVM fixes these names.
  static Node **child_begin(Node *node) { return node->successors.begin(); }
  static Node **child_end(Node *node) { return node->successors.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace mlir::hlslres {

using Blocks = SmallVector<Block *>;

/// Whether each edge that goes back in `order` ends at a dominator.
static bool isReducible(const Blocks &order) {
  DominanceInfo dominance;
  DenseSet<Block *> seen;
  for (Block *block : order) {
    seen.insert(block);
    for (Block *successor : block->getSuccessors())
      if (seen.contains(successor) && !dominance.dominates(successor, block))
        return false;
  }
  return true;
}

/// The largest sets of two or more `blocks` that all reach each other.
static SmallVector<Blocks> findLoops(const Blocks &blocks) {
  std::vector<Node> nodes(blocks.size());
  DenseMap<Block *, Node *> nodeOf;
  Node root;
  for (auto [node, block] : llvm::zip_equal(nodes, blocks)) {
    node.block = block;
    nodeOf[block] = &node;
    root.successors.push_back(&node);
  }
  for (Node &node : nodes)
    for (Block *successor : node.block->getSuccessors())
      if (Node *target = nodeOf.lookup(successor))
        node.successors.push_back(target);

  SmallVector<Blocks> loops;
  for (auto loop = llvm::scc_begin(&root); !loop.isAtEnd(); ++loop)
    if (loop->size() > 1)
      loops.push_back(llvm::map_to_vector(
          llvm::reverse(*loop), [](Node *node) { return node->block; }));
  return loops;
}

/// Sends `edge` to `header`, with the number of the entry that it meant. Its
/// own operands go to the arguments from `first` on.
static void redirect(BlockOperand &edge, Block *header, int32_t entry,
                     unsigned first, const DispatchBuilder &dialect) {
  Operation *branch = edge.getOwner();
  MutableOperandRange operands = getMutableEdgeOperands(edge);
  OpBuilder builder(branch);
  SmallVector<Value> values{
      dialect.createNumber(builder, branch->getLoc(), entry)};
  for (BlockArgument argument : header->getArguments().drop_front()) {
    unsigned own = argument.getArgNumber() - first;
    values.push_back(own < operands.size()
                         ? operands[own].get()
                         : dialect.createUndefined(builder, branch->getLoc(),
                                                   argument.getType()));
  }
  operands.assign(values);
  edge.set(header);
}

/// Sends every edge to one of `entries` through a new block. What dominated a
/// block still does, since each entry could already be reached from outside.
static Block *addHeader(const Blocks &entries, const DispatchBuilder &dialect) {
  Location loc = entries[0]->front().getLoc();
  OpBuilder builder(loc.getContext());
  Block *header = builder.createBlock(entries[0], builder.getI32Type(), loc);
  SmallVector<unsigned> firstArguments;
  for (Block *entry : entries) {
    firstArguments.push_back(header->getNumArguments());
    for (BlockArgument argument : entry->getArguments())
      header->addArgument(argument.getType(), argument.getLoc());
  }

  SmallVector<ValueRange> passed;
  for (auto [index, entry] : llvm::enumerate(entries)) {
    unsigned first = firstArguments[index], count = entry->getNumArguments();
    passed.push_back(header->getArguments().slice(first, count));
    for (BlockOperand &edge : llvm::make_early_inc_range(entry->getUses()))
      redirect(edge, header, index, first, dialect);
  }

  builder.setInsertionPointToEnd(header);
  dialect.createSwitch(builder, loc, header->getArgument(0), entries, passed);
  return header;
}

unsigned makeReducible(Region &body, const DispatchBuilder &dialect) {
  Blocks order = getBlocksInOrder(body);
  if (isReducible(order))
    return 0;

  unsigned numHeaders = 0;
  DenseSet<Block *> reachable(order.begin(), order.end());
  SmallVector<Blocks> pending = findLoops(order);
  while (!pending.empty()) {
    Blocks loop = pending.pop_back_val();
    DenseSet<Block *> members(loop.begin(), loop.end());
    Blocks entries, rest;
    for (Block *block : loop) {
      bool isEntry = llvm::any_of(block->getPredecessors(), [&](Block *from) {
        return !members.contains(from) && reachable.contains(from);
      });
      (isEntry ? entries : rest).push_back(block);
    }
    if (entries.size() > 1) {
      reachable.insert(addHeader(entries, dialect));
      ++numHeaders;
    }
    // Every cycle through an entry now passes the header.
    llvm::append_range(pending, findLoops(rest));
  }
  return numHeaders;
}

} // namespace mlir::hlslres
