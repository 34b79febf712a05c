// Prepares a module for each pass that does not know of convergence.

#include "Transforms/PassDetail.h"
#include "Utils/Flow/Anchors.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace mlir::hlslres;

static OperandRange getBounds(Operation *loop) {
  return loop->getOperands().drop_back(loop->getNumResults());
}

/// Whether the bounds follow from constants, from what a whole group shares and
/// from the counters of such loops.
static bool countsAlikeInAllLanes(Operation *loop) {
  llvm::SetVector<Value> sources(llvm::from_range, getBounds(loop));
  for (size_t next = 0; next < sources.size(); ++next) {
    Operation *op = sources[next].getDefiningOp();
    if (!op) {
      auto argument = cast<BlockArgument>(sources[next]);
      Operation *outer = argument.getOwner()->getParentOp();
      if (!isa<scf::ForOp, affine::AffineForOp>(outer) ||
          argument.getArgNumber() != 0)
        return false;
      sources.insert_range(getBounds(outer));
      continue;
    }
    auto id = dyn_cast<SystemValueOp>(op);
    bool isShared =
        id ? id.getKind() == SystemValue::GroupId ||
                 id.getKind() == SystemValue::LaneCount
           : isa<HandleOpInterface, BufferLoadOp, SpecConstantOp,
                 vector::ExtractOp>(op) ||
                 isa_and_present<arith::ArithDialect, affine::AffineDialect>(
                     op->getDialect());
    if (!isShared || !isMemoryEffectFree(op))
      return false;
    sources.insert_range(op->getOperands());
  }
  return true;
}

/// An anchor stands for a call that leads to a convergent operation.
static bool mustNotBePeeled(Operation *loop) {
  return !countsAlikeInAllLanes(loop) &&
         loop->walk([](Operation *op) {
               return isConvergent(op) ? WalkResult::interrupt()
                                       : WalkResult::advance();
             })
             .wasInterrupted();
}

static void lowerAffineLoops(Operation *root) {
  SmallVector<Operation *> loops;
  root->walk<WalkOrder::PreOrder>([&](affine::AffineForOp loop) {
    if (!mustNotBePeeled(loop))
      return WalkResult::advance();
    loops.push_back(loop);
    return WalkResult::skip();
  });
  if (loops.empty())
    return;
  RewritePatternSet patterns(root->getContext());
  populateAffineToStdConversionPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  ConversionTarget target(*root->getContext());
  target.addLegalDialect<arith::ArithDialect, memref::MemRefDialect,
                         scf::SCFDialect, vector::VectorDialect>();
  // No operation is illegal, so it cannot fail.
  (void)applyPartialConversion(loops, target, std::move(patterns));
}

static void rewriteAsWhile(scf::ForOp loop) {
  IRRewriter rewriter(loop);
  Location loc = loop.getLoc();
  SmallVector<Value> starts{loop.getLowerBound()};
  llvm::append_range(starts, loop.getInitArgs());
  auto result = scf::WhileOp::create(
      rewriter, loc, ValueRange(starts).getTypes(), starts,
      [&](OpBuilder &builder, Location, ValueRange state) {
        Value goesOn = arith::CmpIOp::create(builder, loc,
                                             loop.getUnsignedCmp()
                                                 ? arith::CmpIPredicate::ult
                                                 : arith::CmpIPredicate::slt,
                                             state[0], loop.getUpperBound());
        scf::ConditionOp::create(builder, loc, goesOn, state);
      },
      nullptr);
  result.getAfter().takeBody(loop.getRegion());
  copyHints(loop, result);
  rewriter.setInsertionPoint(result.getYieldOp());
  Value next = arith::AddIOp::create(
      rewriter, loc, result.getAfterArguments()[0], loop.getStep());
  result.getYieldOp()->insertOperands(0, next);
  rewriter.replaceOp(loop, result.getResults().drop_front());
}

namespace {

struct ProtectFromOtherPasses : PassInstrumentation {
  void runBeforePass(Pass *pass, Operation *op) override {
    StringRef name = pass->getArgument();
    // A nested pass shares its module with other threads, and follows the one
    // that starts it.
    if (op->getParentOp() || name.contains("hlslres") ||
        name.starts_with("dxil-") ||
        !op->getContext()->getLoadedDialect<HLSLResDialect>())
      return;
    addAnchors(op);
    // Passes peel, split and partly unroll counted loops. Lanes that count
    // differently would then run one round in different copies of it.
    lowerAffineLoops(op);
    op->walk([](scf::ForOp loop) {
      if (mustNotBePeeled(loop))
        rewriteAsWhile(loop);
    });
  }
};

} // namespace

void hlslres::protectConvergence(PassManager &pm) {
  pm.getContext()
      ->loadDialect<memref::MemRefDialect, scf::SCFDialect,
                    vector::VectorDialect>();
  pm.addInstrumentation(std::make_unique<ProtectFromOtherPasses>());
}
