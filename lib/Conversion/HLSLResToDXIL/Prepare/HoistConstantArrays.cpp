// Once a struct's members are arrays of their own, some of those are tables.

#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "Utils/ConstantTables.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILHOISTCONSTANTARRAYSPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

namespace {
struct HoistConstantArraysPass
    : impl::DXILHoistConstantArraysPassBase<HoistConstantArraysPass> {
  void runOnOperation() override {
    if (hoistConstantTables(getOperation()) == 0)
      markAllAnalysesPreserved();
  }
};
} // namespace

} // namespace mlir::hlslres
