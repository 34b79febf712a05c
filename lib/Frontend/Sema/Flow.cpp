// Where control can go in a function's body.

#include "Flow.h"

#include "Scope.h"

namespace mlir::hlslres::frontend {

namespace {

/// The ways in which control may leave a statement, besides `return`.
struct Exits {
  bool atEnd = false, byBreak = false, byContinue = false;

  void addJumps(const Exits &other) {
    byBreak |= other.byBreak;
    byContinue |= other.byContinue;
  }
};

} // namespace

static bool mayBe(const Expr *condition, bool value) {
  if (!condition)
    return value;
  return !condition->isConstant() ||
         (condition->constants[0].bits != 0) == value;
}

static bool hasLabelForEveryValue(const Stmt &choice) {
  DenseSet<APInt> values;
  for (const Stmt *label : choice.statements) {
    if (label->kind == Stmt::Case && !label->value)
      return true;
    if (label->kind == Stmt::Case && label->value->isConstant())
      values.insert(APInt(64, label->value->constants[0].bits));
  }
  if (choice.value->isConstant())
    return values.contains(APInt(64, choice.value->constants[0].bits));
  const Enumeration *enumeration = choice.value->type->enumeration;
  return enumeration &&
         llvm::all_of(enumeration->scope->names, [&](const auto &entry) {
           return values.contains(
               APInt(64, entry.second.front()->value->constants[0].bits));
         });
}

static Exits findExits(const Stmt *statement) {
  if (!statement)
    return {true};
  Exits exits;
  switch (statement->kind) {
  case Stmt::Block:
  case Stmt::Switch:
    exits.atEnd = statement->kind == Stmt::Block;
    for (const Stmt *inner : statement->statements) {
      if (!exits.atEnd && inner->kind != Stmt::Case)
        continue;
      Exits own = findExits(inner);
      exits.addJumps(own);
      exits.atEnd = own.atEnd;
    }
    if (statement->kind == Stmt::Switch)
      exits.atEnd |= std::exchange(exits.byBreak, false) ||
                     !hasLabelForEveryValue(*statement);
    return exits;
  case Stmt::If:
    for (bool side : {true, false}) {
      if (!mayBe(statement->value, side))
        continue;
      Exits own = findExits(side ? statement->body : statement->otherwise);
      exits.addJumps(own);
      exits.atEnd |= own.atEnd;
    }
    return exits;
  case Stmt::Loop:
    exits = findExits(statement->body);
    return {exits.byBreak ||
            ((statement->testsFirst || exits.atEnd || exits.byContinue) &&
             mayBe(statement->value, false))};
  case Stmt::Break:
    return {false, true, false};
  case Stmt::Continue:
    return {false, false, true};
  case Stmt::Return:
    return {};
  default:
    return {true};
  }
}

bool mayReachEnd(const Stmt &statement) { return findExits(&statement).atEnd; }

} // namespace mlir::hlslres::frontend
