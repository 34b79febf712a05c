// Checks operators.

#include "Frontend/Sema/Sema.h"
#include "LiteralWidths.h"

namespace mlir::hlslres::frontend {

/// Of a sign such as `+` or `+=`.
static std::optional<Operator> findOperator(tok::TokenKind sign) {
  // clang-format off
  switch (sign) {
  case tok::plus: case tok::plusequal: return Operator::Add;
  case tok::minus: case tok::minusequal: return Operator::Subtract;
  case tok::star: case tok::starequal: return Operator::Multiply;
  case tok::slash: case tok::slashequal: return Operator::Divide;
  case tok::percent: case tok::percentequal: return Operator::Remainder;
  case tok::amp: case tok::ampequal: case tok::ampamp: return Operator::And;
  case tok::pipe: case tok::pipeequal: case tok::pipepipe: return Operator::Or;
  case tok::caret: case tok::caretequal: return Operator::Xor;
  case tok::lessless: case tok::lesslessequal: return Operator::ShiftLeft;
  case tok::greatergreater: case tok::greatergreaterequal: return Operator::ShiftRight;
  case tok::less: return Operator::Less;
  case tok::lessequal: return Operator::LessEqual;
  case tok::greater: return Operator::Greater;
  case tok::greaterequal: return Operator::GreaterEqual;
  case tok::equalequal: return Operator::Equal;
  case tok::exclaimequal: return Operator::NotEqual;
  default: return std::nullopt;
  }
  // clang-format on
}

static bool takesBools(Operator op) {
  return llvm::is_contained({Operator::And, Operator::Or, Operator::Xor,
                             Operator::Equal, Operator::NotEqual},
                            op);
}

/// The scalar that a binary operator computes in.
static Scalar chooseScalar(Operator op, TypePtr left, TypePtr right) {
  Scalar scalar = isShift(op) ? left->scalar : combineScalars(left, right);
  if (isShift(op) && isLiteral(scalar) && !right->hasLiterals())
    return right->scalar == Scalar::UInt && !right->enumeration ? Scalar::UInt
                                                                : Scalar::Int;
  return scalar == Scalar::Bool && !takesBools(op) ? Scalar::Int : scalar;
}

bool Sema::checkOperands(Position at, Operator op, ArrayRef<Expr *> operands) {
  bool needsIntegers = (op >= Operator::And && op <= Operator::ShiftRight) ||
                       op == Operator::Complement;
  for (const Expr *operand : operands)
    if (operand->isInvalid())
      return false;
  for (const Expr *operand : operands) {
    TypePtr type = operand->type;
    if (!type->isNumeric())
      return error(at,
                   "this operator takes scalars, vectors and matrices, not " +
                       quote(type)),
             false;
    if (needsIntegers && isFloat(type->scalar))
      return error(at, "this operator takes integers, not " + quote(type)),
             false;
  }
  return true;
}

Expr *Sema::callOperator(Position at, StringRef sign,
                         MutableArrayRef<Expr *> operands) {
  if (llvm::none_of(operands, [](const Expr *e) { return e->type->record; }) ||
      llvm::any_of(operands, std::mem_fn(&Expr::isInvalid)))
    return nullptr;
  syntax::NamePart name{source.words.get(("operator" + sign).str()), at};
  if (Record *record = operands[0]->type->record)
    if (Entities methods =
            lookUpIn(*record->scope, name.word, /*wantsType=*/false);
        !methods.empty())
      return callOverloads(name, methods, {}, operands[0],
                           operands.drop_front());
  Entities functions = findByArguments(name.word, operands);
  llvm::append_range(functions,
                     lookUpIn(*fileScope, name.word, /*wantsType=*/false));
  return functions.empty()
             ? nullptr
             : callOverloads(name, functions, {}, nullptr, operands);
}

Expr *Sema::checkPrefix(const syntax::Expr &written) {
  Position at = written.at;
  Expr *operand = checkExpr(*written.operands[0]);
  if (written.sign == tok::plusplus || written.sign == tok::minusminus)
    return checkStep(written, operand);
  if (Expr *call =
          callOperator(at, tok::getPunctuatorSpelling(written.sign), operand))
    return call;
  if (!checkOperands(at,
                     written.sign == tok::tilde ? Operator::Complement
                                                : Operator::Negate,
                     operand))
    return makeInvalid(at);
  TypePtr given = operand->type;
  bool isLogical = written.sign == tok::exclaim;
  operand =
      convertScalar(operand, isLogical                       ? Scalar::Bool
                             : given->scalar == Scalar::Bool ? Scalar::Int
                                                             : given->scalar);
  Expr *result =
      makeExpr(written.sign == tok::plus ? Expr::Convert : Expr::Unary, at,
               operand->type->plain, operand);
  result->op =
      written.sign == tok::minus ? Operator::Negate : Operator::Complement;
  finish(result);
  return given->enumeration && !isLogical
             ? convert(result, given, /*isExplicit=*/true)
             : result;
}

Expr *Sema::checkStep(const syntax::Expr &written, Expr *target) {
  Position at = written.at;
  bool isPostfix = written.kind == syntax::Expr::Postfix;
  Expr *operands[] = {target,
                      makeLiteral(at, types.get(Scalar::LiteralInt), {1})};
  if (Expr *call =
          callOperator(at, tok::getPunctuatorSpelling(written.sign),
                       MutableArrayRef(operands).take_front(1 + isPostfix)))
    return call;
  if (target->type->isNumeric() && target->type->scalar == Scalar::Bool)
    return fail(at, "a 'bool' cannot be incremented or decremented");
  Expr *update = makeUpdate(
      at, written.sign == tok::plusplus ? Operator::Add : Operator::Subtract,
      target, operands[1]);
  if (isPostfix && !update->isInvalid())
    update->kind = Expr::PostUpdate;
  return update;
}

Expr *Sema::makeArithmetic(Position at, Operator op, Expr *left, Expr *right) {
  if (!checkOperands(at, op, {left, right}))
    return makeInvalid(at);
  TypePtr a = left->type, b = right->type, shape = combineShapes(a, b);
  if (!shape || (a->enumeration != b->enumeration &&
                 llvm::any_of(std::array{a, b}, [](TypePtr type) {
                   return type->enumeration && type->enumeration->isScoped;
                 })))
    return fail(at, "cannot convert from " + quote(b) + " to " + quote(a));
  TypePtr type = types.withScalar(shape, chooseScalar(op, a, b));
  // DXC makes a new type unless an operand has it, and also after a `bool` of
  // its shape.
  bool isNew = (!isSame(type, a) && !isSame(type, b)) ||
               isSame(a, types.withScalar(type, Scalar::Bool));
  if (isNew && !type->is(SourceType::Number))
    type = types.withScalar(type, getLaneScalar(type->scalar));
  if (op == Operator::Remainder && type->scalar == Scalar::Double)
    return fail(at, "'%' does not take a 'double'");
  if (isShift(op) && a->hasLiterals() && !b->hasLiterals())
    warn(at, "ambig-lit-shift",
         "this literal is shifted as " + quote(type) +
             "; a suffix would give its type");

  Expr *operands[] = {left, right};
  for (Expr *&operand : operands)
    operand = convert(operand, type, /*isExplicit=*/operand->type->numLeaves <=
                                             type->numLeaves ||
                                         (isShift(op) && operand == right));
  if (isComparison(op) && type->hasLiterals() &&
      !(operands[0]->isConstant() && operands[1]->isConstant()))
    settleLiterals(operands, type->scalar, types, arena);
  Expr *result = makeExpr(
      Expr::Binary, at,
      isComparison(op) ? types.withScalar(type, Scalar::Bool) : type, operands);
  result->op = op;
  finish(result);
  return a->enumeration && a == b && !isComparison(op)
             ? convert(result, a, /*isExplicit=*/true)
             : result;
}

Expr *Sema::makeLogical(Position at, Operator op, Expr *left, Expr *right) {
  if (!checkOperands(at, Operator::Add, {left, right}))
    return makeInvalid(at);
  if (!rules.skipsOperands)
    return makeArithmetic(at, op, convertScalar(left, Scalar::Bool),
                          convertScalar(right, Scalar::Bool));
  bool isOr = op == Operator::Or;
  if (left->type->numLeaves != 1 || right->type->numLeaves != 1)
    return fail(at, Twine("from HLSL 2021 this operator takes scalars; '") +
                        (isOr ? "or" : "and") + "' takes vectors");
  Expr *known = makeLiteral(at, types.get(Scalar::Bool), {isOr});
  right = convertCondition(right);
  return finish(makeExpr(
      Expr::Branch, at, known->type,
      {convertCondition(left), isOr ? known : right, isOr ? right : known}));
}

Expr *Sema::makeAssignment(Position at, Expr *target, Expr *value) {
  // A cast to a shorter array names its first elements.
  bool isShortened =
      target->kind == Expr::Flatten && target->type->is(SourceType::Array) &&
      target->operands[0]->type->is(SourceType::Array) &&
      isSame(target->type->element, target->operands[0]->type->element);
  if (!requireWritable(isShortened ? *target->operands[0] : *target))
    return makeInvalid(at);
  if (target->type->isUnbounded())
    return fail(at, "an array without a size cannot be assigned");
  value = convert(value, target->type);
  mentionCounter(*value);
  Expr *result = makeExpr(Expr::Assign, at, target->type, {target, value});
  result->hasEffects = true;
  return result;
}

Expr *Sema::makeUpdate(Position at, Operator op, Expr *target, Expr *value) {
  if (!checkOperands(at, op, {target, value}) || !requireWritable(*target))
    return makeInvalid(at);
  TypePtr type = types.withScalar(target->type,
                                  chooseScalar(op, target->type, value->type));
  if (op == Operator::Remainder && type->scalar == Scalar::Double)
    return fail(at, "'%' does not take a 'double'");
  value = convert(value, type,
                  /*isExplicit=*/value->type->numLeaves <= type->numLeaves ||
                      isShift(op));
  Expr *result =
      makeExpr(Expr::Update, at, target->type->plain, {target, value});
  result->op = op;
  result->hasEffects = true;
  return result;
}

Expr *Sema::checkBinary(const syntax::Expr &written) {
  Position at = written.at;
  Exprs operands = checkExprs(written.operands);
  if (written.sign == tok::comma)
    return makeExpr(Expr::Sequence, at, operands[1]->type,
                    {settle(operands[0]), operands[1]});
  if (written.sign == tok::equal)
    return makeAssignment(at, operands[0], operands[1]);
  StringRef sign = tok::getPunctuatorSpelling(written.sign);
  if (Expr *call = callOperator(at, sign, operands))
    return call;
  Operator op = *findOperator(written.sign);
  if (written.sign == tok::ampamp || written.sign == tok::pipepipe)
    return makeLogical(at, op, operands[0], operands[1]);
  if (sign.ends_with("=") && !isComparison(op))
    return makeUpdate(at, op, operands[0], operands[1]);
  Expr *result = makeArithmetic(at, op, operands[0], operands[1]);
  // `&`, `|` and `^` of bools give an `int`. It is cheaper to widen it last.
  return !result->isInvalid() && !isComparison(op) &&
                 result->type->scalar == Scalar::Bool &&
                 !result->type->enumeration
             ? convertScalar(result, Scalar::Int)
             : result;
}

/// Whether it is a constant by the rules of C, which knows no vectors.
static bool isScalarConstant(const Expr &expr) {
  return expr.isConstant() && !expr.isPart() &&
         (expr.type->is(SourceType::Number) || expr.type->enumeration) &&
         (expr.kind != Expr::BuiltinCall || !isFloat(expr.type->scalar)) &&
         llvm::all_of(expr.operands, [](const Expr *operand) {
           return isScalarConstant(*operand);
         });
}

/// As in C, a bit field is an `int` if that holds all its values.
static Scalar promoteBitField(const Expr &expr) {
  unsigned width = expr.kind == Expr::Field ? expr.variable->bitWidth : 0;
  if (width == 0 || width > 32)
    return expr.type->scalar;
  return width == 32 && isUnsigned(expr.type->scalar) ? Scalar::UInt
                                                      : Scalar::Int;
}

/// `skips` says that only the chosen operand runs.
Expr *Sema::makeChoice(Position at, Expr *condition, Expr *ifTrue,
                       Expr *ifFalse, bool skips) {
  if (condition->isInvalid() || ifTrue->isInvalid() || ifFalse->isInvalid())
    return makeInvalid(at);
  TypePtr a = ifTrue->type, b = ifFalse->type, chooser = condition->type;
  bool hasLanes = chooser->isNumeric() && chooser->numLeaves != 1;
  if (hasLanes && skips)
    return fail(at, "from HLSL 2021 the condition of '?:' is a scalar; "
                    "'select' takes vectors");
  if (!a->isNumeric() || !b->isNumeric()) {
    if (!isSame(a, b) || hasLanes || a->isUnbounded() ||
        a->is(SourceType::String) ||
        (a->object && a->object->family > ObjectClass::Sampler &&
         !isA(a, ObjectClass::InlineType)))
      return fail(at, "cannot choose between " + quote(a) + " and " + quote(b));
    return makeExpr(a->object && !skips ? Expr::Select : Expr::Branch, at,
                    a->plain, {convertCondition(condition), ifTrue, ifFalse});
  }

  TypePtr shape = combineShapes(a, b);
  if (shape && hasLanes && shape->numLeaves == 1)
    shape = chooser;
  if (!shape || (hasLanes && !fitsShape(chooser, shape)))
    return fail(at, "the shapes of " + quote(chooser) + ", " + quote(a) +
                        " and " + quote(b) + " do not fit");
  Scalar scalar =
      rules.choosesAsC && a->is(SourceType::Number) &&
              b->is(SourceType::Number) && a->scalar != b->scalar
          ? combineAsC(promoteBitField(*ifTrue), promoteBitField(*ifFalse))
          : combineScalars(a, b);
  // As in DXC, a single row gives a vector, and a single lane a scalar.
  if (shape->rows == 1)
    shape = types.getLanes(shape->scalar, shape->columns);
  TypePtr type = a->enumeration && a == b && !hasLanes
                     ? a
                     : types.withScalar(shape, scalar);
  if (type->numLeaves > 1)
    type = types.withScalar(type, getLaneScalar(type->scalar));
  // In every version, DXC leaves out the arm that such a condition rules out.
  skips |= type->numLeaves == 1 && isScalarConstant(*condition);
  condition = hasLanes
                  ? convert(condition, types.withScalar(type, Scalar::Bool))
                  : convertCondition(condition);
  auto fit = [&](Expr *arm) {
    return convert(arm, type,
                   /*isExplicit=*/arm->type->numLeaves <= type->numLeaves);
  };
  ifTrue = fit(ifTrue);
  return finish(makeExpr(skips ? Expr::Branch : Expr::Select, at, type,
                         {condition, ifTrue, fit(ifFalse)}));
}

} // namespace mlir::hlslres::frontend
