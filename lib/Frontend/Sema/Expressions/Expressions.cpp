// Sorts expressions by their kind, and checks literals and names.

#include "Folding.h"
#include "Frontend/Lex/Literals.h"
#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

Expr *Sema::makeExpr(Expr::Kind kind, Position at, TypePtr type,
                     ArrayRef<Expr *> operands) {
  auto *expr = arena.make<Expr>(kind, at, type, arena.copy(operands));
  for (const Expr *operand : operands) {
    expr->hasEffects |= operand->hasEffects;
    if (operand->isInvalid())
      expr->type = errorType;
  }
  return expr;
}

Expr *Sema::finish(Expr *expr) {
  fold(*expr, arena);
  return expr;
}

Expr *Sema::makeInvalid(Position at) {
  return makeExpr(Expr::Invalid, at, errorType);
}

Expr *Sema::makeLiteral(Position at, TypePtr type, Constant value) {
  Expr *literal = makeExpr(Expr::Literal, at, type);
  literal->constants = arena.copy(ArrayRef(value));
  return literal;
}

Expr *Sema::makeReference(Variable &variable, Position at) {
  Expr *reference = makeExpr(Expr::Reference, at, variable.type);
  reference->variable = &variable;
  // An initializer that reads its own variable needs that to exist first.
  variable.isModified |=
      &variable == initialized && variable.storage != Variable::Uniform;
  if (variable.storage == Variable::Static ||
      variable.storage == Variable::Uniform)
    body.function->globals.push_back(&variable);
  bool isFixed = variable.storage == Variable::Specialization
                     ? !source.isForVulkan()
                     : variable.has(Specifiers::Const) &&
                           variable.storage != Variable::Parameter;
  if (isFixed && variable.value && variable.type != errorType)
    reference->constants = variable.value->constants;
  return reference;
}

static std::optional<Scalar> findIntegerScalar(const NumberLiteral &number,
                                               bool isDecimal,
                                               const LanguageRules &rules) {
  StringRef length = number.suffix;
  bool hasNoSign = length.consume_front("u") || length.consume_back("u");
  if (!llvm::is_contained({"", "l", "ll"}, length))
    return std::nullopt;
  if (rules.hasLiteralTypes) {
    if (number.suffix.empty())
      return Scalar::LiteralInt;
    if (length == "ll")
      return hasNoSign ? Scalar::UInt64 : Scalar::Int64;
    // As in DXC, the rest have 32 bits whatever their value, and `0x1l` has no
    // sign.
    return hasNoSign || !isDecimal ? Scalar::UInt : Scalar::Int;
  }
  if (length.empty() && !hasNoSign && llvm::isUInt<31>(number.integer))
    return Scalar::Int;
  if (length.empty() && (hasNoSign || !isDecimal) &&
      llvm::isUInt<32>(number.integer))
    return Scalar::UInt;
  return !hasNoSign && llvm::isUInt<63>(number.integer) ? Scalar::Int64
                                                        : Scalar::UInt64;
}

Expr *Sema::checkNumber(const syntax::Expr &written) {
  std::optional<NumberLiteral> number = parseNumber(written.word->text);
  StringRef suffix = number ? StringRef(number->suffix) : "?";
  std::optional<Scalar> scalar;
  if (number && number->isFloat) {
    scalar = llvm::StringSwitch<std::optional<Scalar>>(suffix)
                 .Case("", rules.hasLiteralTypes ? Scalar::LiteralFloat
                                                 : Scalar::Float)
                 .Case("f", Scalar::Float)
                 .Case("h", options.has16BitTypes   ? Scalar::Half
                            : rules.hasLiteralTypes ? Scalar::Float
                                                    : Scalar::WideHalf)
                 .Cases({"l", "lf"}, Scalar::Double)
                 .Default(std::nullopt);
  } else if (number) {
    scalar = findIntegerScalar(
        *number, /*isDecimal=*/!written.word->text.starts_with("0"), rules);
  }
  if (!scalar)
    return fail(written.at,
                "'" + written.word->text + "' is no number, or is too large");
  return makeLiteral(written.at, types.get(*scalar),
                     fit(number->isFloat ? Constant::ofReal(number->real)
                                         : Constant{number->integer},
                         *scalar));
}

Expr *Sema::getThis(Position at) {
  Variable *self = body.function->self;
  return self ? makeReference(*self, at)
              : fail(at, "there is no object here: this is not in a method, or "
                         "in a static one");
}

/// Null if nothing is predeclared with this name.
Expr *Sema::checkBuiltinName(const syntax::Name &name, StringRef text) {
  Position at = name.last().at;
  if (std::optional<uint32_t> value = findBuiltinConstant(text))
    return makeLiteral(at, types.get(Scalar::UInt), {*value});
  if (text != "ResourceDescriptorHeap" && text != "SamplerDescriptorHeap")
    return nullptr;
  if (options.minorModel < 6 && !source.isForVulkan())
    return fail(at, "'" + text + "' needs shader model 6.6");
  return makeExpr(Expr::String, at,
                  types.getObject(findObjectClass(text.starts_with("Sampler")
                                                      ? "sampler heap"
                                                      : "resource heap"),
                                  nullptr));
}

