// Makes each access take its handle or reference straight from its origin.

#include "Choices.h"

#include "mlir/Rewrite/PatternApplicator.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_RESOLVECHOICESPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

/// Whether this operand is a choice that a target must see through. A plain
/// store of a handle is left for hlslres-promote-variables.
static bool mustResolve(OpOperand &operand) {
  if (!Choices::isChoice(operand.get()))
    return false;
  Operation *op = operand.getOwner();
  if (auto store = dyn_cast<StoreOp>(op))
    return store.getIsVolatile() || &operand == &store.getRootMutable();
  return isa<ResourceAccessOpInterface, PathOpInterface>(op);
}

/// A derivative is undefined where neighbouring lanes took another branch.
static bool needsNeighbours(Operation *op) {
  return isConvergent(op) && !hasEffect<MemoryEffects::Write>(op);
}

namespace {

using ChoicesByFunction = DenseMap<Operation *, std::unique_ptr<Choices>>;

class ChoicePattern : public LabelledPattern {
public:
  ChoicePattern(MLIRContext *context, StringRef label,
                std::shared_ptr<ChoicesByFunction> known)
      : LabelledPattern(context, label), known(std::move(known)) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const final {
    for (OpOperand &operand : op->getOpOperands()) {
      if (!mustResolve(operand))
        continue;
      auto function = op->getParentOfType<FunctionOpInterface>();
      if (!function)
        break;
      std::unique_ptr<Choices> &choices = (*known)[function];
      if (!choices)
        choices = std::make_unique<Choices>(function);
      if (succeeded(resolve(operand, choices->getOrigins(operand.get()),
                            *choices, rewriter)))
        return success();
    }
    return rewriter.notifyMatchFailure(op, "no operand is such a choice");
  }

protected:
  virtual LogicalResult resolve(OpOperand &operand, ArrayRef<unsigned> origins,
                                Choices &choices,
                                PatternRewriter &rewriter) const = 0;

  static Operation *copyWith(OpOperand &operand, Value value,
                             PatternRewriter &rewriter) {
    // The same choice may be several operands of a downstream op.
    IRMapping mapping;
    mapping.map(operand.get(), value);
    return rewriter.clone(*operand.getOwner(), mapping);
  }

private:
  std::shared_ptr<ChoicesByFunction> known;
};

struct ChooseArrayIndex : ChoicePattern {
  using ChoicePattern::ChoicePattern;

  LogicalResult resolve(OpOperand &operand, ArrayRef<unsigned> origins,
                        Choices &choices,
                        PatternRewriter &rewriter) const override {
    if (origins.size() != 1)
      return failure();
    Operation *op = operand.getOwner();
    Value handle =
        choices.create(rewriter, op->getLoc(), operand.get(), origins.front());
    rewriter.modifyOpInPlace(op, [&] { operand.set(handle); });
    return success();
  }
};

struct BranchAroundAccess : ChoicePattern {
  using ChoicePattern::ChoicePattern;

  LogicalResult resolve(OpOperand &operand, ArrayRef<unsigned> origins,
                        Choices &choices,
                        PatternRewriter &rewriter) const override {
    Operation *op = operand.getOwner();
    if (origins.size() < 2 || needsNeighbours(op) ||
        !isa<FunctionOpInterface>(op->getParentOp()))
      return failure();
    Location loc = op->getLoc();
    Value choice = operand.get();
    Value selector = choices.getSelector(choice);

    Block *before = op->getBlock();
    Block *after = rewriter.splitBlock(before, op->getIterator());
    for (Type type : op->getResultTypes())
      after->addArgument(type, loc);
    SmallVector<Block *> arms;
    for (unsigned origin : origins) {
      arms.push_back(rewriter.createBlock(after));
      Operation *copy = copyWith(
          operand, choices.create(rewriter, loc, choice, origin), rewriter);
      cf::BranchOp::create(rewriter, loc, after, copy->getResults());
    }
    rewriter.replaceOp(op, after->getArguments());

    rewriter.setInsertionPointToEnd(before);
    Block *last = arms.pop_back_val();
    if (arms.size() == 1) {
      cf::CondBranchOp::create(
          rewriter, loc, isFirst(rewriter, loc, selector, origins.front()),
          arms.front(), last);
      return success();
    }
    SmallVector<int32_t> labels(origins.drop_back());
    cf::SwitchOp::create(rewriter, loc, selector, last, ValueRange(), labels,
                         arms, SmallVector<ValueRange>(arms.size()));
    return success();
  }

  static Value isFirst(OpBuilder &builder, Location loc, Value selector,
                       unsigned origin) {
    // A plain `c ? a : b` branches on its own condition.
    if (auto select = selector.getDefiningOp<arith::SelectOp>();
        select && getConstantIntValue(select.getTrueValue()) == origin &&
        getConstantIntValue(select.getFalseValue()))
      return select.getCondition();
    return arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::eq,
                                 selector, createWord(builder, loc, origin));
  }
};

