// The steps of the optimiser, for its passes to call on one another.

#ifndef HLSLRES_LIB_TRANSFORMS_OPTIMIZE_OPTIMIZE_H
#define HLSLRES_LIB_TRANSFORMS_OPTIMIZE_OPTIMIZE_H

#include "Transforms/PassDetail.h"
#include "Utils/Flow/Dominators.h"
#include "Utils/Math/MathBuilder.h"
#include "mlir/Analysis/CFGLoopInfo.h"

namespace mlir::hlslres {

// Each step that returns a bool tells whether it changed anything.

/// Replaces the arguments to which every edge passes one value.
bool forwardArguments(Block *block,
                      function_ref<bool(Block *, Block *)> dominates);
/// Makes a jump of a branch that always takes one edge.
bool foldBranch(Block *block);
/// Removes empty blocks, and joins those that only follow one another. It
/// sets `hasNewValues` if it replaces an argument.
bool tidyBlocks(const FlowGraph &graph, bool *hasNewValues = nullptr);
/// Pulls in the block that `block` jumps to, if nothing else leads there.
bool absorbSuccessor(Block *block);

/// Makes the header of each loop without an effect or a result jump to its
/// exit.
bool skipIdleLoops(const FlowGraph &graph);

/// Replaces the arguments that get one constant on every path, through any
/// loops.
bool foldConstantArguments(ArrayRef<Block *> blocks);

/// Puts zero into the lanes that nothing needs, so that their code is dead.
bool eraseDeadLanes(ArrayRef<Block *> blocks);

/// Turns the local variables that it can into values, and returns their number.
unsigned promoteLocals(FunctionOpInterface function);

/// Forwards loads and erases overwritten stores, as hlslres-forward-loads does.
bool forwardLoads(FunctionOpInterface function);

/// Replaces the loads from statics that nothing writes, where the path is
/// known.
bool foldConstantLoads(ModuleOp module);

/// The scalar or vector at `path` in a global's initial value.
TypedAttr getInitialPart(Attribute value, ArrayRef<int64_t> path, Type type);

/// How often a loop's header runs before it takes one exit, if that is known.
struct TripCount {
  uint64_t count;
  Operation *branch;
  bool exitsIfTrue;
};
std::optional<TripCount> countTrips(CFGLoop *loop, DominanceInfo &dominance,
                                    uint64_t limit);

/// Whether the edge only keeps code inside a loop, and is never taken.
bool isGuardEdge(BlockOperand &edge);

/// Which loops without a hint are unrolled too, if they are short.
struct ShortLoops {
  bool overArrays = false, aroundBarriers = false;
};

/// Unrolls the innermost loops that want it and can be. Returns their number.
unsigned unrollLoops(FunctionOpInterface function, ShortLoops also = {});

/// The blocks whose arguments index `variable`, if its indices need no more.
SmallVector<Block *, 4> findIndexCounters(VariableOp variable);

void populateConstantPeepholes(RewritePatternSet &patterns);
void populateOutOfRangePatterns(RewritePatternSet &patterns);
void populateIntegerPeepholes(RewritePatternSet &patterns);
void populateFloatPeepholes(RewritePatternSet &patterns);
void populateLogicPeepholes(RewritePatternSet &patterns);
void populateLanePeepholes(RewritePatternSet &patterns);
void populateLaneNarrowingPatterns(RewritePatternSet &patterns);

/// Whether the op would compute with, or branch on, an undefined number.
bool readsUndefined(Operation *op);

/// The value of an integer constant whose lanes are all equal.
inline std::optional<APInt> getInteger(Value value) {
  auto known = getUniformConstant<IntegerAttr>(value);
  return known ? std::optional(known.getValue()) : std::nullopt;
}

inline bool isConstant(Value value) { return bool(getConstantValue(value)); }

inline bool holdsBools(Value value) {
  return getElementTypeOrSelf(value).isInteger(1);
}

/// `x` if `value` is the bool `x` as 0 or 1.
inline Value getWidenedBool(Value value) {
  auto word = value.getDefiningOp<arith::ExtUIOp>();
  return word && holdsBools(word.getIn()) ? word.getIn() : Value();
}

/// The op that defines `value`, if nothing else uses it.
template <typename OpT>
OpT getSoleDefinition(Value value) {
  return value.hasOneUse() ? value.getDefiningOp<OpT>() : OpT();
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_TRANSFORMS_OPTIMIZE_OPTIMIZE_H
