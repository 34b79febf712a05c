// Builds the branches of a structure plan, in place of the old ones.

#include "ControlFlowGraph.h"
#include "Conversion/HLSLResToSPIRV/Emitter.h"
#include "StructurePlan.h"

namespace mlir::hlslres::spirv_lowering {

namespace {
class BranchBuilder {
public:
  BranchBuilder(Region &region, StructurePlan &plan)
      : region(region), plan(plan), builder(region.getContext()),
        e(builder, region.getLoc()) {}

  /// Returns whether any route needed a selector.
  bool run();

private:
  bool hasBoolSelector(const Landing &landing) const {
    return landing.selector && isBool(landing.selector.getType());
  }
  bool takesArguments(const Landing &landing) const {
    return landing.primary &&
           !plan.passedInVariables.contains(landing.primary->block);
  }

  void storeArguments();
  void defineValues(Landing &landing);
  SmallVector<Value> getArguments(const Route &route, const Landing &landing);
  SmallVector<Value> getOperands(const Exit::Edge &edge);
  void fillWithUndefined(const Exit::Edge &edge, MutableArrayRef<Value> values);
  Value getCondition(const Condition &condition);
  Operation *buildConditional(const Exit &exit);
  Operation *buildSwitch(const Exit &exit);
  Operation *buildExit(const Exit &exit);

