// Splits a memref that a select or a branch chooses into the numbers of its
// view, and the number of its root among those that it may have.

#include "Patterns.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

/// Adds the memrefs that `memref` is a view or a choice of.
static LogicalResult addSources(Value memref, SetVector<Value> &sources) {
  if (auto argument = dyn_cast<BlockArgument>(memref)) {
    for (BlockOperand &edge : argument.getOwner()->getUses()) {
      auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
      if (!branch)
        return failure();
      sources.insert(branch.getSuccessorOperands(
          edge.getOperandNumber())[argument.getArgNumber()]);
    }
    return failure(argument.getOwner()->hasNoPredecessors());
  }
  Operation *definition = memref.getDefiningOp();
  if (auto select = dyn_cast<arith::SelectOp>(definition))
    sources.insert_range(select->getOperands().drop_front());
  else if (isa<ViewLikeOpInterface, memref::TransposeOp>(definition))
    sources.insert(definition->getOperand(0));
  else
    return failure();
  return success();
}

/// Empty until all the memrefs that it may come from have become views.
static SmallVector<Value, 2> findRoots(Value memref) {
  // Each access becomes a branch among them.
  constexpr size_t maxRoots = 64;
  SetVector<Value> sources, roots;
  sources.insert(memref);
  for (size_t next = 0; next < sources.size(); ++next) {
    if (std::optional<View> view = View::find(sources[next]))
      roots.insert_range(RootChoice::find(view->root).roots);
    else if (failed(addSources(sources[next], sources)))
      return {};
  }
  if (roots.size() > maxRoots)
    return {};
  return {roots.begin(), roots.end()};
}

/// The root's number, and the numbers of the view.
static SmallVector<Type> getPartTypes(Value memref) {
  return SmallVector<Type>(
      1 + View::countNumbers(cast<MemRefType>(memref.getType())),
      IndexType::get(memref.getContext()));
}

/// `memref` may be no view yet, so a cast stands for its parts until it is.
static ValueRange askForParts(ImplicitLocOpBuilder &builder, Value memref,
                              ValueRange roots) {
  SmallVector<Value> operands{memref};
  llvm::append_range(operands, roots);
  return UnrealizedConversionCastOp::create(builder, getPartTypes(memref),
                                            operands)
      .getResults();
}

static Value joinParts(ImplicitLocOpBuilder &builder, ValueRange parts,
                       ValueRange roots, Type type) {
  Value root = RootChoice{parts[0], roots}.toRoot(builder);
  return View::fromNumbers(root, parts.drop_front()).toMemRef(builder, type);
}

namespace {

struct Choices {
  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             arith::SelectOp op) {
    if (!isa<MemRefType>(op.getType()))
      return failure();
    SmallVector<Value, 2> roots = findRoots(op);
    if (roots.empty())
      return failure();
    ValueRange ifTrue = askForParts(builder, op.getTrueValue(), roots);
    ValueRange ifFalse = askForParts(builder, op.getFalseValue(), roots);
    SmallVector<Value> parts;
    for (auto [first, second] : llvm::zip_equal(ifTrue, ifFalse))
      parts.push_back(
          arith::SelectOp::create(builder, op.getCondition(), first, second));
    return replaceWith(joinParts(builder, parts, roots, op.getType()));
  }

  /// Answers `askForParts`.
  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             UnrealizedConversionCastOp op) {
    if (op.getNumOperands() < 2)
      return failure();
    std::optional<View> view = View::find(op.getOperand(0));
    if (!view ||
        !llvm::equal(op.getResultTypes(), getPartTypes(op.getOperand(0))))
      return failure();
    ValueRange all = op.getInputs().drop_front();
    auto getNumber = [&](Value root) {
      return createIndex(builder, llvm::find(all, root) - all.begin());
    };
    RootChoice own = RootChoice::find(view->root);
    Value number = getNumber(own.roots.front());
    for (size_t index : llvm::seq<size_t>(1, own.roots.size())) {
      Value isChosen = isNumber(builder, own.number, index);
      number = arith::SelectOp::create(builder, isChosen,
                                       getNumber(own.roots[index]), number);
    }
    SmallVector<Value> parts{number};
    view->appendNumbers(parts);
    return parts;
  }
};

struct SplitArguments : OpInterfaceRewritePattern<BranchOpInterface> {
  explicit SplitArguments(MLIRContext *context)
      : OpInterfaceRewritePattern(context) {
    setDebugName("gpu-choice/branch");
    addDebugLabels("gpu-choice");
  }

  static LogicalResult split(BlockArgument old, PatternRewriter &rewriter) {
    if (!isa<MemRefType>(old.getType()))
      return failure();
    Block *block = old.getOwner();
    SmallVector<Value, 2> roots = findRoots(old);
    // An allocation is one variable, so it cannot outlive a turn of its loop.
    DominanceInfo dominance;
    if (roots.empty() || !llvm::all_of(roots, [&](Value root) {
          return dominance.properlyDominates(root.getParentBlock(), block);
        }))
      return failure();

    ImplicitLocOpBuilder builder(old.getLoc(), rewriter);
    SmallVector<Value> parts;
    for (Type type : getPartTypes(old))
      parts.push_back(block->addArgument(type, old.getLoc()));
    builder.setInsertionPointToStart(block);
    rewriter.replaceAllUsesWith(
        old, joinParts(builder, parts, roots, old.getType()));
    unsigned index = old.getArgNumber();
    for (BlockOperand &edge : block->getUses()) {
      auto branch = cast<BranchOpInterface>(edge.getOwner());
      builder.setInsertionPoint(branch);
      SuccessorOperands passed =
          branch.getSuccessorOperands(edge.getOperandNumber());
      ValueRange values = askForParts(builder, passed[index], roots);
      rewriter.modifyOpInPlace(branch, [&] {
        passed.append(values);
        passed.erase(index);
      });
    }
    block->eraseArgument(index);
    return success();
  }

  LogicalResult matchAndRewrite(BranchOpInterface branch,
                                PatternRewriter &rewriter) const override {
    for (Block *next : branch->getSuccessors())
      for (BlockArgument argument : next->getArguments())
        if (succeeded(split(argument, rewriter)))
          return success();
    return rewriter.notifyMatchFailure(branch, "it passes no known memref");
  }
};

} // namespace

void from_gpu::populateChoicePatterns(RewritePatternSet &patterns) {
  MLIRContext *context = patterns.getContext();
  addFamily<Choices, arith::SelectOp, UnrealizedConversionCastOp>(patterns,
                                                                  "gpu-choice");
  patterns.add<SplitArguments>(context);
}
