// Leaves only accesses to scalars, vectors and handles in whole variables.

#include "MemoryPlace.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_EXPANDAGGREGATESPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

namespace {

struct FoldPart : LabelledPattern {
  using LabelledPattern::LabelledPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (!isa<LoadOp, StoreOp, AtomicOp>(op) ||
        !cast<PathOpInterface>(op).getRoot().getDefiningOp<PartOp>())
      return rewriter.notifyMatchFailure(op, "it accesses no part");
    auto access = cast<PathOpInterface>(op);
    MemoryPlace place(access);
    rewriter.modifyOpInPlace(op, [&] {
      op->replaceUsesOfWith(access.getRoot(), place.root);
      access.setPath(place.path);
    });
    return success();
  }
};

/// A local that is only ever a copy of constants need not exist. A load before
/// the copy is undefined, so it may see them too.
struct ForwardCopy : LabelledPattern {
  using LabelledPattern::LabelledPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    std::optional<Transfer> copy = getTransfer(op);
    if (!copy || !copy->target.path.empty() ||
        !copy->target.root.getDefiningOp<VariableOp>())
      return rewriter.notifyMatchFailure(op, "it fills no whole variable");
    auto handle = copy->source.root.getDefiningOp<HandleOpInterface>();
    if (!handle || handle.getIndex() ||
        !isa<ConstantBufferType>(copy->source.root.getType()) ||
        llvm::any_of(copy->source.path, llvm::IsaPred<Value>))
      return rewriter.notifyMatchFailure(op, "the source may change");
    SmallVector<LoadOp> loads;
    for (Operation *user : copy->target.root.getUsers()) {
      auto load = dyn_cast<LoadOp>(user);
      if (load && !load.getIsVolatile())
        loads.push_back(load);
      else if (user != op && !(isa<PartOp>(user) && user->use_empty()))
        return rewriter.notifyMatchFailure(op, "the copy is not only read");
    }
    for (LoadOp load : loads) {
      rewriter.setInsertionPoint(load);
      MemoryPlace place = copy->source + load.getPath();
      place.root = rewriter.clone(*handle)->getResult(0);
      rewriter.replaceOp(load,
                         place.load(rewriter, load.getLoc(), load.getType()));
    }
    rewriter.eraseOp(op);
    return success();
  }
};

/// Source and target have one type, so they are the same or lie apart.
struct SplitCopy : LabelledPattern {
  using LabelledPattern::LabelledPattern;

  /// A larger array is copied by a loop.
  static constexpr uint64_t maxUnrolledLeaves = 64;
  /// Structs can double their members at each level.
  static constexpr uint64_t maxAccesses = 65536;

  struct CopySplitter {
    /// The accesses that a copy of `type` takes, with arrays unrolled or not.
    uint64_t count(Type type) {
      if (auto known = counts.find(type); known != counts.end())
        return known->second;
      uint64_t total = 0;
      if (auto record = dyn_cast<StructType>(type))
        for (const Member &member : record.getMembers())
          total = llvm::SaturatingAdd(total, count(member.type));
      else if (isa<ArrayType, MatrixType>(type))
        total = (needsLoop(type) ? 1 : getNumParts(type)) *
                count(getPartType(type));
      else
        total = 1;
      return counts[type] = total;
    }
    bool needsLoop(Type type) {
      return isa<ArrayType>(type) &&
             llvm::SaturatingMultiply<uint64_t>(
                 std::max<uint64_t>(count(getPartType(type)), 1),
                 getNumParts(type)) > maxUnrolledLeaves &&
             !containsHandle(type);
    }

