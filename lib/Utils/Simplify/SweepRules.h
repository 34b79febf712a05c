// What a sweep does with each kind of operation, found when it first meets one.

#ifndef HLSLRES_LIB_UTILS_SIMPLIFY_SWEEPRULES_H
#define HLSLRES_LIB_UTILS_SIMPLIFY_SWEEPRULES_H

#include "mlir/IR/PatternMatch.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"

#include <deque>

namespace mlir::hlslres {

class SweepRules {
public:
  struct Kind {
    /// Tries the patterns, the most beneficial first.
    bool rewrite(Operation *op, PatternRewriter &rewriter) const;

    SmallVector<const RewritePattern *, 8> patterns;
    /// What PureKinds would say, without a second lookup for each operation.
    bool isPure;
    bool isConstant, commutes;
    /// Whether its folder does nothing without a constant operand.
    bool foldsOnlyConstants;
    /// Whether many operations may differ in nothing but their properties.
    bool needsPropertiesHashed;
  };

  explicit SweepRules(FrozenRewritePatternSet patterns)
      : patterns(std::move(patterns)) {}

  /// The calling thread's rules for what `populate` adds, which last from one
  /// sweep to the next. The patterns must keep no state.
  static std::shared_ptr<SweepRules>
  getCached(MLIRContext *context, void (*populate)(RewritePatternSet &));

  const Kind &get(Operation *op) {
    const Kind *kind = known.lookup(op->getName().getAsOpaquePointer());
    return kind ? *kind : describe(op);
  }

private:
  const Kind &describe(Operation *op);

  FrozenRewritePatternSet patterns;
  std::deque<Kind> kinds;
  llvm::SmallDenseMap<const void *, const Kind *, 128> known;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_SIMPLIFY_SWEEPRULES_H
