// Inlines every call into the entry points.

#include "Inline.h"

#include "Transforms/PassDetail.h"

#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_INLINEPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

static FunctionOpInterface getCallee(CallOpInterface call,
                                     SymbolTableCollection &symbols) {
  return dyn_cast_or_null<FunctionOpInterface>(
      call.resolveCallableInTable(&symbols));
}

/// Returns how many operations `root` has with all its calls inlined.
static FailureOr<uint64_t> measure(FunctionOpInterface root,
                                   SymbolTableCollection &symbols) {
  struct Frame {
    FunctionOpInterface function;
    /// The last one is being followed.
    SmallVector<CallOpInterface> calls;
    uint64_t size = 0;
  };
  SmallVector<Frame> stack;
  // Without a value while the function is on the stack.
  DenseMap<Operation *, std::optional<uint64_t>> sizes;
  auto enter = [&](FunctionOpInterface function) {
    sizes[function] = std::nullopt;
    Frame &frame = stack.emplace_back();
    frame.function = function;
    function.walk([&](Operation *op) {
      ++frame.size;
      if (auto call = dyn_cast<CallOpInterface>(op))
        frame.calls.push_back(call);
    });
  };

  enter(root);
  while (!stack.empty()) {
    Frame &frame = stack.back();
    if (frame.calls.empty()) {
      sizes[frame.function] = frame.size;
      stack.pop_back();
      continue;
    }
    CallOpInterface call = frame.calls.back();
    FunctionOpInterface callee = getCallee(call, symbols);
    if (!callee)
      return emitError(call.getLoc(), "indirect calls are not supported");
    if (callee.isExternal()) {
      // Another library may have it.
      if (!ProfileAttr::lookup(root).has(ProfileFlags::Library))
        return emitError(call.getLoc(), "the function '")
               << callee.getName() << "' has no body";
      frame.calls.pop_back();
      continue;
    }
    if (!callee.getFunctionBody().hasOneBlock() &&
        call->getParentOp() != frame.function)
      return call->emitOpError("is inside a structured region; run "
                               "hlslres-lower-to-cfg first");
    auto known = sizes.find(callee);
    if (known == sizes.end()) {
      enter(callee);
    } else if (known->second) {
      frame.size = llvm::SaturatingAdd(frame.size, *known->second);
      frame.calls.pop_back();
    } else {
      InFlightDiagnostic error = emitError(call.getLoc());
      error << "recursion is not allowed: ";
      for (Frame &caller :
           llvm::make_range(llvm::find_if(stack,
                                          [&](Frame &other) {
                                            return other.function == callee;
                                          }),
                            stack.end()))
        error << "'" << caller.function.getName() << "' calls ";
      return error << "'" << callee.getName() << "'";
    }
  }
  return *sizes[root];
}

/// Puts a copy of `body` in the call's place, and adds the copy's calls to
/// `calls`. Unlike MLIR's inliner it moves no operation twice, if calls are
/// taken from last to first.
static void inlineBody(CallOpInterface call, Region &body,
                       SmallVectorImpl<CallOpInterface> &calls) {
  auto collect = [&](CallOpInterface nested) { calls.push_back(nested); };
  IRMapping mapping;
  mapping.map(body.getArguments(), call.getArgOperands());
  OpBuilder builder(call);
  if (Operation *exit = body.front().getTerminator();
      body.hasOneBlock() && exit->hasTrait<OpTrait::ReturnLike>()) {
    for (Operation &op : body.front().without_terminator())
      builder.clone(op, mapping)->walk(collect);
    for (auto [result, value] :
         llvm::zip_equal(call->getResults(), exit->getOperands()))
      result.replaceAllUsesWith(mapping.lookup(value));
    return call.erase();
  }

  Block *before = call->getBlock();
  Block *after = before->splitBlock(call);
  for (Value result : call->getResults())
    result.replaceAllUsesWith(
        after->addArgument(result.getType(), result.getLoc()));
  body.cloneInto(before->getParent(), after->getIterator(), mapping);
  builder.setInsertionPointToEnd(before);
  cf::BranchOp::create(builder, call.getLoc(), before->getNextNode());
  for (Block *block = before->getNextNode(); block != after;
       block = block->getNextNode()) {
    block->walk(collect);
    Operation *exit = block->getTerminator();
    if (!exit->hasTrait<OpTrait::ReturnLike>())
      continue;
    builder.setInsertionPoint(exit);
    cf::BranchOp::create(builder, exit->getLoc(), after, exit->getOperands());
    exit->erase();
  }
  call.erase();
}

FailureOr<uint64_t> hlslres::inlineCalls(FunctionOpInterface root,
                                         SymbolTableCollection &symbols,
                                         uint64_t maxOperations) {
  SmallVector<CallOpInterface> calls;
  forEachOpWith<CallOpInterface>(root, [&](Operation *call) {
    calls.push_back(cast<CallOpInterface>(call));
  });
  uint64_t count = 0;
  if (calls.empty())
    return count;
  FailureOr<uint64_t> size = measure(root, symbols);
  if (failed(size))
    return failure();
  if (*size > maxOperations)
    return emitError(root.getLoc())
           << "'" << root.getName() << "' would have more than "
           << maxOperations << " operations after inlining";
  while (!calls.empty()) {
    CallOpInterface call = calls.pop_back_val();
    if (FunctionOpInterface callee = getCallee(call, symbols);
        !callee.isExternal()) {
      inlineBody(call, callee.getFunctionBody(), calls);
      ++count;
    }
  }
  return count;
}

namespace {

struct InlineCalls : LabelledPattern {
  using LabelledPattern::LabelledPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    auto function = dyn_cast<FunctionOpInterface>(op);
    if (!function || !op->walk([](CallOpInterface) {
                          return WalkResult::interrupt();
                        }).wasInterrupted())
      return rewriter.notifyMatchFailure(op, "it is no function with calls");
    SymbolTableCollection symbols;
    FailureOr<uint64_t> count;
    rewriter.modifyOpInPlace(op, [&] {
      count = inlineCalls(function, symbols, InlinePassOptions().maxOperations);
    });
    return success(count.value_or(0) != 0);
  }
};

struct Inline : hlslres::impl::InlinePassBase<Inline> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    SymbolTableCollection symbols;
    SmallVector<FunctionOpInterface> entries = getEntryFunctions(module);
    uint64_t numInlined = 0;
    for (FunctionOpInterface entry : entries) {
      FailureOr<uint64_t> count = inlineCalls(entry, symbols, maxOperations);
      if (failed(count))
        return signalPassFailure();
      numInlined += *count;
    }
    if (!entries.empty())
      eraseUnreachableFunctions(module, /*keepPublic=*/true);
    reportStatistics(getOperation(), getArgument(),
                     {{"calls-inlined", numInlined}});
  }
};

} // namespace

void hlslres::populateInlinePatterns(RewritePatternSet &patterns) {
  patterns.add<InlineCalls>(patterns.getContext(), "inline-calls");
}
