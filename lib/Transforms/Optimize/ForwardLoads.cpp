// Forwards what a variable is known to hold. A resource is never asked: a store
// to one may be out of bounds, or convert to the view's format.

#include "Optimize.h"

#include <deque>
#include <map>

namespace mlir::hlslres {
#define GEN_PASS_DEF_FORWARDLOADSPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

/// What tells the variable behind `ref` from all others; null if unknown.
static const void *identifyVariable(Value ref) {
  if (auto address = ref.getDefiningOp<AddressOfOp>())
    return address.getGlobalAttr().getAsOpaquePointer();
  return ref.getDefiningOp<VariableOp>().getOperation();
}

namespace {

/// Walks the dominator tree with a clock. What was learnt of a variable holds
/// until something later may have changed it.
class LoadForwarder {
public:
  explicit LoadForwarder(Region &body) : body(body) {}
  bool run();

private:
  struct Variable {
    /// When any part may have changed, and when a part at a constant path did.
    unsigned changed = 0, partChanged = 0;
    /// When it was read at all, and when at a path that names no one part.
    unsigned lastRead = 0, lastWideRead = 0;
    /// By their numbers.
    SmallVector<unsigned> writers;
  };
  struct Fact {
    Value value;
    unsigned time = 0;
    Operation *store = nullptr;
  };
  /// The variable, then each step of the path.
  using Key = SmallVector<const void *, 4>;
  enum class Harm { None, Shared, All };

  Harm getHarm(Operation *op);
  void findJoins(const Dominators &dominators);
  void markChanged(unsigned &time);
  void learn(const Key &key, Fact fact);
  void visit(Operation *op);
  void access(PathOpInterface op, Variable &variable, Key key);

