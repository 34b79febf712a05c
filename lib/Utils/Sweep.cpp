// Numbers values, folds and applies patterns in one walk.

#include "Sweep.h"

#include "ControlFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::hlslres;

/// How often one operation may lead to another rewrite. It keeps time linear.
static constexpr unsigned maxRewriteDepth = 8;

static bool commutes(Operation *op) {
  return op->getNumOperands() == 2 && op->hasTrait<OpTrait::IsCommutative>();
}

unsigned Sweep::SameComputation::getHashValue(const Operation *key) {
  auto *op = const_cast<Operation *>(key);
  llvm::hash_code hash = llvm::hash_combine(
      op->getName(), op->getResult(0).getType(), op->hashProperties());
  if (op->getNumOperands() == 2)
    return llvm::hash_combine(hash, size_t(hash_value(op->getOperand(0))) +
                                        size_t(hash_value(op->getOperand(1))));
  for (Value operand : op->getOperands())
    hash = llvm::hash_combine(hash, operand);
  return hash;
}

bool Sweep::SameComputation::isEqual(const Operation *first,
                                     const Operation *second) {
  auto *a = const_cast<Operation *>(first),
       *b = const_cast<Operation *>(second);
  if (a == b || b == getEmptyKey() || b == getTombstoneKey() ||
      a == getEmptyKey() || a == getTombstoneKey())
    return a == b;
  if (a->getName() != b->getName() ||
      !(llvm::equal(a->getOperands(), b->getOperands()) ||
        (commutes(a) &&
         llvm::equal(a->getOperands(), llvm::reverse(b->getOperands())))) ||
      !llvm::equal(a->getResultTypes(), b->getResultTypes()) ||
      a->getRawDictionaryAttrs() != b->getRawDictionaryAttrs())
    return false;
  // The properties of a convergent operation equal no other's.
  return a->getName().compareOpProperties(a->getPropertiesStorage(),
                                          b->getPropertiesStorage()) ||
         a->getPropertiesAsAttribute() == b->getPropertiesAsAttribute();
}

Sweep::Sweep(Region &body, const FrozenRewritePatternSet &patterns)
    : body(body), applicator(patterns), rewriter(body.getContext()),
      folder(body.getContext(), this) {
  applicator.applyDefaultCostModel();
  rewriter.setListener(this);
}

void Sweep::notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) {
  made.push_back(op);
}

void Sweep::notifyOperationErased(Operation *op) {
  llvm::replace(made, op, static_cast<Operation *>(nullptr));
  orphans.remove(op);
  if (op->hasTrait<OpTrait::ConstantLike>())
    folder.notifyRemoval(op);
  for (Value operand : op->getOperands())
    if (Operation *definition = operand.getDefiningOp();
        definition && definition->getNumOperands() != 0)
      orphans.insert(definition);
}

void Sweep::eraseOrphans() {
  while (!orphans.empty()) {
    Operation *op = orphans.pop_back_val();
    if (op->getNumRegions() != 0 || !isOpTriviallyDead(op))
      continue;
    if (auto known = latest.find(op);
        known != latest.end() && known->first == op)
      latest.erase(known);
    rewriter.eraseOp(op);
  }
}

Value Sweep::getConstant(TypedAttr value) {
  Value constant = folder.getOrCreateConstant(
      &body.front(), body.getContext()->getLoadedDialect<arith::ArithDialect>(),
      value, value.getType());
  made.clear();
  return constant;
}

bool Sweep::reuse(Operation *op, Reach reach) {
  auto known = reach == Reach::Nowhere ? latest.end() : latest.find(op);
  if (known == latest.end() ||
      (reach <= Reach::Path && known->second != stretch))
    return false;
  if (Block *block = known->first->getBlock();
      block != op->getBlock() &&
      (reach == Reach::Stretch || !dominance.dominates(block, op->getBlock())))
    return false;
  op->replaceAllUsesWith(known->first);
  orphans.remove(op);
  op->erase();
  return true;
}

void Sweep::remember(Operation *op, Reach reach) {
  if (reach == Reach::Nowhere) {
    if (endsStretch(op))
      stretch = ++numStretches;
    return;
  }
  auto &entry = *latest.try_emplace(op).first;
  entry.first = op;
  entry.second = stretch;
  if (reach == Reach::Function && op->getParentRegion() == &body &&
      !op->getBlock()->isEntryBlock())
    op->moveBefore(&body.front().back());
}

void Sweep::visit(Operation *op, unsigned depth) {
  if (!op->hasTrait<OpTrait::IsIsolatedFromAbove>())
    for (Region &region : op->getRegions())
      visit(region);
  bool folds = mayFold(op);
  if (Attribute constant; folds && op->hasTrait<OpTrait::ConstantLike>() &&
                          matchPattern(op, m_Constant(&constant))) {
    folder.insertKnownConstant(op, constant);
    return;
  }
  Reach reach = op->getNumResults() && !op->getNumRegions() ? getReach(op)
                                                            : Reach::Nowhere;
  if (reuse(op, reach))
    return;

  // The operation stands first among what its rewrite makes, until it is
  // erased.
  size_t first = made.size();
  made.push_back(op);
  bool isChanged = depth < maxRewriteDepth &&
                   ((folds && succeeded(folder.tryToFold(op))) ||
                    succeeded(applicator.matchAndRewrite(op, rewriter)));
  for (size_t next = first + 1, end = made.size(); next < end; ++next)
    if (Operation *added = std::exchange(made[next], nullptr))
      visit(added, depth + 1);
  bool isLeft = made[first];
  made.truncate(first);
  if (!isChanged)
    remember(op, reach);
  else if (isLeft)
    visit(op, depth + 1);
}

void Sweep::visit(Region &region) {
  walkDominators(region, dominance, [&](Block *block) {
    if (!enter(block))
      return;
    auto before = lastStretches.find(block->getSinglePredecessor());
    stretch = before == lastStretches.end() ? ++numStretches : before->second;
    for (Operation &op : llvm::make_early_inc_range(*block)) {
      prepare(&op);
      visit(&op, 0);
      eraseOrphans();
    }
    lastStretches[block] = stretch;
    leave(block);
  });
}
