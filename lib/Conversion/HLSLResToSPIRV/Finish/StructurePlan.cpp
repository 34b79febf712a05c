#include "StructurePlan.h"

#include "ControlFlowGraph.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"

#include <set>

namespace mlir::hlslres::spirv_lowering {

/// A longer chain of `else if` or `&&` breaks out of a switch and stays flat.
static constexpr unsigned maxChainLength = 4;
/// Below this many constructs, a switch's largest case follows the switch.
static constexpr unsigned maxSwitchDepth = 32;

namespace {
enum class ScopeKind { Selection, Switch, Loop };

/// A construct that is being filled.
struct Scope {
  ScopeKind kind;
  Exit *header;
  Landing *merge;
  /// The joins to place after it, one by one.
  ArrayRef<BlockNode *> joins;
  /// The innermost loop and the innermost loop or switch, this one included.
  int loop, breakable;
  /// The outermost scope that a branch from inside goes to.
  int outermostReached;
  /// How many selections without a join of their own end here in a row.
  unsigned chainLength = 0;
  // Only for a loop.
  BlockNode *node = nullptr;
  Landing *loopHeader = nullptr;
  Landing *continueTarget = nullptr;
};

/// Pairs of a level and a node's number. The last is the innermost target.
using TargetSet = std::set<std::pair<unsigned, unsigned>>;

/// Walks the tree with a stack of steps, since it is as deep as the function
/// is long.
class Planner {
public:
  Planner(Region &region, StructurePlan &plan)
      : region(region), plan(plan), levels(plan.nodes.size()),
        location(region.getLoc()) {}

  void run() {
    startBlock(new Block);
    placeBlock(&plan.nodes.front());
    while (!steps.empty())
      steps.pop_back_val()();
  }

private:
  void later(std::function<void()> step) { steps.push_back(std::move(step)); }
  void startBlock(Block *block) { region.push_back(current = block); }
  Exit &addExit(Exit::Kind kind, unsigned numEdges, Condition condition = {});
  Landing *addLanding(BlockNode *primary);
  void reach(Landing *landing);

  int findScope(const Route &route);
  Landing *findLanding(const Route &route);
  Exit::Edge land(const Route &route, Landing *landing);
  Exit::Edge jump(const Route &route);
  std::pair<unsigned, unsigned> getKey(BlockNode *node) {
    return {levels[node->number], node->number};
  }
  size_t getWeight(const Route &route) {
    return !route.staysHere ? 0 : route.target ? route.target->weight : 1;
  }

  void openScope(ScopeKind kind, Exit &header, ArrayRef<BlockNode *> joins);
  void openBreakable(ArrayRef<BlockNode *> joins);
  ArrayRef<BlockNode *> expectJoins(ArrayRef<BlockNode *> joins, bool canBreak);
  void closeScope();
  Scope popScope();

  void follow(const Route &route);
  void startArm(Exit::Edge &edge, const Route &route);
  void placeLoop(const Route &entry);
  void placeBlock(BlockNode *node);
  void placeSwitch(BlockNode *node, SmallVector<Route, 2> arms);
  void placeConditional(Condition condition, SmallVector<Route, 2> arms,
                        ArrayRef<BlockNode *> joins);
  void placeArms(Exit &exit, ScopeKind kind, SmallVector<Route, 2> arms,
                 ArrayRef<BlockNode *> joins);
  void dispatch(Route first, ArrayRef<BlockNode *> joins);

