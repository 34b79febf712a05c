// The passes that store and show the shader flags.

#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/ShaderFlags.h"
#include "HLSLRes/Dialect/DXIL/Ops.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILSETSHADERFLAGSPASS
#define GEN_PASS_DEF_DXILPRINTSHADERFLAGSPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

static void show(Location loc, const Twine &owner, dxil::ShaderFlags flags) {
  emitRemark(loc, "flags of " + owner + ": 0x" +
                      llvm::utohexstr(uint64_t(flags)) + " (" +
                      stringifyShaderFlags(flags) + ")");
}

namespace {

struct SetShaderFlagsPass
    : impl::DXILSetShaderFlagsPassBase<SetShaderFlagsPass> {
  void setLibraryFlags() {
    const auto &analysis = getAnalysis<ShaderFlagsAnalysis>();
    auto set = [&](Operation *op, dxil::ShaderFlags flags) {
      if (flags != dxil::ShaderFlags::None)
        op->setAttr(dxil::DXILDialect::flagsAttrName,
                    dxil::ShaderFlagsAttr::get(&getContext(), flags));
    };
    set(getOperation(), analysis.getModuleFlags());
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      if (!function.isExternal())
        set(function, analysis.getFunctionFlags(function));
  }

  void runOnOperation() override {
    if (dxil::isLibrary(getOperation()))
      return setLibraryFlags();
    for (auto entry : getOperation().getOps<dxil::EntryPointOp>()) {
      const auto &analysis = getAnalysis<ShaderFlagsAnalysis>();
      entry.setFlags(analysis.getModuleFlags());
      if (analysis.getModuleFlags() == dxil::ShaderFlags::None &&
          analysis.isResMayNotAliasSuppressed()) {
        emitError(entry.getLoc())
            << "DXIL cannot express -res-may-alias for a shader that has no "
               "other shader flag; add -all-resources-bound if that holds, or "
               "use shader model 6.6, where resources may always alias";
        signalPassFailure();
      }
    }
  }
};

struct PrintShaderFlagsPass
    : impl::DXILPrintShaderFlagsPassBase<PrintShaderFlagsPass> {
  void runOnOperation() override {
    const auto &analysis = getAnalysis<ShaderFlagsAnalysis>();
    show(getOperation().getLoc(), "the module", analysis.getModuleFlags());
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      if (!function.isExternal())
        show(function.getLoc(), "'" + function.getName() + "'",
             analysis.getFunctionFlags(function));
    markAllAnalysesPreserved();
  }
};

} // namespace

} // namespace mlir::hlslres
