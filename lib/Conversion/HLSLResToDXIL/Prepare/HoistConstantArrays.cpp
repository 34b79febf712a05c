// A driver keeps an indexed local array in slow memory, and fills it per
// thread.

#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/IR/Matchers.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILHOISTCONSTANTARRAYSPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

/// The one constant that each element is ever given; null if there is none. A
/// load before the store is undefined, so it may see that constant too.
static ArrayAttr getOnlyValues(VariableOp variable) {
  auto array = dyn_cast<ArrayType>(variable.getType().getPointeeType());
  if (!array || !array.getElementType().isIntOrFloat() ||
      array.getSize() > llvm::range_size(variable->getUses()))
    return {};
  SmallVector<Attribute> values(array.getSize());
  for (Operation *user : variable->getUsers()) {
    if (auto load = dyn_cast<LoadOp>(user); load && !load.getIsVolatile())
      continue;
    auto store = dyn_cast<StoreOp>(user);
    TypedAttr value;
    if (!store || store.getIsVolatile() || !store.getIndices().empty() ||
        !matchPattern(store.getValue(), m_Constant(&value)))
      return {};
    Attribute &known = values[store.getStaticPath()[0]];
    if (known && known != value)
      return {};
    known = value;
  }
  if (llvm::is_contained(values, nullptr))
    return {};
  return ArrayAttr::get(variable.getContext(), values);
}

namespace {
struct HoistConstantArraysPass
    : impl::DXILHoistConstantArraysPassBase<HoistConstantArraysPass> {
  void runOnOperation() override {
    SmallVector<std::pair<VariableOp, ArrayAttr>> tables;
    getOperation().walk([&](VariableOp variable) {
      if (ArrayAttr values = getOnlyValues(variable))
        tables.emplace_back(variable, values);
    });
    if (tables.empty())
      return markAllAnalysesPreserved();

    SymbolTable symbols(getOperation());
    DenseMap<ArrayAttr, GlobalOp> globals;
    for (auto [variable, values] : tables) {
      OpBuilder builder(&getContext());
      GlobalOp &global = globals[values];
      if (!global) {
        global = GlobalOp::create(builder, variable.getLoc(),
                                  "table" + std::to_string(globals.size()),
                                  builder.getStringAttr("private"),
                                  MemorySpace::Static,
                                  variable.getType().getPointeeType(), values);
        symbols.insert(global);
      }
      for (Operation *user : llvm::make_early_inc_range(variable->getUsers()))
        if (isa<StoreOp>(user))
          user->erase();
      builder.setInsertionPoint(variable);
      variable->replaceAllUsesWith(
          AddressOfOp::create(builder, variable.getLoc(), global));
      variable.erase();
    }
  }
};
} // namespace

} // namespace mlir::hlslres