  Region &region;
  StructurePlan &plan;
  SmallVector<std::function<void()>> steps;
  SmallVector<Scope> scopes;
  /// Of a pending node: twice the index of the scope that it follows, plus one
  /// for a continue target.
  std::vector<unsigned> levels;
  /// What has landed and not yet moved on.
  DenseMap<Landing *, TargetSet> targets;
  Block *current = nullptr;
  Location location;
};
} // namespace

Exit &Planner::addExit(Exit::Kind kind, unsigned numEdges,
                       Condition condition) {
  plan.exits.push_back({kind, current, location, condition, {}});
  plan.exits.back().edges.resize(numEdges);
  if (condition.terminator)
    plan.exits.back().control =
        condition.terminator->getDiscardableAttr(spirv_ext::controlAttrName);
  return plan.exits.back();
}

Landing *Planner::addLanding(BlockNode *primary) {
  Landing &landing = plan.landingStorage.emplace_back();
  landing.block = new Block;
  landing.primary = primary;
  landing.startsPrimary = primary;
  return &landing;
}

void Planner::reach(Landing *landing) {
  landing->numTargets = targets[landing].size();
  plan.landings.push_back(landing);
  startBlock(landing->block);
}

/// The outermost scope that the route can branch to on its way.
int Planner::findScope(const Route &route) {
  unsigned level = route.target ? levels[route.target->number]
                                : targets[route.from].rbegin()->first;
  const Scope &top = scopes.back();
  // SPIR-V could continue from inside a switch, but Mesa 22 gets that wrong.
  if (top.loop >= 0 && level <= 2u * top.loop + (top.breakable == top.loop))
    return top.loop;
  if (top.breakable >= 0 && level <= 2u * top.breakable)
    return top.breakable;
  return scopes.size() - 1;
}

Landing *Planner::findLanding(const Route &route) {
  const Scope &scope = scopes[findScope(route)];
  if (scope.node && route.target == scope.node->continueTarget)
    return scope.continueTarget;
  if (scope.node && route.target == scope.node->backEdge)
    return scope.loopHeader;
  return scope.merge;
}

Exit::Edge Planner::land(const Route &route, Landing *landing) {
  landing->incoming.push_back(route);
  if (!route.target) {
    TargetSet arriving = std::exchange(targets[route.from], {});
    TargetSet &present = targets[landing];
    if (present.size() < arriving.size())
      present.swap(arriving);
    present.merge(arriving);
    if (!landing->primary)
      landing->primary = &plan.nodes[present.rbegin()->second];
    return {landing->block, landing, route};
  }
  if (!landing->primary)
    landing->primary = route.target;
  if (route.target->block == landing->primary->block) {
    targets[landing].insert(getKey(landing->primary));
  } else {
    targets[landing].insert(getKey(route.target));
    plan.passedInVariables.insert(route.target->block);
  }
  return {landing->block, landing, route};
}

Exit::Edge Planner::jump(const Route &route) {
  int &reached = scopes.back().outermostReached;
  reached = std::min(reached, findScope(route));
  return land(route, findLanding(route));
}

/// Closes the scope after the steps that are added from now on.
void Planner::openScope(ScopeKind kind, Exit &header,
                        ArrayRef<BlockNode *> joins) {
  int index = scopes.size();
  Scope scope{kind,  &header, addLanding(joins.empty() ? nullptr : joins[0]),
              joins, -1,      -1,
              index};
  if (index) {
    scope.loop = scopes.back().loop;
    scope.breakable = scopes.back().breakable;
    if (kind == ScopeKind::Selection && joins.empty())
      scope.chainLength = scopes.back().chainLength + 1;
  }
  if (kind != ScopeKind::Selection)
    scope.breakable = index;
  if (kind == ScopeKind::Loop)
    scope.loop = index;
  scopes.push_back(scope);
}

/// Opens a switch without cases, whose only use is that `break` can leave it.
void Planner::openBreakable(ArrayRef<BlockNode *> joins) {
  Exit &exit = addExit(Exit::SwitchWithoutCases, 1);
  openScope(ScopeKind::Switch, exit, joins);
  later([this] { closeScope(); });
  startBlock(exit.edges[0].block = new Block);
}

/// Returns the joins that are left for the next construct to be opened.
ArrayRef<BlockNode *> Planner::expectJoins(ArrayRef<BlockNode *> joins,
                                           bool canBreak) {
  if (!joins.empty() && joins.back()->isReachedByBreak &&
      (joins.size() > 1 || !canBreak)) {
    levels[joins.back()->number] = 2 * scopes.size();
    openBreakable(joins.take_back());
    joins = joins.drop_back();
  }
  for (BlockNode *join : joins)
    levels[join->number] = 2 * scopes.size();
  return joins;
}

/// Goes on in the merge block.
Scope Planner::popScope() {
  Scope scope = scopes.pop_back_val();
  if (!scopes.empty())
    scopes.back().outermostReached =
        std::min(scopes.back().outermostReached, scope.outermostReached);
  plan.constructs.push_back({scope.header, scope.merge->block,
                             scope.kind == ScopeKind::Loop,
                             scope.outermostReached < int(scopes.size())});
  reach(scope.merge);
  return scope;
}

void Planner::closeScope() {
  Scope scope = popScope();
  if (scope.merge->incoming.empty()) {
    addExit(Exit::Unreachable, 0);
    return;
  }
  Route route{scope.merge->primary, scope.merge};
  route.staysHere = !scope.joins.empty();
  dispatch(route, scope.joins.drop_front(route.staysHere));
}

/// Sends one of a landing's targets down `first`, and the others on.
void Planner::dispatch(Route first, ArrayRef<BlockNode *> joins) {
  TargetSet &others = targets[first.from];
  others.erase(getKey(first.target));
  if (others.empty())
    return later([=] { follow(first); });

  Route rest{&plan.nodes[others.rbegin()->second], first.from};
  if (others.size() > 1) {
    // A continue target cannot pass anything on, so that route is split here.
    rest.staysHere = !scopes.empty() && scopes.back().loop >= 0 &&
                     scopes.back().loop == scopes.back().breakable &&
                     others.rbegin()->first == 2u * scopes.back().loop + 1;
    rest.target = nullptr;
  }
  placeConditional({nullptr, first.from, first.target}, {first, rest}, joins);
}

void Planner::follow(const Route &route) {
  BlockNode *node = route.target;
  if (!route.staysHere) {
    addExit(Exit::Branch, 1).edges[0] = jump(route);
  } else if (!node) {
    dispatch({scopes[scopes.back().loop].node->continueTarget, route.from}, {});
  } else if (node->backEdge) {
    placeLoop(route);
  } else {
    if (!route.from)
      for (auto [argument, value] :
           llvm::zip(node->block->getArguments(),
                     getEdgeArguments(route.terminator, route.index)))
        argument.replaceAllUsesWith(value);
    placeBlock(node);
  }
}

void Planner::startArm(Exit::Edge &edge, const Route &route) {
  startBlock(edge.block = new Block);
  later([=] { follow(route); });
}

void Planner::placeLoop(const Route &entry) {
  BlockNode *node = entry.target;
  if (entry.from)
    entry.from->startsPrimary = false;
  ArrayRef<BlockNode *> followers = expectJoins(node->followers, true);
  levels[node->backEdge->number] = 2 * scopes.size() + 1;
  levels[node->continueTarget->number] = 2 * scopes.size() + 1;

  Landing *header = addLanding(node);
  Landing *last = addLanding(node->continueTarget);
  last->startsPrimary = node->continueTarget != node->backEdge;
  Exit &exit = addExit(Exit::Branch, 1);
  exit.edges[0] = land(entry, header);
  for (Operation *branch : node->block->getUsers())
    if (auto hint = branch->getAttrOfType<spirv::LoopControlAttr>(
            spirv_ext::controlAttrName))
      exit.control = hint;
  openScope(ScopeKind::Loop, exit, followers);
  scopes.back().node = node;
  scopes.back().loopHeader = header;
  scopes.back().continueTarget = last;

  later([this] { closeScope(); });
  later([=] {
    reach(last);
    if (last->startsPrimary)
      placeBlock(node->continueTarget);
    else
      addExit(Exit::Branch, 1).edges[0] = land({node->backEdge, last}, header);
  });
  reach(header);
  placeBlock(node);
}

void Planner::placeBlock(BlockNode *node) {
  current->getOperations().splice(current->end(), node->block->getOperations());
  location = node->terminator->getLoc();
  SmallVector<Route, 2> arms;
  for (auto [target, index] : node->edges)
    arms.push_back({target, nullptr, node->terminator, index, target->isArm});
  if (arms.size() == 1)
    later([this, arm = arms[0]] { follow(arm); });
  else if (isa<spirv::SwitchOp>(node->terminator))
    placeSwitch(node, std::move(arms));
  else if (arms.size() == 2)
    placeConditional({node->terminator}, std::move(arms),
                     expectJoins(node->joins, false));
}

void Planner::placeSwitch(BlockNode *node, SmallVector<Route, 2> arms) {
  Route &largest = *llvm::max_element(
      arms, [&](Route &a, Route &b) { return getWeight(a) < getWeight(b); });
  if (node->joins.empty() && scopes.size() > maxSwitchDepth &&
      largest.staysHere) {
    node->joins.push_back(largest.target);
    largest.staysHere = false;
  }
  ArrayRef<BlockNode *> joins = expectJoins(node->joins, true);
  Exit &exit = addExit(Exit::Switch, arms.size(), {node->terminator});
  placeArms(exit, ScopeKind::Switch, std::move(arms), joins);
}

void Planner::placeConditional(Condition condition, SmallVector<Route, 2> arms,
                               ArrayRef<BlockNode *> joins) {
  // A conditional `break` or `continue` needs no construct.
  for (unsigned index : llvm::seq(joins.empty() ? 2u : 0u)) {
    const Route &arm = arms[index], &other = arms[1 - index];
    if (arm.staysHere || (other.staysHere &&
                          scopes[findScope(arm)].kind == ScopeKind::Selection))
      continue;
    Exit &exit = addExit(Exit::Conditional, 2, condition);
    exit.edges[index] = jump(arm);
    if (other.staysHere)
      startArm(exit.edges[1 - index], other);
    else
      exit.edges[1 - index] = jump(other);
    return;
  }
  if (joins.empty() && !scopes.empty() &&
      scopes.back().chainLength >= maxChainLength) {
    openBreakable({});
    return placeConditional(condition, std::move(arms), {});
  }
  placeArms(addExit(Exit::Conditional, 2, condition), ScopeKind::Selection,
            std::move(arms), joins);
}

void Planner::placeArms(Exit &exit, ScopeKind kind, SmallVector<Route, 2> arms,
                        ArrayRef<BlockNode *> joins) {
  openScope(kind, exit, joins);
  Landing *merge = scopes.back().merge;
  auto place = [this, &exit, merge](unsigned index, Route arm) {
    // A case is a block of the switch, unless it goes straight to the merge
    // block; and only one can, as its arguments come from one predecessor.
    bool isDirect = !arm.staysHere;
    if (isDirect && findLanding(arm) == merge)
      isDirect = llvm::none_of(exit.edges, [&](const Exit::Edge &edge) {
        return edge.landing == merge;
      });
    else if (exit.kind == Exit::Switch)
      isDirect = false;
    if (isDirect)
      exit.edges[index] = jump(arm);
    else
      startArm(exit.edges[index], arm);
  };

  unsigned largest = arms.size() - 1;
  for (unsigned index : llvm::seq(joins.empty() ? largest : 0))
    if (getWeight(arms[index]) > getWeight(arms[largest]))
      largest = index;
  // If no other arm reaches the merge block, the largest starts there. Thus
  // early exits do not nest.
  later([=, &exit, arm = arms[largest]] {
    if (merge->primary || !arm.staysHere) {
      later([this] { closeScope(); });
      return place(largest, arm);
    }
    exit.edges[largest].block = merge->block;
    popScope();
    follow(arm);
  });
  for (unsigned index : llvm::reverse(llvm::seq<unsigned>(arms.size())))
    if (index != largest)
      later([=, arm = arms[index]] { place(index, arm); });
}

void planStructure(Region &region, StructurePlan &plan) {
  Planner(region, plan).run();
}

} // namespace mlir::hlslres::spirv_lowering
