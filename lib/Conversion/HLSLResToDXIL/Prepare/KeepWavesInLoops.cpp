// Lowers convergence guards to the branch condition that drivers leave alone.

#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILKEEPWAVESINLOOPSPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

static GlobalOp declareCondition(ModuleOp module, Location loc) {
  OpBuilder builder(module.getContext());
  auto global = GlobalOp::create(
      builder, loc, "dx.break.cond", builder.getStringAttr("private"),
      MemorySpace::Static,
      ArrayType::get(module.getContext(), 1, builder.getI32Type()),
      ZeroAttr::get(module.getContext()));
  SymbolTable(module).insert(global, module.getBody()->begin());
  return global;
}

static Value loadCondition(FunctionOpInterface function, GlobalOp global) {
  auto builder = OpBuilder::atBlockBegin(&function.front());
  Location loc = global.getLoc();
  Value root = AddressOfOp::create(builder, loc, global);
  Value word = LoadOp::create(builder, loc, builder.getI32Type(), root,
                              OpFoldResult(builder.getIndexAttr(0)));
  Value zero =
      arith::ConstantOp::create(builder, loc, builder.getI32IntegerAttr(0));
  return arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::eq, word,
                               zero);
}

namespace {
struct KeepWavesInLoopsPass
    : impl::DXILKeepWavesInLoopsPassBase<KeepWavesInLoopsPass> {
  void runOnOperation() override {
    GlobalOp global;
    for (auto function : getOperation().getOps<FunctionOpInterface>()) {
      Value condition;
      function.walk([&](ConvergenceGuardOp guard) {
        if (!global)
          global = declareCondition(getOperation(), guard.getLoc());
        if (!condition)
          condition = loadCondition(function, global);
        guard.replaceAllUsesWith(condition);
        guard.erase();
      });
    }
  }
};
} // namespace

} // namespace mlir::hlslres