Expr *Sema::checkName(const syntax::Name &name, const Meaning &meaning) {
  Position at = name.last().at;
  if (meaning.isInvalid)
    return makeInvalid(at);
  if (meaning.type)
    return fail(at, quote(meaning.type) + " is a type, not a value");
  if (meaning.entities.empty()) {
    if (Expr *builtin = checkBuiltinName(name, meaning.builtinName))
      return builtin;
    if (!lookUpBuiltins(meaning.builtinName, nullptr).empty())
      return fail(at, "'" + name.last().word->text +
                          "' is a function, and must be called");
    reportUnknown(name, "use of undeclared identifier",
                  name.isQualified() ? resolveQualifiers(name) : nullptr);
    return makeInvalid(at);
  }
  Entity &entity = *meaning.entities.front();
  if (entity.kind == Entity::Value)
    return makeLiteral(at, entity.type, entity.value->constants[0]);
  auto *variable = dyn_cast<Variable>(&entity);
  if (!variable)
    return fail(at, "'" + entity.getName() + "' is " +
                        (entity.kind == Entity::Namespace
                             ? "a namespace, not a value"
                             : "a function, and must be called"));
  if (variable->storage == Variable::Field)
    return selectField(getThis(at), *variable, at);
  return makeReference(*variable, at);
}

Expr *Sema::checkUnevaluated(function_ref<Expr *()> check) {
  // What it calls is not called.
  Function unevaluated{};
  unevaluated.self = body.function->self;
  llvm::SaveAndRestore aside(body.function, &unevaluated);
  return check();
}

/// The type that `operand` has or names.
TypePtr Sema::resolveMeasured(const syntax::Expr &operand) {
  if (operand.kind != syntax::Expr::Named || operand.type)
    return checkUnevaluated([&] { return checkExpr(operand); })->type;
  Meaning meaning = resolve(operand.name, /*wantsType=*/false);
  return meaning.type ? meaning.type
                      : checkUnevaluated([&] {
                          return checkName(operand.name, meaning);
                        })->type;
}

Expr *Sema::checkSizeof(const syntax::Expr &written) {
  TypePtr type = written.type ? resolveType(*written.type)
                              : resolveMeasured(*written.operands[0]);
  if (!complete(type, written.at))
    return makeInvalid(written.at);
  if (type->holdsObjects || type->hasLiterals() || type->isUnbounded() ||
      type->kind <= SourceType::String)
    return fail(written.at, quote(type) + " has no size");
  return makeLiteral(written.at, types.get(Scalar::UInt),
                     fit({getSizeInBytes(type)}, Scalar::UInt));
}

Sema::Exprs Sema::checkExprs(ArrayRef<const syntax::Expr *> written) {
  Exprs exprs;
  for (const syntax::Expr *expr : written)
    exprs.push_back(checkExpr(*expr));
  return exprs;
}

Expr *Sema::checkExpr(const syntax::Expr &written) {
  using Kind = syntax::Expr::Kind;
  Position at = written.at;
  auto level = nest(at);
  if (source.hasGivenUp())
    return makeInvalid(at);
  switch (written.kind) {
  case Kind::Number:
    return checkNumber(written);
  case Kind::Character: {
    uint64_t code = 0;
    for (unsigned char letter : unquote(written.word->text))
      code = code << 8 | letter;
    // As in DXC, it is a `uint` that a lone byte's sign fills.
    if (llvm::isUInt<8>(code))
      code = llvm::SignExtend64<8>(code);
    return makeLiteral(at, types.get(Scalar::UInt), fit({code}, Scalar::UInt));
  }
  case Kind::String: {
    Expr *string = makeExpr(Expr::String, at, types.get(SourceType::String));
    string->text = written.word->text;
    return string;
  }
  case Kind::Boolean:
    return makeLiteral(at, types.get(Scalar::Bool),
                       {written.word->keyword == Keyword::True});
  case Kind::This:
    return getThis(at);
  case Kind::Named:
    return written.type ? fail(at, "expected an expression")
                        : checkName(written.name,
                                    resolve(written.name, /*wantsType=*/false));
  case Kind::Prefix:
    return checkPrefix(written);
  case Kind::Postfix:
    return checkStep(written, checkExpr(*written.operands[0]));
  case Kind::Binary:
    return checkBinary(written);
  case Kind::Conditional: {
    Exprs operands = checkExprs(written.operands);
    return makeChoice(at, operands[0], operands[1], operands[2],
                      rules.skipsOperands);
  }
  case Kind::Call:
    return checkCall(written);
  case Kind::Subscript: {
    Exprs operands = checkExprs(written.operands);
    return checkSubscript(at, operands[0], operands[1]);
  }
  case Kind::Member:
    return checkMember(checkExpr(*written.operands[0]), written.name);
  case Kind::Cast: {
    TypePtr type = resolveType(*written.type);
    return convert(checkExpr(*written.operands[0]), type, /*isExplicit=*/true);
  }
  case Kind::Sizeof:
    return checkSizeof(written);
  case Kind::List:
    return fail(
        at, "a list in braces can only initialize a variable of a named type");
  }
  llvm_unreachable("every kind is checked");
}

} // namespace mlir::hlslres::frontend
