#include "Alignment.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::hlslres;

static uint32_t alignmentOf(uint64_t number) {
  return llvm::MinAlign(number, maxKnownAlignment);
}

namespace {

/// Takes every value for aligned, and lowers that until nothing changes, so
/// that a loop's counter may lean on itself.
class AlignmentSolver {
public:
  uint32_t solve(OpFoldResult root) {
    // Keeps the cost of a query apart from the size of its function.
    constexpr size_t maxValues = 256;
    get(root);
    while (std::exchange(isChanged, false)) {
      for (size_t index = 0; index < known.size(); ++index) {
        if (known.size() > maxValues)
          return 1;
        Value value = known.begin()[index].first;
        uint32_t alignment = derive(value);
        isChanged |= std::exchange(known[value], alignment) != alignment;
      }
    }
    return get(root);
  }

private:
  uint32_t get(OpFoldResult value) {
    if (std::optional<int64_t> number = getConstantIntValue(value))
      return alignmentOf(*number);
    auto [entry, isNew] =
        known.try_emplace(cast<Value>(value), maxKnownAlignment);
    isChanged |= isNew;
    return entry->second;
  }

  uint32_t getLeast(ValueRange values) {
    uint32_t least = maxKnownAlignment;
    for (Value value : values)
      least = std::min(least, get(value));
    return least;
  }

  uint32_t derive(AffineExpr expression, affine::AffineApplyOp op) {
    if (auto number = dyn_cast<AffineConstantExpr>(expression))
      return alignmentOf(number.getValue());
    if (auto dimension = dyn_cast<AffineDimExpr>(expression))
      return get(op.getDimOperands()[dimension.getPosition()]);
    if (auto symbol = dyn_cast<AffineSymbolExpr>(expression))
      return get(op.getSymbolOperands()[symbol.getPosition()]);
    auto binary = cast<AffineBinaryOpExpr>(expression);
    uint32_t lhs = derive(binary.getLHS(), op);
    uint32_t rhs = derive(binary.getRHS(), op);
    if (binary.getKind() == AffineExprKind::Mul)
      return alignmentOf(lhs * rhs);
    bool keepsBoth = binary.getKind() == AffineExprKind::Add ||
                     binary.getKind() == AffineExprKind::Mod;
    return keepsBoth ? std::min(lhs, rhs) : 1;
  }

  uint32_t derive(BlockArgument argument) {
    Block *block = argument.getOwner();
    if (auto loop = dyn_cast<LoopLikeOpInterface>(block->getParentOp());
        loop && loop.getSingleInductionVar() == argument &&
        loop.getSingleLowerBound() && loop.getSingleStep()) {
      uint32_t start = get(*loop.getSingleLowerBound());
      return std::min(start, get(*loop.getSingleStep()));
    }
    SmallVector<Value> incoming;
    for (BlockOperand &edge : block->getUses())
      if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
        incoming.push_back(branch.getSuccessorOperands(
            edge.getOperandNumber())[argument.getArgNumber()]);
    return incoming.empty() || llvm::is_contained(incoming, Value())
               ? 1
               : getLeast(incoming);
  }

  uint32_t derive(Value value) {
    using namespace arith;
    Operation *op = value.getDefiningOp();
    if (!op)
      return derive(cast<BlockArgument>(value));
    if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
      return derive(apply.getAffineMap().getResult(0), apply);
    if (isa<AddIOp, SubIOp, OrIOp, MinSIOp, MinUIOp, MaxSIOp, MaxUIOp, RemUIOp,
            RemSIOp, IndexCastOp, IndexCastUIOp, ExtSIOp, ExtUIOp, TruncIOp>(
            op))
      return getLeast(op->getOperands());
    if (isa<SelectOp>(op))
      return getLeast(op->getOperands().drop_front());
    if (!isa<MulIOp, AndIOp, ShLIOp>(op))
      return 1;
    uint32_t lhs = get(op->getOperand(0)), rhs = get(op->getOperand(1));
    if (isa<ShLIOp>(op))
      return alignmentOf(
          uint64_t(lhs) << (getConstantIntValue(op->getOperand(1)).value_or(0) &
                            31));
    return isa<MulIOp>(op) ? alignmentOf(lhs * rhs) : std::max(lhs, rhs);
  }

  llvm::MapVector<Value, uint32_t> known;
  bool isChanged = false;
};

} // namespace

uint32_t hlslres::getKnownAlignment(OpFoldResult value) {
  return AlignmentSolver().solve(value);
}
