// Tries each edit on many operations at once, then on ever fewer. MLIR's
// reduction-tree only cuts ranges out of a region, which in a shader nearly
// always leaves a value or a symbol without its definition.

#include "Edits.h"
#include "HLSLRes/Reducer/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Reducer/Tester.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_SHRINKPASS
#include "HLSLRes/Reducer/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

/// Users come before what they use, so that a dead chain goes in one round.
static SmallVector<Operation *> listBackwards(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.getBodyRegion().walk([&](Operation *op) { ops.push_back(op); });
  std::reverse(ops.begin(), ops.end());
  return ops;
}

namespace {

struct ErasureLog : RewriterBase::Listener {
  void notifyOperationErased(Operation *op) final { erased.insert(op); }

  DenseSet<Operation *> erased;
};

struct ShrinkPass : hlslres::impl::ShrinkPassBase<ShrinkPass> {
  using Base::Base;

  bool isInteresting(ModuleOp module) {
    ScopedDiagnosticHandler quiet(&getContext(), [](Diagnostic &) {});
    return succeeded(verify(module)) &&
           Tester(test, *testArguments).isInteresting(module).first ==
               Tester::Interestingness::True;
  }

  /// Edits `count` operations from `first` in a copy, and keeps that if it can.
  bool tryEdit(reducer::Edit edit, size_t first, size_t count) {
    OwningOpRef<ModuleOp> copy = getOperation().clone();
    SmallVector<Operation *> ops = listBackwards(*copy);
    ErasureLog log;
    IRRewriter rewriter(&getContext(), &log);
    bool changed = false;
    for (Operation *op : ArrayRef(ops).drop_front(first).take_front(count))
      if (!log.erased.contains(op))
        changed |= edit(op, rewriter);
    if (!changed || !isInteresting(*copy))
      return false;
    getOperation().getBodyRegion().takeBody(copy->getBodyRegion());
    return true;
  }

  bool tryEverywhere(reducer::Edit edit) {
    bool shrank = false;
    size_t size = listBackwards(getOperation()).size();
    for (size_t count = size; count > 0; count /= 2) {
      for (size_t first = 0; first < size;) {
        if (!tryEdit(edit, first, count)) {
          first += count;
          continue;
        }
        shrank = true;
        size = listBackwards(getOperation()).size();
      }
    }
    return shrank;
  }

  LogicalResult shrink() {
    Location location = getOperation().getLoc();
    if (!llvm::sys::fs::can_execute(test))
      return emitError(location, "'test' must be the path of a program, not '")
             << test << "'";
    if (!isInteresting(getOperation()))
      return emitError(location,
                       "the input is not interesting: the test exits with 0");
    for (bool shrank = true; std::exchange(shrank, false);)
      for (reducer::Edit edit : reducer::getEdits())
        shrank |= tryEverywhere(edit);
    return success();
  }

  void runOnOperation() override {
    if (failed(shrink()))
      signalPassFailure();
  }
};

} // namespace
