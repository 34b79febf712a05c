// What the passes of this library share.

#include "PassDetail.h"

#include "Utils/Simplify/SweepRules.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::hlslres;

SmallVector<FunctionOpInterface> hlslres::getDefinitions(ModuleOp module) {
  SmallVector<FunctionOpInterface> functions;
  for (auto function : module.getOps<FunctionOpInterface>())
    if (!function.isExternal())
      functions.push_back(function);
  return functions;
}

SmallVector<FunctionOpInterface> hlslres::getEntryFunctions(ModuleOp module) {
  llvm::SmallDenseSet<StringAttr> names;
  for (auto entry : module.getOps<EntryPointOp>())
    names.insert_range(entry.getFunctionNames());
  return llvm::filter_to_vector(getDefinitions(module),
                                [&](FunctionOpInterface function) {
                                  return names.contains(function.getNameAttr());
                                });
}

unsigned hlslres::rewriteInOrder(FunctionOpInterface function,
                                 SweepRules &rules) {
  PatternRewriter rewriter(function.getContext());
  unsigned count = rules.get(function).rewrite(function, rewriter);
  for (Block *block : getBlocksInOrder(function.getFunctionBody()))
    for (Operation &outer : llvm::make_early_inc_range(*block))
      forEachOp(&outer, [&](Operation *op) {
        count += rules.get(op).rewrite(op, rewriter);
      });
  return count;
}

LogicalResult hlslres::expandWhere(ModuleOp module,
                                   function_ref<bool(Operation *)> isWanted,
                                   void (*populate)(RewritePatternSet &)) {
  SmallVector<Operation *> wanted;
  forEachOp(module, [&](Operation *op) {
    if (isWanted(op))
      wanted.push_back(op);
  });
  if (wanted.empty())
    return success();
  // The driver takes the last one first.
  std::reverse(wanted.begin(), wanted.end());
  if (failed(applyOpPatternsGreedily(
          wanted, getCachedPatterns(module.getContext(), populate),
          GreedyRewriteConfig()
              .setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
              .enableFolding(false))))
    return module.emitError("the expansion does not come to an end");
  return success();
}

LogicalResult hlslres::replaceBlockArguments(
    Operation *owner, RewriterBase &rewriter,
    function_ref<SmallVector<Type>(Type)> getTypes,
    function_ref<SmallVector<Value>(Value)> split,
    function_ref<Value(BlockArgument, ValueRange)> join) {
  if (owner->getNumRegions() != 1 || owner->getRegion(0).empty())
    return rewriter.notifyMatchFailure(owner, "no body");
  bool changed = false;
  for (Block &block : llvm::drop_begin(owner->getRegion(0))) {
    if (!llvm::all_of(block.getUsers(), llvm::IsaPred<BranchOpInterface>))
      continue;
    for (unsigned index : llvm::reverse(llvm::seq(block.getNumArguments()))) {
      BlockArgument old = block.getArgument(index);
      SmallVector<Value> parts;
      for (Type type : getTypes(old.getType()))
        parts.push_back(block.addArgument(type, old.getLoc()));
      if (parts.empty())
        continue;
      rewriter.setInsertionPointToStart(&block);
      rewriter.replaceAllUsesWith(old, join(old, parts));
      for (BlockOperand &edge : block.getUses()) {
        auto branch = cast<BranchOpInterface>(edge.getOwner());
        rewriter.setInsertionPoint(branch);
        SuccessorOperands passed =
            branch.getSuccessorOperands(edge.getOperandNumber());
        SmallVector<Value> values = split(passed[index]);
        rewriter.modifyOpInPlace(branch, [&] {
          passed.append(values);
          passed.erase(index);
        });
      }
      block.eraseArgument(index);
      changed = true;
    }
  }
  return success(changed);
}
