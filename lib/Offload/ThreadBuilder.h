// Writes what one thread does of a linalg operation.

#ifndef HLSLRES_LIB_OFFLOAD_THREADBUILDER_H
#define HLSLRES_LIB_OFFLOAD_THREADBUILDER_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::hlslres {

class ThreadBuilder {
public:
  /// `initial` stands for what the only result holds before, unless it is null.
  ThreadBuilder(ImplicitLocOpBuilder &builder, linalg::LinalgOp op,
                TypedAttr initial);

  /// Whether each result has one element for each point of the parallel
  /// dimensions, which nothing else reads meanwhile.
  static bool hasOwnElements(linalg::LinalgOp op);

  /// The operation that adds to the only result, if any order will do for it.
  static Operation *findCombiner(linalg::LinalgOp op);

  Value countPoints(bool isParallel);

  /// Computes the results at this number of a parallel point.
  void computeAlone(Value point);
  /// Likewise, as thread `thread` of `threads` that share the reduction.
  void computeInGroup(Value point, Value thread, unsigned threads);

private:
  void place(ArrayRef<unsigned> dimensions, Value number);
  SmallVector<Value> getIndices(OpOperand &operand);
  SmallVector<Value> loadResults();
  void storeResults(ValueRange values);
  SmallVector<Value> runBody(ValueRange results);

  ImplicitLocOpBuilder &b;
  linalg::LinalgOp op;
  TypedAttr initial;
  SmallVector<unsigned> parallel, reduced;
  /// By dimension.
  SmallVector<Value> sizes, position;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_OFFLOAD_THREADBUILDER_H
