// Finds the vectors that are used, but only for lanes that nothing needs.

#include "NeededLanes.h"
#include "Optimize.h"

using namespace mlir;
using namespace mlir::hlslres;

bool hlslres::eraseDeadLanes(ArrayRef<Block *> blocks) {
  NeededLanes lanes(blocks);
  bool changed = false;
  for (Block *block : blocks) {
    for (Operation &op : *block) {
      if (!isa<vector::InsertOp, vector::FromElementsOp, vector::ShuffleOp>(
              op) ||
          !lanes.isNeeded(op.getResult(0)))
        continue;
      // Only these join what is needed with what is not. Zero is cheap, and
      // keeps the rest defined.
      OpBuilder builder(&op);
      for (OpOperand &use : op.getOpOperands()) {
        if (lanes.isNeeded(use.get()) || isConstant(use.get()) ||
            use.get().getDefiningOp<ub::PoisonOp>())
          continue;
        use.set(arith::ConstantOp::create(
            builder, op.getLoc(), builder.getZeroAttr(use.get().getType())));
        changed = true;
      }
    }
  }
  return changed;
}
