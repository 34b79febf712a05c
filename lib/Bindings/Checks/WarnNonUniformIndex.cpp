// Finds, and marks, an index into resources that varies between lanes.

#include "Analysis/Uniformity.h"
#include "Analysis/Walk.h"
#include "HLSLRes/Bindings/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_WARNNONUNIFORMINDEXPASS
#include "HLSLRes/Bindings/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

static SmallVector<HandleOpInterface> findVaryingHandles(Operation *function) {
  SmallVector<HandleOpInterface> handles;
  forEachOpWith<HandleOpInterface>(function, [&](Operation *op) {
    auto handle = cast<HandleOpInterface>(op);
    if (handle.getIndex() && !handle.getNonUniform() &&
        !matchPattern(handle.getIndex(), m_Constant()))
      handles.push_back(handle);
  });
  // Most shaders have no such handle, and then do not pay for the analysis.
  if (handles.empty())
    return handles;
  Uniformity uniformity(function);
  // A handle made in a loop can come to vary on its way to a use.
  llvm::erase_if(handles, [&](HandleOpInterface handle) {
    return llvm::none_of(handle->getUses(), [&](OpOperand &use) {
      return uniformity.varies(use);
    });
  });
  return handles;
}

namespace {

struct WarnNonUniformIndex
    : hlslres::impl::WarnNonUniformIndexPassBase<WarnNonUniformIndex> {
  using Base::Base;

  void runOnOperation() override {
    if (!mark)
      markAllAnalysesPreserved();
    SymbolTableCollection symbols;
    DenseSet<std::pair<Attribute, Location>> reported;
    for (auto function : getOperation().getOps<FunctionOpInterface>()) {
      for (HandleOpInterface handle : findVaryingHandles(function)) {
        if (mark)
          handle.setNonUniform(true);
        FlatSymbolRefAttr name = handle.getResourceAttr();
        if (!reported.insert({name, handle.getLoc()}).second)
          continue;
        auto resource =
            symbols.lookupSymbolIn<ResourceOp>(getOperation(), name);
        emitWarning(handle.getLoc())
            << "the index into '" << resource.getDisplayName()
            << "' may differ between lanes" << (mark ? ", so it is marked" : "")
            << "; wrap it in NonUniformResourceIndex [-Wnon-uniform-index]";
      }
    }
  }
};

} // namespace
