// Reports accesses whose resource or variable is not known.

#include "Transforms/HandleChoices.h"
#include "Transforms/PassDetail.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_VERIFYHANDLESPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

static LogicalResult verifyOperand(Operation *access, Value value) {
  Operation *origin = value.getDefiningOp();
  if (!isa<RefType, ResourceType>(value.getType()) ||
      isa_and_present<HandleOpInterface, VariableOp, AddressOfOp, IncomingOp,
                      HandleFromAddressOp, SPIRVInstructionOp>(origin))
    return success();

  StringRef what = isa<RefType>(value.getType()) ? "variable" : "resource";
  InFlightDiagnostic error = emitError(access->getLoc());
  if (isa_and_present<ub::PoisonOp>(origin))
    return error << "this " << what << " is used, but never initialized";
  error << "cannot tell which " << what << " '" << access->getName()
        << "' accesses";
  if (auto load = dyn_cast_if_present<LoadOp>(origin);
      load && !load.getIndices().empty())
    error << "; an index can choose among at most " << maxHandleChoices
          << " in a variable";
  error.attachNote(value.getLoc()) << "it comes from here";
  return error;
}

namespace {

struct VerifyHandles : hlslres::impl::VerifyHandlesPassBase<VerifyHandles> {
  void runOnOperation() override {
    for (FunctionOpInterface function : getEntryFunctions(getOperation())) {
      WalkResult result = function.walk([](Operation *op) {
        if (!isa<ResourceAccessOpInterface, PathOpInterface>(op))
          return WalkResult::advance();
        auto store = dyn_cast<StoreOp>(op);
        for (Value operand : op->getOperands())
          if (!(store && operand == store.getValue()) &&
              failed(verifyOperand(op, operand)))
            return WalkResult::interrupt();
        return WalkResult::advance();
      });
      if (result.wasInterrupted())
        return signalPassFailure();
    }
    markAllAnalysesPreserved();
  }
};

} // namespace