  Region &region;
  StructurePlan &plan;
  OpBuilder builder;
  Emitter e;
  /// For the arguments of old blocks.
  DenseMap<Value, Value> variables;
};
} // namespace

// A store for an edge that is not taken does no harm: the edge that does reach
// the block stores again.
void BranchBuilder::storeArguments() {
  for (BlockNode &node : plan.nodes) {
    for (auto [target, index] : node.edges) {
      if (!plan.passedInVariables.contains(target->block))
        continue;
      builder.setInsertionPoint(node.terminator);
      e.location = node.terminator->getLoc();
      for (auto [argument, value] :
           llvm::zip(target->block->getArguments(),
                     getEdgeArguments(node.terminator, index))) {
        Value &variable = variables[argument];
        if (!variable)
          variable = e.variable(argument.getType());
        if (!value.getDefiningOp<spirv::UndefOp>())
          e.store(variable, value);
      }
    }
  }
}

/// The primary's arguments on this route; null ones if it goes elsewhere.
SmallVector<Value> BranchBuilder::getArguments(const Route &route,
                                               const Landing &landing) {
  if (!takesArguments(landing))
    return {};
  Block *primary = landing.primary->block;
  if (!route.target || route.target->block != primary)
    return SmallVector<Value>(primary->getNumArguments());
  if (route.from)
    return llvm::to_vector(route.from->arguments);
  return getEdgeArguments(route.terminator, route.index);
}

void BranchBuilder::defineValues(Landing &landing) {
  if (landing.incoming.empty())
    return;
  Block::BlockArgListType old = landing.primary->block->getArguments();
  if (landing.incoming.size() == 1) {
    const Route &route = landing.incoming.front();
    if (!route.target)
      landing.selector = route.from->selector;
    landing.arguments = getArguments(route, landing);
  } else {
    if (landing.numTargets > 1) {
      bool isPair = landing.numTargets == 2 &&
                    llvm::all_of(landing.incoming, [](const Route &route) {
                      return route.target;
                    });
      landing.selector = landing.block->addArgument(
          builder.getIntegerType(isPair ? 1 : 32), region.getLoc());
    }
    if (takesArguments(landing))
      for (BlockArgument argument : old)
        landing.arguments.push_back(
            landing.block->addArgument(argument.getType(), argument.getLoc()));
  }
  if (!landing.startsPrimary)
    return;
  builder.setInsertionPointToStart(landing.block);
  for (BlockArgument argument : old) {
    e.location = argument.getLoc();
    argument.replaceAllUsesWith(takesArguments(landing)
                                    ? landing.arguments[argument.getArgNumber()]
                                    : e.load(variables[argument]));
  }
}

SmallVector<Value> BranchBuilder::getOperands(const Exit::Edge &edge) {
  if (!edge.block->getNumArguments())
    return {};
  const Landing &landing = *edge.landing;
  BlockNode *target = edge.route.target;
  SmallVector<Value> operands;
  if (hasBoolSelector(landing))
    operands.push_back(
        e.integer(builder.getI1Type(), target == landing.primary));
  else if (landing.selector)
    operands.push_back(target ? e.word(target->number)
                              : edge.route.from->selector);
  llvm::append_range(operands, getArguments(edge.route, landing));
  return operands;
}

void BranchBuilder::fillWithUndefined(const Exit::Edge &edge,
                                      MutableArrayRef<Value> values) {
  for (auto [value, type] : llvm::zip(values, edge.block->getArgumentTypes()))
    if (!value)
      value = e.emit<spirv::UndefOp>(type, {});
}

Value BranchBuilder::getCondition(const Condition &condition) {
  if (condition.terminator)
    return condition.terminator->getOperand(0);
  Value selector = condition.landing->selector;
  if (hasBoolSelector(*condition.landing))
    return selector;
  return e.test<spirv::IEqualOp>({selector, e.word(condition.target->number)});
}

Operation *BranchBuilder::buildConditional(const Exit &exit) {
  Value condition = getCondition(exit.condition);
  const Exit::Edge &onTrue = exit.edges[0], &onFalse = exit.edges[1];
  SmallVector<Value> ifTrue = getOperands(onTrue),
                     ifFalse = getOperands(onFalse);
  if (onTrue.block != onFalse.block) {
    fillWithUndefined(onTrue, ifTrue);
    fillWithUndefined(onFalse, ifFalse);
    return spirv::BranchConditionalOp::create(builder, e.location, condition,
                                              onTrue.block, ifTrue,
                                              onFalse.block, ifFalse);
  }
  // The routes have different targets, so only the selector comes from both.
  for (auto [value, other] : llvm::zip(ifTrue, ifFalse))
    if (other)
      value = value ? e.select(condition, value, other) : other;
  fillWithUndefined(onTrue, ifTrue);
  return spirv::BranchOp::create(builder, e.location, onTrue.block, ifTrue);
}

Operation *BranchBuilder::buildSwitch(const Exit &exit) {
  auto old = cast<spirv::SwitchOp>(exit.condition.terminator);
  // The edges are in the order of each successor's first appearance.
  SmallVector<SmallVector<Value>> operands;
  for (const Exit::Edge &edge : exit.edges)
    fillWithUndefined(edge, operands.emplace_back(getOperands(edge)));
  DenseMap<Block *, unsigned> edgeNumbers{{old.getDefaultTarget(), 0}};
  SmallVector<Block *> targets;
  SmallVector<ValueRange> targetOperands;
  for (Block *successor : old.getTargets()) {
    unsigned number =
        edgeNumbers.try_emplace(successor, edgeNumbers.size()).first->second;
    targets.push_back(exit.edges[number].block);
    targetOperands.push_back(operands[number]);
  }
  return spirv::SwitchOp::create(
      builder, e.location, old.getSelector(), exit.edges[0].block, operands[0],
      old.getLiteralsAttr(), targets, targetOperands);
}

Operation *BranchBuilder::buildExit(const Exit &exit) {
  builder.setInsertionPointToEnd(exit.block);
  e.location = exit.location;
  switch (exit.kind) {
  case Exit::Unreachable:
    return spirv::UnreachableOp::create(builder, e.location);
  case Exit::Branch: {
    SmallVector<Value> operands = getOperands(exit.edges[0]);
    fillWithUndefined(exit.edges[0], operands);
    return spirv::BranchOp::create(builder, e.location, exit.edges[0].block,
                                   operands);
  }
  case Exit::Conditional:
    return buildConditional(exit);
  case Exit::Switch:
    return buildSwitch(exit);
  case Exit::SwitchWithoutCases:
    return spirv::SwitchOp::create(builder, e.location, e.word(0),
                                   exit.edges[0].block, ValueRange(),
                                   DenseIntElementsAttr());
  }
  llvm_unreachable("unknown kind of exit");
}

bool BranchBuilder::run() {
  // The new blocks come first from here on, so variables go to the new entry.
  Region old;
  for (BlockNode &node : plan.nodes)
    if (node.terminator)
      old.getBlocks().splice(old.end(), region.getBlocks(), node.block);
  for (BlockArgument argument : old.front().getArguments())
    argument.replaceAllUsesWith(
        region.addArgument(argument.getType(), argument.getLoc()));

  storeArguments();
  for (Landing *landing : plan.landings)
    defineValues(*landing);
  for (Exit &exit : plan.exits)
    exit.op = buildExit(exit);
  for (BlockNode &node : plan.nodes)
    if (!node.edges.empty())
      node.terminator->erase();
  return llvm::any_of(plan.landings,
                      [](Landing *landing) { return landing->selector; });
}

/// The stock verifier takes the code after a construct that never ends for
/// reachable, since it stands in the entry block.
static void replaceFinalUnreachable(Region &region) {
  auto last = dyn_cast<spirv::UnreachableOp>(region.front().back());
  if (!last)
    return;
  OpBuilder builder(last);
  Emitter(builder, last.getLoc())
      .returnUndefined(cast<spirv::FuncOp>(region.getParentOp()));
  last.erase();
}

void structurize(Region &region) {
  if (region.empty())
    return;
  normalizeGraph(region);
  if (region.hasOneBlock())
    return;
  StructurePlan plan;
  plan.nodes = buildBlockTree(region);
  planStructure(region, plan);
  // Without selectors the new graph has exactly the old paths.
  if (BranchBuilder(region, plan).run())
    repairDominance(region);
  nestConstructs(region, plan.constructs);
  replaceFinalUnreachable(region);
}

} // namespace mlir::hlslres::spirv_lowering
