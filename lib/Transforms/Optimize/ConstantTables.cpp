// Makes tables of the arrays that hold only constants, and reads from tables.

#include "Utils/ConstantTables.h"

#include "Optimize.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_FOLDCONSTANTTABLESPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

TypedAttr hlslres::getInitialPart(Attribute value, ArrayRef<int64_t> path,
                                  Type type) {
  if (!value || isa<ResourceType>(type))
    return {};
  for (int64_t step : path) {
    if (auto list = dyn_cast<ArrayAttr>(value))
      value = list[step];
    else if (auto lanes = dyn_cast<DenseElementsAttr>(value))
      value = lanes.getValues<Attribute>()[step];
  }
  return isa<ZeroAttr>(value) ? Builder(type.getContext()).getZeroAttr(type)
                              : cast<TypedAttr>(value);
}

bool hlslres::foldConstantLoads(ModuleOp module) {
  DenseMap<StringAttr, Attribute> tables;
  for (auto global : module.getOps<GlobalOp>())
    if (global.isPrivate() && global.getInitialValue())
      tables[global.getSymNameAttr()] = global.getInitialValueAttr();
  if (tables.empty())
    return false;

  SmallVector<std::pair<LoadOp, StringAttr>> loads;
  module.walk([&](AddressOfOp address) {
    StringAttr name = address.getGlobalAttr().getAttr();
    for (Operation *user : address->getUsers()) {
      auto load = dyn_cast<LoadOp>(user);
      if (!load || load.getIsVolatile())
        tables.erase(name);
      else if (load.getIndices().empty())
        loads.emplace_back(load, name);
    }
  });
  bool changed = false;
  for (auto [load, name] : loads) {
    TypedAttr value = getInitialPart(tables.lookup(name), load.getStaticPath(),
                                     load.getType());
    if (!value)
      continue;
    OpBuilder builder(load);
    load->replaceAllUsesWith(
        arith::ConstantOp::create(builder, load.getLoc(), value));
    load.erase();
    changed = true;
  }
  return changed;
}

namespace {

struct FoldConstantTables
    : hlslres::impl::FoldConstantTablesPassBase<FoldConstantTables> {
  void runOnOperation() override {
    unsigned numTables = hoistConstantTables(getOperation());
    foldConstantLoads(getOperation());
    reportStatistics(getOperation(), getArgument(),
                     {{"tables-made", numTables}});
  }
};

} // namespace
