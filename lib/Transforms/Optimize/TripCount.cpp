// Counts a loop's rounds by running what its exits depend on.

#include "Optimize.h"

using namespace mlir;
using namespace mlir::hlslres;

bool hlslres::isGuardEdge(BlockOperand &edge) {
  auto branch = dyn_cast<cf::CondBranchOp>(edge.getOwner());
  return branch && edge.getOperandNumber() == 1 &&
         branch.getCondition().getDefiningOp<ConvergenceGuardOp>();
}

namespace {

/// The values of one round, as far as they follow from constants.
class Round {
public:
  Round(CFGLoop *loop, DenseMap<Value, Attribute> arguments)
      : loop(loop), values(std::move(arguments)) {}

  /// Null if the value is not known.
  Attribute evaluate(Value value, unsigned depth = 0) {
    if (auto known = values.find(value); known != values.end())
      return known->second;
    if (Attribute constant; matchPattern(value, m_Constant(&constant)))
      return isa<ub::PoisonAttr>(constant) ? Attribute() : constant;
    // A cycle through an inner loop finds the value unknown.
    values[value] = {};
    if (depth == maxDepth || !loop->contains(value.getParentBlock()))
      return {};
    Attribute result = compute(value, depth + 1);
    return values[value] = result;
  }

  /// What all `edges` that may be taken pass to argument `number`.
  Attribute evaluate(ArrayRef<BlockOperand *> edges, unsigned number,
                     unsigned depth = 0) {
    Attribute common;
    for (BlockOperand *edge : edges) {
      if (isAvoided(*edge, depth))
        continue;
      Attribute passed = evaluate(getEdgeOperands(*edge)[number], depth);
      if (!passed || (common && common != passed))
        return {};
      common = passed;
    }
    return common;
  }

  /// Whether a branch on the way to some value was known.
  bool hasKnownBranch = false;

private:
  /// `i < 4 && read()` is false in the last round, which avoids the reading.
  bool isAvoided(BlockOperand &edge, unsigned depth) {
    Block *block = edge.getOwner()->getBlock();
    if (depth == maxDepth || !loop->contains(block))
      return false;
    if (auto branch = dyn_cast<cf::CondBranchOp>(edge.getOwner())) {
      auto taken =
          dyn_cast_if_present<BoolAttr>(evaluate(branch.getCondition(), depth));
      hasKnownBranch |= bool(taken);
      if (taken && taken.getValue() != (edge.getOperandNumber() == 0))
        return true;
    }
    return block->hasOneUse() && isAvoided(*block->use_begin(), depth + 1);
  }

  Attribute compute(Value value, unsigned depth) {
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      if (argument.getOwner() == loop->getHeader())
        return {};
      SmallVector<BlockOperand *> edges(
          llvm::make_pointer_range(argument.getOwner()->getUses()));
      return evaluate(edges, argument.getArgNumber(), depth);
    }
    Operation *op = value.getDefiningOp();
    if (op->getNumResults() != 1 || op->getNumRegions() != 0 || !isPure(op))
      return {};
    auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
      return evaluate(operand, depth);
    });
    // One known side may decide `i < 4 && found`.
    if (isa<arith::AndIOp, arith::OrIOp>(op))
      for (Attribute operand : operands)
        if (auto flag = dyn_cast_if_present<BoolAttr>(operand);
            flag && flag.getValue() == isa<arith::OrIOp>(op))
          return flag;
    if (llvm::is_contained(operands, nullptr))
      return {};
    // A folder may change its operation, so it gets a copy.
    OwningOpRef<Operation *> copy(op->clone());
    SmallVector<OpFoldResult, 1> results;
    if (failed(copy.get()->fold(operands, results)) || results.empty())
      return {};
    if (auto same = dyn_cast<Value>(results[0]))
      return evaluate(same, depth);
    return cast<Attribute>(results[0]);
  }

  static constexpr unsigned maxDepth = 32;
  CFGLoop *loop;
  DenseMap<Value, Attribute> values;
};

} // namespace

std::optional<TripCount>
hlslres::countTrips(CFGLoop *loop, DominanceInfo &dominance, uint64_t limit) {
  Block *header = loop->getHeader();
  SmallVector<BlockOperand *> entries, backEdges;
  for (BlockOperand &edge : header->getUses())
    if (!isGuardEdge(edge))
      (loop->contains(edge.getOwner()->getBlock()) ? backEdges : entries)
          .push_back(&edge);

  // The exits that every round passes.
  SmallVector<TripCount> exits;
  for (Block *block : loop->blocks()) {
    auto branch = dyn_cast<cf::CondBranchOp>(block->back());
    if (!branch)
      continue;
    bool staysIfTrue = loop->contains(branch.getTrueDest());
    if (staysIfTrue != loop->contains(branch.getFalseDest()) &&
        llvm::all_of(backEdges, [&](BlockOperand *edge) {
          return dominance.dominates(block, edge->getOwner()->getBlock());
        }))
      exits.push_back({0, branch, !staysIfTrue});
  }

  Round round(loop, DenseMap<Value, Attribute>());
  for (uint64_t count = 1; count <= limit; ++count) {
    DenseMap<Value, Attribute> arguments;
    for (BlockArgument argument : header->getArguments())
      arguments[argument] = round.evaluate(count == 1 ? entries : backEdges,
                                           argument.getArgNumber());
    round = Round(loop, std::move(arguments));
    bool isAnyKnown = false;
    for (TripCount exit : exits) {
      auto taken = dyn_cast_if_present<BoolAttr>(
          round.evaluate(exit.branch->getOperand(0)));
      if (taken && taken.getValue() == exit.exitsIfTrue)
        return TripCount{count, exit.branch, exit.exitsIfTrue};
      // `i < 4 && found` is known only in the last round.
      isAnyKnown |= taken || round.hasKnownBranch ||
                    isa_and_present<arith::AndIOp, arith::OrIOp>(
                        exit.branch->getOperand(0).getDefiningOp());
    }
    if (!isAnyKnown)
      break;
  }
  return std::nullopt;
}
