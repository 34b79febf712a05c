// Counts the waves of a group, for a target that does not tell.

#include "Transforms/PassDetail.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_NUMBERWAVESPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

/// Puts the count before the function's code. Returns the index and the count.
static std::pair<Value, Value> countWaves(FunctionOpInterface function,
                                          Location loc) {
  ImplicitLocOpBuilder b(loc, function);
  auto counter =
      GlobalOp::create(b, "waves", b.getStringAttr("private"),
                       MemorySpace::Groupshared, b.getI32Type(), Attribute());
  counter->remove();
  SymbolTable(function->getParentOp()).insert(counter, function->getIterator());

  Block *entry = &function.front();
  Block *rest = entry->splitBlock(entry->begin());
  for (Operation &op : llvm::make_early_inc_range(*rest))
    if (isa<VariableOp>(op))
      op.moveBefore(entry, entry->end());
  auto wait = [&] {
    BarrierOp::create(b, BarrierFlags::GroupMemory | BarrierFlags::GroupSync);
  };
  ArrayRef<OpFoldResult> whole;
  Block *draws = b.createBlock(rest);
  b.setInsertionPointToEnd(entry);
  Value address = AddressOfOp::create(b, counter);
  Value zero = createWord(b, loc, 0);
  StoreOp::create(b, zero, address, whole);
  wait();
  cf::CondBranchOp::create(b, WaveIsFirstLaneOp::create(b), draws, rest, zero);
  b.setInsertionPointToEnd(draws);
  Value drawn = AtomicOp::create(b, AtomicKind::Add, address, whole,
                                 createWord(b, loc, 1));
  cf::BranchOp::create(b, rest, drawn);

  b.setInsertionPointToStart(rest);
  Value index =
      WaveReadFirstLaneOp::create(b, rest->addArgument(b.getI32Type(), loc));
  wait();
  return {index, LoadOp::create(b, b.getI32Type(), address, whole)};
}

namespace {

struct NumberWaves : hlslres::impl::NumberWavesPassBase<NumberWaves> {
  void runOnOperation() override {
    for (FunctionOpInterface function : getEntryFunctions(getOperation())) {
      SmallVector<SystemValueOp> queries = findOps<SystemValueOp>(function);
      llvm::erase_if(queries, [](SystemValueOp op) {
        return op.getKind() != SystemValue::WaveIndex &&
               op.getKind() != SystemValue::WaveCount;
      });
      if (queries.empty())
        continue;
      auto [index, count] = countWaves(function, queries.front().getLoc());
      for (SystemValueOp op : queries) {
        op.replaceAllUsesWith(op.getKind() == SystemValue::WaveIndex ? index
                                                                     : count);
        op.erase();
      }
    }
  }
};

} // namespace
