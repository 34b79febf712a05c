#include "ThreadBuilder.h"

#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::hlslres;

ThreadBuilder::ThreadBuilder(ImplicitLocOpBuilder &builder, linalg::LinalgOp op,
                             TypedAttr initial)
    : b(builder), op(op), initial(initial), position(op.getNumLoops()) {
  op.getParallelDims(parallel);
  op.getReductionDims(reduced);
  for (Range range : op.createLoopRanges(b, op.getLoc()))
    sizes.push_back(
        getValueOrCreateConstantIndexOp(b, op.getLoc(), range.size));
  // Neighbouring threads write neighbouring elements.
  if (hasOwnElements(op))
    for (auto [index, dimension] : llvm::enumerate(parallel))
      dimension = op.getMatchingIndexingMap(op.getDpsInitOperand(0))
                      .getDimPosition(index);
}

bool ThreadBuilder::hasOwnElements(linalg::LinalgOp op) {
  SmallVector<unsigned> reduced;
  op.getReductionDims(reduced);
  auto isOwn = [&](OpOperand &result) {
    AffineMap map = op.getMatchingIndexingMap(&result);
    return map.isProjectedPermutation() &&
           map.getNumResults() == op.getNumParallelLoops() &&
           llvm::none_of(
               reduced,
               [&](unsigned inner) { return map.isFunctionOfDim(inner); }) &&
           (reduced.empty() ||
            llvm::count(op->getOperands(), result.get()) == 1);
  };
  return op.getNumDpsInits() > 0 &&
         llvm::all_of(op.getDpsInitsMutable(), isOwn);
}

Operation *ThreadBuilder::findCombiner(linalg::LinalgOp op) {
  if (op.getNumDpsInits() != 1 || !hasOwnElements(op))
    return nullptr;
  Value sum = op.getRegionOutputArgs().front();
  Operation *combiner = sum.hasOneUse() ? *sum.user_begin() : nullptr;
  return combiner && combiner->getBlock() == op.getBlock() &&
                 combiner->hasOneUse() &&
                 *combiner->user_begin() == op.getBlock()->getTerminator() &&
                 arith::getNeutralElement(combiner)
             ? combiner
             : nullptr;
}

Value ThreadBuilder::countPoints(bool isParallel) {
  Value count = arith::ConstantIndexOp::create(b, 1);
  for (unsigned dimension : isParallel ? parallel : reduced)
    count = b.createOrFold<arith::MulIOp>(sizes[dimension], count);
  return count;
}

/// The last of the dimensions varies fastest.
void ThreadBuilder::place(ArrayRef<unsigned> dimensions, Value number) {
  for (unsigned dimension : llvm::reverse(dimensions)) {
    if (dimension == dimensions.front()) {
      position[dimension] = number;
      return;
    }
    position[dimension] =
        b.createOrFold<arith::RemUIOp>(number, sizes[dimension]);
    number = b.createOrFold<arith::DivUIOp>(number, sizes[dimension]);
  }
}

SmallVector<Value> ThreadBuilder::getIndices(OpOperand &operand) {
  return *affine::expandAffineMap(
      b, op.getLoc(), op.getMatchingIndexingMap(&operand), position);
}

SmallVector<Value> ThreadBuilder::loadResults() {
  if (initial)
    return {arith::ConstantOp::create(b, initial)};
  return llvm::map_to_vector(op.getDpsInitsMutable(), [&](OpOperand &result) {
    return Value(memref::LoadOp::create(b, result.get(), getIndices(result)));
  });
}

void ThreadBuilder::storeResults(ValueRange values) {
  for (auto [value, result] : llvm::zip_equal(values, op.getDpsInitsMutable()))
    memref::StoreOp::create(b, value, result.get(), getIndices(result));
}

SmallVector<Value> ThreadBuilder::runBody(ValueRange results) {
  IRMapping mapping;
  for (OpOperand *input : op.getDpsInputOperands())
    mapping.map(op.getMatchingBlockArgument(input),
                op.isScalar(input) ? input->get()
                                   : memref::LoadOp::create(
                                         b, input->get(), getIndices(*input)));
  mapping.map(op.getRegionOutputArgs(), results);
  for (Operation &step : op.getBlock()->without_terminator()) {
    if (auto index = dyn_cast<linalg::IndexOp>(step)) {
      mapping.map(index.getResult(), position[index.getDim()]);
      continue;
    }
    b.clone(step, mapping)->walk([&](Operation *inner) {
      if (auto index = dyn_cast<linalg::IndexOp>(inner)) {
        index.replaceAllUsesWith(position[index.getDim()]);
        index.erase();
      }
    });
  }
  return llvm::map_to_vector(
      op.getBlock()->getTerminator()->getOperands(),
      [&](Value value) { return mapping.lookupOrDefault(value); });
}

void ThreadBuilder::computeAlone(Value point) {
  place(parallel, point);
  bool keepsResults = hasOwnElements(op);
  SmallVector<Value> starts(reduced.size(),
                            arith::ConstantIndexOp::create(b, 0));
  SmallVector<Value> steps(reduced.size(),
                           arith::ConstantIndexOp::create(b, 1));
  auto ends = llvm::map_to_vector(
      reduced, [&](unsigned dimension) { return sizes[dimension]; });
  auto round = [&](OpBuilder &, Location, ValueRange counters,
                   ValueRange results) -> scf::ValueVector {
    for (auto [dimension, counter] : llvm::zip_equal(reduced, counters))
      position[dimension] = counter;
    if (keepsResults)
      return runBody(results);
    storeResults(runBody(loadResults()));
    return {};
  };
  scf::LoopNest nest = scf::buildLoopNest(
      b, op.getLoc(), starts, ends, steps,
      keepsResults ? loadResults() : SmallVector<Value>(), round);
  if (keepsResults)
    storeResults(nest.results);
}

void ThreadBuilder::computeInGroup(Value point, Value thread,
                                   unsigned threads) {
  Operation *combiner = findCombiner(op);
  auto combine = [&](Value lhs, Value rhs) {
    Operation *copy = b.clone(*combiner);
    copy->setOperands({lhs, rhs});
    return copy->getResult(0);
  };
  place(parallel, point);
  Value neutral =
      arith::ConstantOp::create(b, *arith::getNeutralElement(combiner));
  Value step = arith::ConstantIndexOp::create(b, threads);
  auto loop = scf::ForOp::create(
      b, thread, countPoints(/*isParallel=*/false), step, neutral,
      [&](OpBuilder &, Location, Value number, ValueRange sum) {
        place(reduced, number);
        scf::YieldOp::create(b, runBody(sum));
      });

  Type type = loop.getResult(0).getType();
  auto total = gpu::AllReduceOp::create(b, loop.getResult(0),
                                        gpu::AllReduceOperationAttr(), true);
  Block *pair = b.createBlock(&total.getBody(), {}, {type, type},
                              {op.getLoc(), op.getLoc()});
  gpu::YieldOp::create(b, combine(pair->getArgument(0), pair->getArgument(1)));
  b.setInsertionPointAfter(total);
  Value isFirst = arith::CmpIOp::create(b, arith::CmpIPredicate::eq, thread,
                                        arith::ConstantIndexOp::create(b, 0));
  scf::IfOp::create(b, isFirst, [&](OpBuilder &, Location) {
    storeResults(combine(loadResults().front(), total));
    scf::YieldOp::create(b);
  });
}