  Region &body;
  PureKinds pure;
  std::deque<Variable> storage;
  DenseMap<const void *, Variable *> variables;
  /// These stand for all variables, and for all groupshared ones.
  Variable all, shared;
  std::vector<SmallVector<Variable *, 2>> changedAtJoin;
  std::map<Key, Fact> facts;
  unsigned clock = 0;
  /// What to restore when the walk leaves a block.
  SmallVector<std::pair<unsigned *, unsigned>> oldTimes;
  SmallVector<std::pair<Fact *, Fact>> oldFacts;
  bool isChanged = false;
};

} // namespace

/// What an op may do to variables, other than to one that it names.
LoadForwarder::Harm LoadForwarder::getHarm(Operation *op) {
  if (isa<LoadOp, StoreOp, AtomicOp>(op)) {
    if (!identifyVariable(cast<PathOpInterface>(op).getRoot()))
      return Harm::All;
    // Other threads may have waited for it.
    return isa<AtomicOp>(op) ? Harm::Shared : Harm::None;
  }
  if (pure.contains(op))
    return Harm::None;
  if (isConvergent(op) || isa<BufferAtomicOp, TextureAtomicOp>(op))
    return Harm::Shared;
  bool isOurs = isa_and_present<HLSLResDialect>(op->getDialect()) &&
                llvm::none_of(op->getOperandTypes(), llvm::IsaPred<RefType>);
  return isOurs || isMemoryEffectFree(op) ? Harm::None : Harm::All;
}

void LoadForwarder::findJoins(const Dominators &dominators) {
  const FlowGraph &graph = dominators.getGraph();
  changedAtJoin.resize(graph.size());
  auto write = [](Variable &variable, unsigned block) {
    if (variable.writers.empty() || variable.writers.back() != block)
      variable.writers.push_back(block);
  };
  for (unsigned block : llvm::seq(graph.size())) {
    // A loop may wait for another thread.
    if (graph.isLoopHeader(block))
      changedAtJoin[block].push_back(&shared);
    for (Operation &op : *graph.getBlocks()[block]) {
      if (Harm harm = getHarm(&op); harm != Harm::None)
        write(harm == Harm::All ? all : shared, block);
      if (!isa<LoadOp, StoreOp, AtomicOp>(op))
        continue;
      Variable *&variable =
          variables[identifyVariable(cast<PathOpInterface>(op).getRoot())];
      if (!variable)
        variable = &storage.emplace_back();
      if (!hasSingleEffect<MemoryEffects::Read>(&op))
        write(*variable, block);
    }
  }
  if (graph.size() == 1)
    return;
  Joins joins(dominators);
  auto place = [&](Variable &variable) {
    for (unsigned join :
         joins.find(variable.writers, [](unsigned) { return true; }))
      changedAtJoin[join].push_back(&variable);
  };
  llvm::for_each(storage, place);
  place(all);
  place(shared);
}

void LoadForwarder::markChanged(unsigned &time) {
  oldTimes.emplace_back(&time, std::exchange(time, ++clock));
}

void LoadForwarder::learn(const Key &key, Fact fact) {
  fact.time = ++clock;
  Fact &known = facts[key];
  oldFacts.emplace_back(&known, std::exchange(known, fact));
}

void LoadForwarder::access(PathOpInterface op, Variable &variable, Key key) {
  auto ref = cast<RefType>(op.getRoot().getType());
  Type type = ref.getPointeeType();
  bool isLane = false, isFixed = op.getIndices().empty();
  for (auto [step, number] :
       llvm::zip_equal(op.getPath(), op.getStaticPath())) {
    isLane = isa<VectorType>(type);
    key.push_back(step.getOpaqueValue());
    type = getPartType(type, isa<StructType>(type) ? number : 0);
  }
  unsigned since = std::max(
      {all.changed, variable.changed, isFixed ? 0 : variable.partChanged,
       ref.getSpace() == MemorySpace::Groupshared ? shared.changed : 0});
  auto found = facts.find(key);
  Fact known = found != facts.end() && found->second.time > since
                   ? found->second
                   : Fact();

  if (isa<LoadOp>(*op)) {
    if (known.value) {
      op->getResult(0).replaceAllUsesWith(known.value);
      op->erase();
      isChanged = true;
      return;
    }
    // Nothing is kept of a lane, so that no two facts overlap.
    if (!isLane)
      learn(key, {op->getResult(0)});
    variable.lastRead = clock;
    if (isLane || !isFixed)
      variable.lastWideRead = clock;
    return;
  }
  if (known.store && known.store->getBlock() == op->getBlock() &&
      known.time > (isFixed ? variable.lastWideRead : variable.lastRead)) {
    known.store->erase();
    isChanged = true;
  }
  markChanged(isFixed && !isLane ? variable.partChanged : variable.changed);
  if (!isLane)
    learn(key, {op->getOperand(0), 0, op});
}

void LoadForwarder::visit(Operation *op) {
  Harm harm = getHarm(op);
  if (harm != Harm::None)
    markChanged(harm == Harm::All ? all.changed : shared.changed);
  if (harm == Harm::All || !isa<LoadOp, StoreOp, AtomicOp>(op))
    return;
  const void *identity = identifyVariable(cast<PathOpInterface>(op).getRoot());
  Variable &variable = *variables[identity];
  if (hasSingleEffect<MemoryEffects::Read>(op) ||
      hasSingleEffect<MemoryEffects::Write>(op))
    access(cast<PathOpInterface>(op), variable, {identity});
  else
    markChanged(variable.changed);
}

bool LoadForwarder::run() {
  FlowGraph graph = FlowGraph::prune(body);
  if (llvm::none_of(body.getOps(), llvm::IsaPred<LoadOp, StoreOp, AtomicOp>))
    return false;
  Dominators dominators(graph);
  findJoins(dominators);
  SmallVector<std::pair<size_t, size_t>> marks;
  auto enter = [&](unsigned number, Block *block) {
    marks.emplace_back(oldTimes.size(), oldFacts.size());
    for (Variable *variable : changedAtJoin[number])
      markChanged(variable->changed);
    for (Operation &op : llvm::make_early_inc_range(*block))
      visit(&op);
  };
  auto restore = [](auto &log, size_t size) {
    for (; log.size() > size; log.pop_back())
      *log.back().first = log.back().second;
  };
  dominators.walk(enter, [&] {
    auto [numTimes, numFacts] = marks.pop_back_val();
    restore(oldTimes, numTimes);
    restore(oldFacts, numFacts);
  });
  return isChanged;
}

bool hlslres::forwardLoads(FunctionOpInterface function) {
  return LoadForwarder(function.getFunctionBody()).run();
}

namespace {

struct ForwardLoads : hlslres::impl::ForwardLoadsPassBase<ForwardLoads> {
  void runOnOperation() override {
    for (FunctionOpInterface function : getDefinitions(getOperation()))
      forwardLoads(function);
  }
};

} // namespace
