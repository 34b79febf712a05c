// Lowers statements to blocks and branches.

#include "Frontend/Lower/Lowering.h"

namespace mlir::hlslres::frontend {

bool Lowering::isReachable() {
  Block *block = b.getInsertionBlock();
  return !hasFailed && (block->isEntryBlock() || !block->hasNoPredecessors());
}

void Lowering::enterBlock(Block *block) {
  function.getBody().push_back(block);
  b.setInsertionPointToEnd(block);
}

Operation *Lowering::jump(Block *target, ValueRange arguments) {
  return isReachable() ? cf::BranchOp::create(b, target, arguments) : nullptr;
}

Operation *Lowering::branch(Value condition, Block *ifTrue, Block *ifFalse) {
  if (APInt known; matchPattern(condition, m_ConstantInt(&known))) {
    jump(known.isZero() ? ifFalse : ifTrue);
    return nullptr;
  }
  return isReachable() ? cf::CondBranchOp::create(b, condition, ifTrue, ifFalse)
                       : nullptr;
}

static void addBranchHint(Operation *branch, std::optional<BranchHint> hint) {
  if (branch && hint)
    branch->setDiscardableAttr(
        HLSLResDialect::branchHintAttrName,
        BranchHintAttr::get(branch->getContext(), *hint));
}

void Lowering::lowerIf(const Stmt &statement) {
  Value condition = lowerValue(*statement.value).get();
  if (APInt known; matchPattern(condition, m_ConstantInt(&known))) {
    if (const Stmt *taken =
            known.isZero() ? statement.otherwise : statement.body)
      lowerStatement(*taken);
    return;
  }
  Block *body = makeBlock(), *after = makeBlock();
  Block *otherwise = statement.otherwise ? makeBlock() : after;
  locate(statement.at);
  addBranchHint(branch(condition, body, otherwise), statement.branchHint
                                                        ? statement.branchHint
                                                        : options.branchHint);
  for (auto [block, arm] :
       {std::pair(body, statement.body), {otherwise, statement.otherwise}}) {
    if (!arm)
      continue;
    enterBlock(block);
    lowerStatement(*arm);
    jump(after);
  }
  enterBlock(after);
}

/// In a graph, the code before a `break` lies outside its loop, and lanes would
/// wait for each other before a wave operation there. An edge back to the
/// header, which is never taken, keeps it inside.
void Lowering::keepWavesInLoop(Block *header, Block *before, size_t firstWave) {
  if (firstWave == waves.size() ||
      !llvm::hasNItemsOrMore(header->getPredecessors(), 2))
    return;
  DenseSet<Block *> inside{header, before};
  auto addPaths = [&](Block *last) {
    for (SmallVector<Block *> pending{last}; !pending.empty();)
      if (Block *block = pending.pop_back_val(); inside.insert(block).second)
        llvm::append_range(pending, block->getPredecessors());
  };
  llvm::for_each(header->getPredecessors(), addPaths);
  OpBuilder::InsertionGuard here(b);
  for (Operation *wave : llvm::reverse(ArrayRef(waves).drop_front(firstWave))) {
    Block *block = wave->getBlock();
    if (inside.contains(block) || block->hasNoPredecessors())
      continue;
    Block *rest = block->splitBlock(std::next(wave->getIterator()));
    b.setInsertionPointToEnd(block);
    b.setLoc(wave->getLoc());
    cf::CondBranchOp::create(b, ConvergenceGuardOp::create(b), rest, header);
    addPaths(block);
  }
}

void Lowering::lowerLoop(const Stmt &loop) {
  Block *before = b.getInsertionBlock(), *header = makeBlock(),
        *latch = makeBlock(), *after = makeBlock();
  size_t firstWave = waves.size();
  DebugMark start = markForDebugger();
  auto test = [&] {
    if (!loop.value || !isReachable())
      return;
    lowerStatement(*loop.beforeTest);
    Value condition = lowerValue(*loop.value).get();
    Block *again = makeBlock();
    branch(condition, again, after);
    enterBlock(again);
  };
  locate(loop.at);
  std::optional<Place> rounds;
  if (loop.endsAtUnrollCount && isReachable()) {
    rounds = makeVariable(types.get(Scalar::UInt));
    store(*rounds, {rounds->type, {b.word(0)}});
  }
  jump(header);
  enterBlock(header);
  if (loop.testsFirst)
    test();
  {
    llvm::SaveAndRestore breaks(frame.breakTarget, after);
    llvm::SaveAndRestore continues(frame.continueTarget, latch);
    lowerStatement(*loop.body);
  }
  jump(latch);
  enterBlock(latch);
  if (loop.step && isReachable())
    lowerPlace(*loop.step);
  describeWrites(loop.at, start);
  if (!loop.testsFirst)
    test();
  locate(loop.at);
  if (rounds && isReachable()) {
    Value done = b.add(load(*rounds).get(), b.word(1));
    store(*rounds, {rounds->type, {done}});
    Block *again = makeBlock();
    branch(
        b.compare(MathBuilder::Integers::ult, done, b.word(loop.unrollCount)),
        again, after);
    enterBlock(again);
  }
  if (Operation *back = jump(header); back && loop.loopHint)
    back->setDiscardableAttr(
        HLSLResDialect::loopHintAttrName,
        LoopHintAttr::get(b.getContext(), *loop.loopHint, loop.unrollCount));
  enterBlock(after);
  if (!hasFailed)
    keepWavesInLoop(header, before, firstWave);
}

void Lowering::lowerSwitch(const Stmt &choice) {
  Value selector = lowerValue(*choice.value).get();
  if (selector.getType().isInteger(1))
    selector = b.resize(b.getI32Type(), selector);
  Block *after = makeBlock(), *byDefault = after;
  SmallVector<Block *> starts, targets;
  SmallVector<APInt> values;
  const Stmt *previous = nullptr;
  for (const Stmt *label : choice.statements) {
    bool followsLabel = previous && previous->kind == Stmt::Case;
    previous = label;
    if (label->kind != Stmt::Case)
      continue;
    if (!followsLabel)
      starts.push_back(makeBlock());
    if (!label->value) {
      byDefault = starts.back();
      continue;
    }
    targets.push_back(starts.back());
    values.push_back(APInt(64, label->value->constants[0].bits)
                         .trunc(getScalarBits(selector.getType())));
  }
  locate(choice.at);
  if (APInt known;
      values.empty() || matchPattern(selector, m_ConstantInt(&known))) {
    size_t index = llvm::find(values, known) - values.begin();
    jump(index < values.size() ? targets[index] : byDefault);
  } else if (isReachable()) {
    addBranchHint(cf::SwitchOp::create(b, selector, byDefault, ValueRange(),
                                       values, targets,
                                       SmallVector<ValueRange>(targets.size())),
                  choice.branchHint ? choice.branchHint : options.branchHint);
  }

  enterBlock(makeBlock());
  llvm::SaveAndRestore breaks(frame.breakTarget, after);
  ArrayRef<Block *> rest = starts;
  previous = nullptr;
  for (const Stmt *statement : choice.statements) {
    if (statement->kind == Stmt::Case &&
        !(previous && previous->kind == Stmt::Case)) {
      jump(rest.front());
      enterBlock(rest.consume_front());
    }
    // A later label can still use a variable that no control declares.
    if (statement->kind == Stmt::Declare && !isReachable() &&
        statement->variable->storage == Variable::Local)
      places[statement->variable] = makeVariable(statement->variable->type);
    lowerStatement(*(previous = statement));
  }
  jump(after);
  enterBlock(after);
}

void Lowering::lowerReturn(const Stmt &statement) {
  if (const Expr *value = statement.value) {
    Place given = lowerPlace(*value);
    const Expr *whole = value->getWhole();
    // Nothing writes a local once its function has returned.
    given.isFixed |= whole->kind == Expr::Reference &&
                     whole->variable->storage == Variable::Local;
    locate(position = statement.at);
    if (!frame.returnTarget)
      frame.result = preserve(given);
    else if (!value->type->is(SourceType::Void))
      copy(given, frame.result);
  }
  if (!frame.returnTarget)
    return;
  jump(frame.returnTarget);
  enterBlock(makeBlock());
}

void Lowering::lowerStatement(const Stmt &statement) {
  auto level = nest(statement.at);
  if (!isReachable())
    return;
  DebugMark start = markForDebugger();
  switch (statement.kind) {
  case Stmt::Block:
    for (const Stmt *inner : statement.statements)
      lowerStatement(*inner);
    return;
  case Stmt::Declare:
    declareLocal(*statement.variable);
    if (statement.variable->storage == Variable::Local)
      trackLocal(*statement.variable);
    break;
  case Stmt::Evaluate:
    lowerPlace(*statement.value);
    break;
  case Stmt::If:
    lowerIf(statement);
    break;
  case Stmt::Loop:
    lowerLoop(statement);
    break;
  case Stmt::Switch:
    lowerSwitch(statement);
    break;
  case Stmt::Case:
    return;
  case Stmt::Break:
  case Stmt::Continue:
    locate(statement.at);
    jump(statement.kind == Stmt::Break ? frame.breakTarget
                                       : frame.continueTarget);
    return enterBlock(makeBlock());
  case Stmt::Discard:
    locate(statement.at);
    DiscardOp::create(b, b.constant(b.getI1Type(), APInt(1, 1)));
    return;
  case Stmt::Return:
    return lowerReturn(statement);
  }
  // Also behind a branch, since its arms may be pruned.
  describeWrites(statement.at, start);
}

} // namespace mlir::hlslres::frontend
