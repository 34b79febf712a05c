// Walks and edits of a control flow graph, in any dialect.

#ifndef HLSLRES_LIB_UTILS_FLOW_CONTROLFLOW_H
#define HLSLRES_LIB_UTILS_FLOW_CONTROLFLOW_H

#include "HLSLRes/Dialect/HLSLRes/Hints.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace mlir::hlslres {

/// The reachable blocks, each before its forward successors.
SmallVector<Block *> getBlocksInOrder(Region &region);

/// Returns the blocks that are left, in order.
SmallVector<Block *> eraseUnreachableBlocks(Region &region);

/// What a branch passes along `edge`.
OperandRange getEdgeOperands(BlockOperand &edge);
MutableOperandRange getMutableEdgeOperands(BlockOperand &edge);
void appendEdgeOperands(BlockOperand &edge, ValueRange values);

/// What a branch passes the operand to; null if its owner uses that itself.
BlockArgument getReceiver(OpOperand &use);

/// Calls `visit` with each edge's branch and the value it passes to `argument`.
void forEachIncoming(BlockArgument argument,
                     function_ref<void(Operation *, Value)> visit);

/// Puts `hint` on the jump of a back edge, which gets a block of its own if its
/// branch has others.
void hintBackEdge(BlockOperand &edge, LoopHintAttr hint);

/// How a dialect spells what makeReducible adds.
struct DispatchBuilder {
  Value (*createNumber)(OpBuilder &, Location, int32_t);
  Value (*createUndefined)(OpBuilder &, Location, Type);
  /// Goes to target `selector`.
  void (*createSwitch)(OpBuilder &, Location, Value selector,
                       ArrayRef<Block *> targets, ArrayRef<ValueRange> passed);
};

/// Gives each cycle one entry. Returns the number of headers that it added.
unsigned makeReducible(Region &body, const DispatchBuilder &dialect);

/// Erases the operations and block arguments that no effect depends on, cycles
/// included. `blocks` are all of a function's, in order.
void eraseDeadCode(ArrayRef<Block *> blocks);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_FLOW_CONTROLFLOW_H
