// Lowers the tally dialect to hlslres.

#include "HLSLRes/Transforms/Patterns.h"
#include "Tally.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace {

struct CountWithAtomic : OpRewritePattern<tally::CountOp> {
  explicit CountWithAtomic(MLIRContext *context) : OpRewritePattern(context) {
    setDebugName("count-with-atomic");
  }

  LogicalResult matchAndRewrite(tally::CountOp op,
                                PatternRewriter &rewriter) const override {
    hlslres::BufferAtomicOp::create(rewriter, op.getLoc(),
                                    hlslres::AtomicKind::Add, op.getBins(),
                                    OpFoldResult(op.getBin()), op.getWeight());
    rewriter.eraseOp(op);
    return success();
  }
};

} // namespace

void tally::populateLoweringPatterns(RewritePatternSet &patterns) {
  patterns.add<CountWithAtomic>(patterns.getContext());
}

LogicalResult tally::lower(ModuleOp module) {
  MLIRContext *context = module.getContext();
  hlslres::SymbolUsers users(module);
  RewritePatternSet patterns(context);
  populateLoweringPatterns(patterns);
  hlslres::populateCanonicalizationPatterns(patterns);
  hlslres::populateDeadResourcePatterns(patterns, users);
  arith::AddIOp::getCanonicalizationPatterns(patterns, context);
  return applyPatternsGreedily(module, std::move(patterns),
                               GreedyRewriteConfig().setListener(&users));
}
