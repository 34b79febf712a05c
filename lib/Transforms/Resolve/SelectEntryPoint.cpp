// Keeps one entry point and the functions that it can reach.

#include "Transforms/PassDetail.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_SELECTENTRYPOINTPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

unsigned hlslres::eraseUnreachableFunctions(ModuleOp module, bool keepPublic) {
  llvm::MapVector<StringAttr, Operation *> unreached;
  SmallVector<Operation *> pending;
  for (Operation &op : module.getOps()) {
    auto symbol = dyn_cast<SymbolOpInterface>(op);
    if (isa<FunctionOpInterface, StageVariableOp>(op) &&
        !(keepPublic && symbol.isPublic()))
      unreached[symbol.getNameAttr()] = &op;
    else
      pending.push_back(&op);
  }

  // The entry point often names everything, so that no function need be read.
  for (size_t left = unreached.size(), next = 0;
       left != 0 && next < pending.size();) {
    pending[next++]->walk([&](Operation *op) {
      forEachSymbol(op, [&](StringAttr symbol) {
        auto *entry = unreached.find(symbol);
        if (entry == unreached.end() || !entry->second)
          return;
        pending.push_back(std::exchange(entry->second, nullptr));
        --left;
      });
    });
  }
  unsigned numErased = 0;
  for (Operation *op : llvm::make_second_range(unreached)) {
    if (!op)
      continue;
    numErased += isa<FunctionOpInterface>(op);
    op->erase();
  }
  return numErased;
}

namespace {

struct SelectEntryPoint
    : hlslres::impl::SelectEntryPointPassBase<SelectEntryPoint> {
  using Base::Base;

  LogicalResult select(ModuleOp module) {
    auto entries = llvm::to_vector(module.getOps<EntryPointOp>());
    if (entries.empty() && name.empty() && stage.empty())
      return success();

    StringRef wanted = name;
    if (wanted.empty())
      wanted = entries.size() == 1 ? entries.front().getFunction() : "main";
    auto *found = llvm::find_if(entries, [&](EntryPointOp entry) {
      return entry.getFunction() == wanted;
    });
    if (found == entries.end()) {
      InFlightDiagnostic error = emitError(module.getLoc());
      error << "no entry point is named '" << wanted << "'";
      for (EntryPointOp entry : entries)
        error.attachNote(entry.getLoc())
            << "'" << entry.getFunction() << "' is one";
      return error;
    }
    StringRef actual = stringifyEnum(found->getStage());
    if (!stage.empty() && stage != actual)
      return emitError(found->getLoc())
             << "the entry point '" << wanted << "' is a " << actual
             << " shader, not a " << stage << " shader";
    for (EntryPointOp entry : entries)
      if (entry != *found)
        entry.erase();
    return success();
  }

  void runOnOperation() override {
    bool isLibrary =
        ProfileAttr::lookup(getOperation()).has(ProfileFlags::Library);
    if (!isLibrary && failed(select(getOperation())))
      return signalPassFailure();
    isLibrary |= getOperation().getOps<EntryPointOp>().empty();
    unsigned numErased = eraseUnreachableFunctions(getOperation(), isLibrary);
    reportStatistics(getOperation(), getArgument(),
                     {{"functions-erased", numErased}});
  }
};

} // namespace
