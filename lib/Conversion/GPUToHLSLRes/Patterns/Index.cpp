// Turns the index dialect into arith. MLIR lowers it only to LLVM and SPIR-V.

#include "Patterns.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

/// The operation of arith that takes the same operands, if there is one.
static StringRef getArithName(StringRef name) {
  constexpr std::pair<StringLiteral, StringLiteral> names[] = {
      {"add", "addi"},
      {"sub", "subi"},
      {"mul", "muli"},
      {"divs", "divsi"},
      {"divu", "divui"},
      {"ceildivs", "ceildivsi"},
      {"ceildivu", "ceildivui"},
      {"floordivs", "floordivsi"},
      {"rems", "remsi"},
      {"remu", "remui"},
      {"maxs", "maxsi"},
      {"maxu", "maxui"},
      {"mins", "minsi"},
      {"minu", "minui"},
      {"shl", "shli"},
      {"shrs", "shrsi"},
      {"shru", "shrui"},
      {"and", "andi"},
      {"or", "ori"},
      {"xor", "xori"},
      {"casts", "index_cast"},
      {"castu", "index_castui"}};
  for (auto [from, to] : names)
    if (from == name)
      return to;
  return {};
}

static bool isSignless(Type type) { return type.isSignlessIntOrIndex(); }

namespace {

struct ConvertIndexOp : RewritePattern {
  explicit ConvertIndexOp(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context) {
    setDebugName("gpu-index");
  }

  static Value convertOp(ImplicitLocOpBuilder &builder, Operation *op) {
    if (auto constant = dyn_cast<index::ConstantOp>(op))
      return arith::ConstantOp::create(builder, constant.getValueAttr());
    if (auto constant = dyn_cast<index::BoolConstantOp>(op))
      return arith::ConstantOp::create(builder, constant.getValueAttr());
    if (isa<index::SizeOfOp>(op))
      return createIndex(builder, 32);
    // Both dialects number their predicates alike.
    if (auto comparison = dyn_cast<index::CmpOp>(op))
      return arith::CmpIOp::create(builder,
                                   arith::CmpIPredicate(comparison.getPred()),
                                   comparison.getLhs(), comparison.getRhs());
    StringRef name = getArithName(op->getName().stripDialect());
    if (name.empty())
      return {};
    OperationState state(op->getLoc(), ("arith." + name).str(),
                         op->getOperands(), op->getResultTypes());
    return builder.OpBuilder::create(state)->getResult(0);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (op->getName().getDialectNamespace() != "index" ||
        !llvm::all_of(op->getOperandTypes(), isSignless) ||
        !llvm::all_of(op->getResultTypes(), isSignless))
      return rewriter.notifyMatchFailure(op, "no signless index operation");
    ImplicitLocOpBuilder builder(op->getLoc(), rewriter);
    Value result = convertOp(builder, op);
    if (!result)
      return rewriter.notifyMatchFailure(op, "arith has nothing like it");
    rewriter.replaceOp(op, result);
    return success();
  }
};

} // namespace

void from_gpu::populateIndexPatterns(RewritePatternSet &patterns) {
  patterns.add<ConvertIndexOp>(patterns.getContext());
}