    void split(const Transfer &copy) {
      if (!isa<StructType, ArrayType, MatrixType>(copy.type))
        return copy.target.store(rewriter, loc,
                                 copy.source.load(rewriter, loc, copy.type));
      auto splitPart = [&](OpFoldResult step, uint32_t index) {
        split({copy.source + step, copy.target + step,
               getPartType(copy.type, index)});
      };
      if (!needsLoop(copy.type)) {
        for (uint32_t index : llvm::seq(getNumParts(copy.type)))
          splitPart(rewriter.getI64IntegerAttr(index), index);
        return;
      }
      Block *before = rewriter.getInsertionBlock();
      Block *after = rewriter.splitBlock(before, rewriter.getInsertionPoint());
      Block *header = rewriter.createBlock(after, rewriter.getI32Type(), loc);
      Value index = header->getArgument(0);
      rewriter.setInsertionPointToEnd(before);
      cf::BranchOp::create(rewriter, loc, header, createWord(rewriter, loc, 0));
      rewriter.setInsertionPointToEnd(header);
      splitPart(index, 0);
      Value next = arith::AddIOp::create(rewriter, loc, index,
                                         createWord(rewriter, loc, 1));
      Value goesOn = arith::CmpIOp::create(
          rewriter, loc, arith::CmpIPredicate::ult, next,
          createWord(rewriter, loc, getNumParts(copy.type)));
      cf::CondBranchOp::create(rewriter, loc, goesOn, header, next, after,
                               ValueRange());
      rewriter.setInsertionPointToStart(after);
    }

    PatternRewriter &rewriter;
    Location loc;
    DenseMap<Type, uint64_t> counts;
  };

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    std::optional<Transfer> copy = getTransfer(op);
    if (!copy || !isa<FunctionOpInterface>(op->getParentOp()))
      return rewriter.notifyMatchFailure(op, "it is no copy in a function");
    CopySplitter splitter{rewriter, op->getLoc(), DenseMap<Type, uint64_t>()};
    if (splitter.count(copy->type) > maxAccesses)
      return rewriter.notifyMatchFailure(op, "the type has too many members");
    splitter.split(*copy);
    rewriter.eraseOp(op);
    return success();
  }
};

struct ExpandAggregates
    : hlslres::impl::ExpandAggregatesPassBase<ExpandAggregates> {
  void runOnOperation() override {
    SmallVector<Operation *> copies, parts;
    forEachOp(getOperation(), [&](Operation *op) {
      if (isa<CopyOp, BufferLoadIntoOp, BufferStoreFromOp>(op))
        copies.push_back(op);
      else if (isa<PartOp>(op))
        parts.push_back(op);
    });
    MLIRContext *context = &getContext();
    PatternRewriter rewriter(context);
    auto apply = [&](const RewritePattern &pattern, Operation *op) {
      rewriter.setInsertionPoint(op);
      return succeeded(pattern.matchAndRewrite(op, rewriter));
    };
    FoldPart fold(context, "fold-part");
    for (Operation *part : parts)
      for (Operation *user : llvm::to_vector(part->getUsers()))
        apply(fold, user);
    if (!copies.empty())
      forwardIndexedCopies(getOperation());
    // The last first, so that splitting a block moves few operations.
    ForwardCopy forward(context, "forward-copy");
    SplitCopy split(context, "split-copy");
    for (Operation *copy : llvm::reverse(copies)) {
      if (apply(forward, copy) || apply(split, copy))
        continue;
      emitError(copy->getLoc())
          << "this copy is inside a region, or moves more than "
          << SplitCopy::maxAccesses << " members";
      return signalPassFailure();
    }
    if (!parts.empty())
      for (FunctionOpInterface function : getDefinitions(getOperation()))
        eraseDeadCode(eraseUnreachableBlocks(function.getFunctionBody()));
  }
};

} // namespace

void hlslres::populateExpandAggregatePatterns(RewritePatternSet &patterns) {
  MLIRContext *context = patterns.getContext();
  patterns.add<FoldPart>(context, "fold-part");
  patterns.add<ForwardCopy>(context, "forward-copy", /*benefit=*/2);
  patterns.add<SplitCopy>(context, "split-copy");
}
