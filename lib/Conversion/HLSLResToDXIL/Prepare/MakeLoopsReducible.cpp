// The validator refuses a loop that can be entered at more than one block.

#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "Utils/Flow/ControlFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILMAKELOOPSREDUCIBLEPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

static constexpr DispatchBuilder stockDispatch{
    [](OpBuilder &builder, Location loc, int32_t number) -> Value {
      return arith::ConstantOp::create(builder, loc,
                                       builder.getI32IntegerAttr(number));
    },
    [](OpBuilder &builder, Location loc, Type type) -> Value {
      return ub::PoisonOp::create(builder, loc, type);
    },
    [](OpBuilder &builder, Location loc, Value selector,
       ArrayRef<Block *> targets, ArrayRef<ValueRange> passed) {
      cf::SwitchOp::create(
          builder, loc, selector, targets[0], passed[0],
          llvm::to_vector(llvm::seq<int32_t>(1, targets.size())),
          targets.drop_front(), passed.drop_front());
    }};

namespace {
struct MakeLoopsReduciblePass
    : impl::DXILMakeLoopsReduciblePassBase<MakeLoopsReduciblePass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      if (!function.isExternal())
        numHeaders += makeReducible(function.getFunctionBody(), stockDispatch);
  }
};
} // namespace

} // namespace mlir::hlslres
