#include "Simplify.h"

#include "ControlFlowGraph.h"
#include "HLSLRes/Conversion/HLSLResToSPIRV/HLSLResToSPIRV.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "mlir/IR/Dominance.h"
#include "llvm/ADT/DepthFirstIterator.h"

namespace mlir::hlslres::spirv_lowering {

static bool isPlainLoad(Operation *op) {
  auto load = dyn_cast<spirv::LoadOp>(op);
  return load && !load.getMemoryAccess();
}

/// Whether the result depends on nothing but the operands.
static bool isRepeatable(Operation *op) {
  using spirv::StorageClass;
  if (op->getNumResults() != 1 || op->getNumRegions())
    return false;
  if (isPlainLoad(op)) {
    auto storage =
        cast<spirv::PointerType>(op->getOperand(0).getType()).getStorageClass();
    // The bool HelperInvocation changes at a discard.
    if (storage == StorageClass::Input)
      return !isBool(op->getResult(0).getType());
    return storage == StorageClass::UniformConstant ||
           storage == StorageClass::Uniform ||
           storage == StorageClass::PushConstant;
  }
  // The stock dialect calls some operations across lanes pure.
  return isa<spirv_ext::SampledImageOp>(op) ||
         (isMemoryEffectFree(op) &&
          !op->getName().getStringRef().contains("Group"));
}

static bool isDead(Operation *op) {
  return op->use_empty() && op->getNumResults() && !op->getNumRegions() &&
         (isPlainLoad(op) ||
          isa<spirv::VariableOp, spirv_ext::SampledImageOp>(op) ||
          isMemoryEffectFree(op));
}

namespace {
struct SameComputation : llvm::DenseMapInfo<Operation *> {
  static unsigned getHashValue(const Operation *key) {
    auto *op = const_cast<Operation *>(key);
    llvm::hash_code hash = llvm::hash_combine(
        op->getName(), op->getResult(0).getType(), op->hashProperties());
    for (Value operand : op->getOperands())
      hash = llvm::hash_combine(hash, operand);
    return hash;
  }
  static bool isEqual(const Operation *first, const Operation *second) {
    auto *a = const_cast<Operation *>(first),
         *b = const_cast<Operation *>(second);
    if (a == b || b == getEmptyKey() || b == getTombstoneKey() ||
        a == getEmptyKey() || a == getTombstoneKey())
      return a == b;
    return a->getName() == b->getName() &&
           a->getResult(0).getType() == b->getResult(0).getType() &&
           llvm::equal(a->getOperands(), b->getOperands()) &&
           a->getRawDictionaryAttrs() == b->getRawDictionaryAttrs() &&
           a->getName().compareOpProperties(a->getPropertiesStorage(),
                                            b->getPropertiesStorage());
  }
};

class Simplifier : OpBuilder::Listener {
public:
  explicit Simplifier(Region &region)
      : region(region), builder(region.getContext(), this) {
    for (const Combiner &combiner : getCombiners())
      combiners[combiner.root].push_back(combiner.combine);
  }

  void run();

private:
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    built.push_back(op);
  }
  bool combine(Operation *op);
  void number(Operation *op);
  void visit(Block &block);

  Region &region;
  OpBuilder builder;
  DominanceInfo dominance;
  DenseMap<TypeID, SmallVector<decltype(Combiner::combine), 2>> combiners;
  /// In a preorder walk of the dominator tree, only the latest of equal
  /// operations can dominate what follows.
  DenseSet<Operation *, SameComputation> latest;
  SmallVector<Operation *> built;
  /// A sampled image may be used only in its own SPIR-V block.
  SmallVector<Operation *> sampledImages;
};
} // namespace

bool Simplifier::combine(Operation *op) {
  auto found = combiners.find(op->getName().getTypeID());
  if (found == combiners.end())
    return false;
  builder.setInsertionPoint(op);
  Emitter e(builder, op->getLoc());
  for (auto *combiner : found->second) {
    if (Value better = combiner(e, op)) {
      op->getResult(0).replaceAllUsesWith(better);
      op->erase();
      for (Operation *added : std::exchange(built, {}))
        number(added);
      return true;
    }
  }
  return false;
}

void Simplifier::number(Operation *op) {
  if (!isRepeatable(op))
    return;
  auto [found, isNew] = latest.insert(op);
  if (!isNew && dominance.dominates((*found)->getBlock(), op->getBlock())) {
    op->replaceAllUsesWith(*found);
    op->erase();
    return;
  }
  *found = op;
  if (isa<spirv_ext::SampledImageOp>(op))
    sampledImages.push_back(op);
  else if (isGlobalValue(op) && !op->getBlock()->isEntryBlock())
    op->moveBefore(region.front().getTerminator());
}

void Simplifier::visit(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (op.getNumRegions() || &op == &block.back())
      for (Operation *image : std::exchange(sampledImages, {}))
        latest.erase(image);
    else if (!combine(&op))
      number(&op);
  }
}

void Simplifier::run() {
  SmallVector<Block *> blocks{&region.front()};
  if (!region.hasOneBlock())
    blocks = llvm::map_to_vector(
        llvm::to_vector(llvm::depth_first(dominance.getRootNode(&region))),
        [](DominanceInfoNode *node) { return node->getBlock(); });
  for (Block *block : blocks)
    visit(*block);
  for (Block *block : llvm::reverse(blocks))
    for (Operation &op : llvm::make_early_inc_range(llvm::reverse(*block)))
      if (isDead(&op))
        op.erase();
}

void simplify(Region &region) {
  if (!region.empty())
    Simplifier(region).run();
}

namespace {
class CombinerPattern final : public RewritePattern {
public:
  CombinerPattern(const Combiner &combiner, MLIRContext *context)
      : RewritePattern(RegisteredOperationName::lookup(combiner.root, context)
                           ->getStringRef(),
                       /*benefit=*/1, context),
        combine(combiner.combine) {
    setDebugName(combiner.label);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Emitter e(rewriter, op->getLoc());
    Value better = combine(e, op);
    if (!better)
      return rewriter.notifyMatchFailure(op, "nothing shorter is known");
    rewriter.replaceOp(op, better);
    return success();
  }

private:
  decltype(Combiner::combine) combine;
};
} // namespace

} // namespace mlir::hlslres::spirv_lowering

void mlir::hlslres::populateSPIRVSimplificationPatterns(
    RewritePatternSet &patterns) {
  using namespace spirv_lowering;
  for (const Combiner &combiner : getCombiners())
    patterns.add<CombinerPattern>(combiner, patterns.getContext());
}
