// Makes a gpu.launch of each linalg operation on memrefs.

#include "HLSLRes/Offload/Passes.h"
#include "ThreadBuilder.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_LINALGTOGPUPASS
#include "HLSLRes/Offload/Passes.h.inc"

static bool suitsKernel(Operation *op) {
  auto isShareable = [](Type type) {
    auto memref = dyn_cast<MemRefType>(type);
    return memref ? memref.getElementType().isIntOrFloat()
                  : type.isIntOrIndexOrFloat();
  };
  return llvm::all_of(op->getOperandTypes(), isShareable) &&
         !op->getParentOfType<gpu::LaunchOp>() &&
         !op->getParentOfType<gpu::GPUModuleOp>();
}

/// Erases a fill just before `op` of its only result, and returns the constant.
static TypedAttr takeFill(linalg::LinalgOp op) {
  if (op.getNumDpsInits() != 1 || !ThreadBuilder::hasOwnElements(op))
    return {};
  // An input may be another view of the result, unless that is new.
  Value result = op.getDpsInits().front();
  Operation *before = op->getPrevNode();
  while (before && (isMemoryEffectFree(before) || isa<memref::AllocOp>(before)))
    before = before->getPrevNode();
  auto fill = dyn_cast_or_null<linalg::FillOp>(before);
  TypedAttr value;
  if (!fill || fill.output() != result ||
      !result.getDefiningOp<memref::AllocOp>() ||
      llvm::is_contained(op.getDpsInputs(), result) ||
      llvm::any_of(result.getUsers(),
                   [&](Operation *user) {
                     return isa<ViewLikeOpInterface>(user) &&
                            !(user->getBlock() == op->getBlock() &&
                              op->isBeforeInBlock(user));
                   }) ||
      !matchPattern(fill.value(), m_Constant(&value)) ||
      value.getType() != getElementTypeOrSelf(result))
    return {};
  fill.erase();
  return value;
}

/// With a thread for each result, most of a GPU would be idle for long.
static bool wantsGroupForEachResult(linalg::LinalgOp op, unsigned threads) {
  constexpr uint64_t fewResults = 1024, termsPerThread = 4;
  uint64_t results = 1, terms = 1;
  for (auto [size, kind] :
       llvm::zip_equal(op.getStaticLoopRanges(), op.getIteratorTypesArray())) {
    uint64_t &count = kind == utils::IteratorType::parallel ? results : terms;
    count = llvm::SaturatingMultiply<uint64_t>(
        count, ShapedType::isDynamic(size) ? UINT64_MAX : size);
  }
  return results <= fewResults && terms >= termsPerThread * threads &&
         ThreadBuilder::findCombiner(op);
}

static void allowFusing(Operation *kernel) {
  kernel->walk([](arith::ArithFastMathInterface op) {
    if (arith::FastMathFlagsAttr flags = op.getFastMathFlagsAttr())
      op->setAttr(op.getFastMathAttrName(),
                  arith::FastMathFlagsAttr::get(
                      op->getContext(),
                      flags.getValue() | arith::FastMathFlags::contract));
  });
}

static void launchAsKernel(linalg::LinalgOp op, TypedAttr initial,
                           unsigned threads) {
  // Devices take 65,535 groups in a row, or more.
  constexpr int64_t groupsInRow = 1 << 15;
  ImplicitLocOpBuilder b(op.getLoc(), op);
  auto number = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(b, value);
  };
  bool isShared = wantsGroupForEachResult(op, threads);
  Value one = number(1), size = number(threads), row = number(groupsInRow);
  Value groups = ThreadBuilder(b, op, initial).countPoints(/*isParallel=*/true);
  if (!isShared)
    groups = b.createOrFold<arith::CeilDivUIOp>(groups, size);
  Value width = b.createOrFold<arith::MinUIOp>(groups, row);
  Value height = b.createOrFold<arith::CeilDivUIOp>(groups, row);
  auto launch = gpu::LaunchOp::create(b, width, height, one, size, one, one);

  b.setInsertionPointToStart(&launch.getBody().front());
  b.setInsertionPoint(gpu::TerminatorOp::create(b));
  ThreadBuilder thread(b, op, initial);
  Value point = launch.getBlockIds().x, own = launch.getThreadIds().x;
  if (isShared) {
    thread.computeInGroup(point, own, threads);
  } else {
    if (!isOneInteger(height))
      point = arith::AddIOp::create(
          b, arith::MulIOp::create(b, launch.getBlockIds().y, row), point);
    point =
        arith::AddIOp::create(b, arith::MulIOp::create(b, point, size), own);
    Value isInside =
        arith::CmpIOp::create(b, arith::CmpIPredicate::ult, point,
                              thread.countPoints(/*isParallel=*/true));
    b.setInsertionPointToStart(scf::IfOp::create(b, isInside).thenBlock());
    thread.computeAlone(point);
  }
  allowFusing(launch);
  op->erase();
}

namespace {

struct LinalgToGPU : impl::LinalgToGPUPassBase<LinalgToGPU> {
  using Base::Base;

  SmallVector<linalg::LinalgOp> findOps() {
    SmallVector<linalg::LinalgOp> ops;
    getOperation()->walk([&](linalg::LinalgOp op) {
      if (op.hasPureBufferSemantics() && op.getNumDpsInits() > 0 &&
          suitsKernel(op))
        ops.push_back(op);
    });
    return ops;
  }

  void runOnOperation() override {
    if (threads == 0) {
      emitError(getOperation()->getLoc(), "a group needs at least one thread");
      return signalPassFailure();
    }
    getOperation()->walk([](memref::CopyOp copy) {
      if (!suitsKernel(copy))
        return;
      OpBuilder builder(copy);
      linalg::CopyOp::create(builder, copy.getLoc(), copy.getSource(),
                             copy.getTarget());
      copy.erase();
    });
    DenseMap<Operation *, TypedAttr> initial;
    for (linalg::LinalgOp op : findOps())
      if (!isa<linalg::FillOp>(op))
        initial[op] = takeFill(op);
    for (linalg::LinalgOp op : findOps())
      launchAsKernel(op, initial.lookup(op), threads);
  }
};

} // namespace
} // namespace mlir::hlslres
