// What a pass that converts one whole module can spare itself.

#include "ConversionShortcuts.h"

#include "Analysis/Walk.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::hlslres;

void ConversionShortcuts::restrictTo(Operation *root) {
  llvm::SmallDenseSet<OperationName, 128> seen;
  forEachOp(root, [&](Operation *op) {
    if (seen.insert(op->getName()).second)
      present.try_emplace(op->getName().getStringRef(), op->getName());
  });
}

void ConversionShortcuts::offer(StringRef opName, Lowering lower) {
  auto found = present.find(opName);
  if (found == present.end())
    return;
  OperationName name = found->second;
  if (isa_and_present<arith::ArithDialect, math::MathDialect,
                      vector::VectorDialect>(name.getDialect()) ||
      name.hasInterface<CompoundMathOpInterface>())
    lowerings.try_emplace(name, std::move(lower));
}

void ConversionShortcuts::lowerPlainArithmetic(Operation *root,
                                               function_ref<bool(Type)> stays) {
  if (lowerings.empty())
    return;
  PatternRewriter rewriter(root->getContext());
  forEachOp(root, [&](Operation *op) {
    auto found = lowerings.find(op->getName());
    if (found == lowerings.end() || op->getNumResults() != 1 ||
        !stays(op->getResult(0).getType()) ||
        !llvm::all_of(op->getOpOperands(), [&](OpOperand &use) {
          return stays(use.get().getType());
        }))
      return;
    rewriter.setInsertionPoint(op);
    (void)found->second(op, rewriter);
  });
}
