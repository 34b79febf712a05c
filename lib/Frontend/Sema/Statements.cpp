// Checks statements.

#include "Sema.h"

namespace mlir::hlslres::frontend {

Stmt *Sema::makeBlock(Position at, ArrayRef<Stmt *> statements) {
  Stmt *block = makeStmt(Stmt::Block, at);
  block->statements = arena.copy(statements);
  return block;
}

Stmt *Sema::checkScoped(const syntax::Stmt *written) {
  if (!written)
    return nullptr;
  auto inside = enter(makeScope(scope));
  SmallVector<Stmt *> statements;
  for (const syntax::Stmt *inner :
       written->kind == syntax::Stmt::Block ? written->statements : written)
    checkStatement(*inner, statements);
  return makeBlock(written->at, statements);
}

void Sema::readHints(const syntax::Stmt &written, Stmt &statement) {
  for (const SourceAttribute &attribute :
       checkAttributes(written.attributes,
                       statement.kind == Stmt::Loop ? OnLoop : OnBranch)) {
    if (auto hint = symbolizeBranchHint(attribute.name))
      statement.branchHint = hint;
    if (auto hint = symbolizeLoopHint(attribute.name)) {
      statement.loopHint = hint;
      statement.unrollCount =
          attribute.numbers.empty() ? 0 : attribute.numbers[0];
      statement.endsAtUnrollCount =
          statement.unrollCount && rules.endsAtUnrollCount;
    }
  }
}

/// Null for a `for` without one. A variable that it declares goes to `out`.
Expr *Sema::checkCondition(const syntax::Stmt &written,
                           SmallVectorImpl<Stmt *> &out) {
  if (!written.declaration)
    return written.value ? checkExpr(*written.value) : nullptr;
  size_t before = out.size();
  checkDeclaration(*written.declaration, &out);
  if (out.size() == before || !out.back()->variable->value)
    return fail(written.declaration->at,
                "a condition's variable needs an initializer");
  return makeReference(*out.back()->variable, written.declaration->at);
}

void Sema::checkIf(const syntax::Stmt &written, SmallVectorImpl<Stmt *> &out) {
  auto inside = enter(written.declaration ? makeScope(scope) : scope);
  Stmt *statement = makeStmt(Stmt::If, written.at);
  readHints(written, *statement);
  statement->value = convertCondition(checkCondition(written, out));
  statement->body = checkScoped(written.body);
  statement->otherwise = checkScoped(written.otherwise);
  out.push_back(statement);
}

void Sema::checkLoop(const syntax::Stmt &written,
                     SmallVectorImpl<Stmt *> &out) {
  Scope *outer = scope;
  auto inside = enter(makeScope(scope));
  Stmt *loop = makeStmt(Stmt::Loop, written.at);
  readHints(written, *loop);
  size_t before = out.size();
  if (written.start)
    checkStatement(*written.start, out);
  // The variable stays visible behind the loop. It remembers the loop's scope.
  for (const Stmt *start : ArrayRef(out).drop_front(before)) {
    if (rules.scopesLoopVariables || start->kind != Stmt::Declare)
      continue;
    start->variable->scope = scope;
    auto &known = outer->names[start->variable->name];
    if (!known.empty())
      warn(start->at, "for-redefinition",
           "'" + start->variable->getName() +
               "' hides an earlier variable of this block");
    known = llvm::TinyPtrVector<Entity *>(start->variable);
  }

  SmallVector<Stmt *> beforeTest;
  loop->testsFirst = written.kind != syntax::Stmt::Do;
  if (Expr *condition = checkCondition(written, beforeTest))
    loop->value = convertCondition(condition);
  loop->beforeTest = makeBlock(written.at, beforeTest);
  if (written.step)
    loop->step = checkExpr(*written.step);
  llvm::SaveAndRestore inLoop(body.numLoops, body.numLoops + 1);
  loop->body = checkScoped(written.body);
  out.push_back(loop);
}

Stmt *Sema::checkLabel(const syntax::Stmt &written) {
  Stmt *label = makeStmt(Stmt::Case, written.at);
  // No label of 64 bits can be this one.
  APInt key(65, 0);
  if (written.value) {
    std::optional<int64_t> number = evaluateInteger(*written.value, "a label");
    TypePtr type = body.choice->value->type;
    label->value = makeLiteral(
        written.at, type, fit({uint64_t(number.value_or(0))}, type->scalar));
    if (!number || type == errorType)
      return label;
    key = APInt(64, label->value->constants[0].bits);
  }
  if (!body.labels->insert(key).second)
    error(written.at, "this switch has the label already");
  return label;
}

/// Takes the labels out of the blocks that they stand in.
void Sema::checkSwitchBody(const syntax::Stmt &written,
                           SmallVectorImpl<Stmt *> &out) {
  if (written.kind == syntax::Stmt::Case)
    return out.push_back(checkLabel(written));
  if (written.kind != syntax::Stmt::Block)
    return checkStatement(written, out);
  auto level = nest(written.at);
  auto inside = enter(makeScope(scope));
  size_t first = out.size();
  for (const syntax::Stmt *inner : written.statements) {
    size_t before = out.size();
    checkSwitchBody(*inner, out);
    if (llvm::none_of(ArrayRef(out).drop_front(before), [](const Stmt *added) {
          return added->kind == Stmt::Case;
        }))
      continue;
    // A jump to a label passes the declarations before it.
    for (Stmt *passed : ArrayRef(out).slice(first, before - first))
      if (passed->kind == Stmt::Declare &&
          passed->variable->storage == Variable::Local)
        passed->variable->isModified = true;
    first = before;
  }
}

void Sema::checkSwitch(const syntax::Stmt &written,
                       SmallVectorImpl<Stmt *> &out) {
  auto inside = enter(makeScope(scope));
  Stmt *choice = makeStmt(Stmt::Switch, written.at);
  readHints(written, *choice);
  Expr *value = settle(checkCondition(written, out));
  TypePtr type = value->type;
  if (!value->isInvalid() && (!type->isNumeric() || type->numLeaves != 1))
    value = fail(value->at, "a switch cannot choose by " + quote(type));
  else if (!type->enumeration)
    value = convert(value, types.get(isInteger(type->scalar)
                                         ? combine(type->scalar, Scalar::Int)
                                         : Scalar::Int));
  choice->value = value;

  DenseSet<APInt> labels;
  llvm::SaveAndRestore inChoice(body.choice, choice);
  llvm::SaveAndRestore ownLabels(body.labels, &labels);
  SmallVector<Stmt *> statements;
  checkSwitchBody(*written.body, statements);
  choice->statements = arena.copy(statements);
  out.push_back(choice);
}

Stmt *Sema::checkReturn(const syntax::Stmt &written) {
  Stmt *statement = makeStmt(Stmt::Return, written.at);
  TypePtr type = body.function->type;
  ++body.numReturns;
  if (written.value)
    statement->value = checkExpr(*written.value);
  if (!written.value && type->kind > SourceType::Void)
    error(written.at,
          "'" + body.function->getName() + "' must return " + quote(type));
  else if (written.value && type->is(SourceType::Void) &&
           statement->value->type->kind > SourceType::Void)
    error(written.at, "'" + body.function->getName() + "' returns no value");
  else if (written.value)
    statement->value = convert(statement->value, type);
  return statement;
}

void Sema::checkStatement(const syntax::Stmt &written,
                          SmallVectorImpl<Stmt *> &out) {
  using Kind = syntax::Stmt::Kind;
  auto level = nest(written.at);
  if (source.hasGivenUp())
    return;
  if (written.kind < Kind::If || written.kind > Kind::Switch)
    (void)checkAttributes(written.attributes, /*subject=*/0);
  switch (written.kind) {
  case Kind::Idle:
  case Kind::Block:
    return out.push_back(checkScoped(&written));
  case Kind::Declaration:
    return checkDeclaration(*written.declaration, &out);
  case Kind::Expression:
    out.push_back(makeStmt(Stmt::Evaluate, written.at));
    out.back()->value = settle(checkExpr(*written.value));
    if (out.back()->value->kind == Expr::HeapElement)
      out.back()->value = out.back()->value->operands[0];
    return;
  case Kind::If:
    return checkIf(written, out);
  case Kind::For:
  case Kind::While:
  case Kind::Do:
    return checkLoop(written, out);
  case Kind::Switch:
    return checkSwitch(written, out);
  case Kind::Case:
    return error(written.at,
                 body.choice
                     ? "a label inside a branch or a loop is not supported"
                     : "this label is not in a switch");
  case Kind::Break:
    if (body.numLoops == 0 && !body.choice)
      error(written.at, "'break' is not in a loop or a switch");
    return out.push_back(makeStmt(Stmt::Break, written.at));
  case Kind::Continue:
    if (body.numLoops == 0)
      error(written.at, "'continue' is not in a loop");
    return out.push_back(makeStmt(Stmt::Continue, written.at));
  case Kind::Discard:
    return out.push_back(makeStmt(Stmt::Discard, written.at));
  case Kind::Return:
    return out.push_back(checkReturn(written));
  }
}

} // namespace mlir::hlslres::frontend