struct AccessEveryOrigin : ChoicePattern {
  using ChoicePattern::ChoicePattern;

  LogicalResult resolve(OpOperand &operand, ArrayRef<unsigned> origins,
                        Choices &choices,
                        PatternRewriter &rewriter) const override {
    Operation *op = operand.getOwner();
    if (origins.size() < 2 || !needsNeighbours(op))
      return failure();
    Location loc = op->getLoc();
    Value selector = choices.getSelector(operand.get());
    SmallVector<Value> results;
    for (unsigned origin : origins) {
      Value isOrigin =
          arith::CmpIOp::create(rewriter, loc, arith::CmpIPredicate::eq,
                                selector, createWord(rewriter, loc, origin));
      Operation *copy = copyWith(
          operand,
          choices.create(rewriter, loc, operand.get(), origin, isOrigin),
          rewriter);
      if (origin == origins.front()) {
        results = copy->getResults();
        continue;
      }
      for (auto [result, own] : llvm::zip_equal(results, copy->getResults()))
        result = arith::SelectOp::create(rewriter, loc, isOrigin, own, result);
    }
    rewriter.replaceOp(op, results);
    return success();
  }
};

/// Gives the accesses through a plain handle the type of its declaration.
struct RestoreHandleType : LabelledPattern {
  using LabelledPattern::LabelledPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    auto handle = dyn_cast<HandleOpInterface>(op);
    auto declaration = handle ? symbols.lookupNearestSymbolFrom<ResourceOp>(
                                    op, handle.getResourceAttr())
                              : nullptr;
    if (!declaration || declaration.getType() == op->getResult(0).getType() ||
        llvm::none_of(op->getUsers(), llvm::IsaPred<ResourceAccessOpInterface>))
      return rewriter.notifyMatchFailure(op,
                                         "no access lacks its resource's type");
    Value whole = rewriter.clone(*op)->getResult(0);
    whole.setType(declaration.getType());
    rewriter.replaceUsesWithIf(op->getResult(0), whole, [](OpOperand &use) {
      return isa<ResourceAccessOpInterface>(use.getOwner());
    });
    if (op->use_empty())
      rewriter.eraseOp(op);
    return success();
  }

  mutable SymbolTableCollection symbols;
};

void restoreHandleTypes(ModuleOp module) {
  if (llvm::all_of(module.getOps<ResourceOp>(), [](ResourceOp resource) {
        return getPlainHandleType(resource.getType()) == resource.getType();
      }))
    return;
  RestoreHandleType restore(module.getContext(), "restore-handle-type");
  PatternRewriter rewriter(module.getContext());
  forEachOpWith<HandleOpInterface>(module, [&](Operation *handle) {
    rewriter.setInsertionPoint(handle);
    (void)restore.matchAndRewrite(handle, rewriter);
  });
}

struct ResolveChoices : hlslres::impl::ResolveChoicesPassBase<ResolveChoices> {
  void runOnOperation() override {
    std::optional<FrozenRewritePatternSet> patterns;
    PatternRewriter rewriter(&getContext());

    unsigned numAccesses = 0;
    for (FunctionOpInterface function : getDefinitions(getOperation())) {
      unsigned total = 0, count = 0;
      // Each round resolves one operand of an op.
      do {
        SmallVector<Operation *> accesses;
        forEachOpWith<ResourceAccessOpInterface, PathOpInterface>(
            function, [&](Operation *op) {
              if (llvm::any_of(op->getOpOperands(), mustResolve))
                accesses.push_back(op);
            });
        if (accesses.empty())
          break;
        // They remember a function's choices, so no other module may get them.
        if (!patterns) {
          RewritePatternSet made(&getContext());
          populateResolveChoicePatterns(made);
          patterns = std::move(made);
        }
        PatternApplicator applicator(*patterns);
        applicator.applyDefaultCostModel();
        count = 0;
        // From the end, so that splitting blocks moves each op once.
        for (Operation *op : llvm::reverse(accesses))
          count += succeeded(applicator.matchAndRewrite(op, rewriter));
        total += count;
      } while (count != 0);
      numAccesses += total;
      if (total != 0)
        simplify(function);
    }
    restoreHandleTypes(getOperation());
    reportStatistics(getOperation(), getArgument(),
                     {{"accesses-resolved", numAccesses}});
  }
};

} // namespace

void hlslres::populateResolveChoicePatterns(RewritePatternSet &patterns) {
  MLIRContext *context = patterns.getContext();
  auto known = std::make_shared<ChoicesByFunction>();
  patterns.add<ChooseArrayIndex>(context, "choose-array-index", known);
  patterns.add<BranchAroundAccess>(context, "branch-around-access", known);
  patterns.add<AccessEveryOrigin>(context, "access-every-origin", known);
  patterns.add<RestoreHandleType>(context, "restore-handle-type");
}
