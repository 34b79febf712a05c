// Parses expressions.

#include "Parser.h"

#include "Frontend/Builtins/Objects.h"
#include "Frontend/Lex/Files.h"
#include "Frontend/Lex/Literals.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::hlslres::frontend {

using ExprKind = syntax::Expr::Kind;

syntax::Expr *Parser::makeExpr(ExprKind kind, Position where,
                               ArrayRef<const syntax::Expr *> operands,
                               tok::TokenKind sign) {
  auto *result =
      arena.make<syntax::Expr>(kind, where, arena.copy(operands), sign);
  for (const syntax::Expr *operand : operands)
    result->depth = std::max(result->depth, operand->depth + 1);
  if (depth + result->depth > limits::nesting)
    refuseNesting();
  return result;
}

/// 0 if the sign is no binary operator.
static unsigned getPrecedence(tok::TokenKind sign) {
  // clang-format off
  switch (sign) {
  case tok::pipepipe: return 1;
  case tok::ampamp: return 2;
  case tok::pipe: return 3;
  case tok::caret: return 4;
  case tok::amp: return 5;
  case tok::equalequal: case tok::exclaimequal: return 6;
  case tok::less: case tok::lessequal: case tok::greater: case tok::greaterequal:
    return 7;
  case tok::lessless: case tok::greatergreater: return 8;
  case tok::plus: case tok::minus: return 9;
  case tok::star: case tok::slash: case tok::percent: return 10;
  default: return 0;
  }
  // clang-format on
}

static bool isAssignmentSign(tok::TokenKind sign) {
  return llvm::is_contained({tok::equal, tok::plusequal, tok::minusequal,
                             tok::starequal, tok::slashequal, tok::percentequal,
                             tok::ampequal, tok::pipeequal, tok::caretequal,
                             tok::lesslessequal, tok::greatergreaterequal},
                            sign);
}

const syntax::Expr *Parser::parseExpression() {
  const syntax::Expr *left = parseAssignment();
  while (at(tok::comma)) {
    Position where = advance();
    left = makeExpr(ExprKind::Binary, where, {left, parseAssignment()},
                    tok::comma);
  }
  return left;
}

const syntax::Expr *Parser::parseAssignment() {
  const syntax::Expr *target = parseConditional();
  tok::TokenKind sign = peek().kind;
  if (!isAssignmentSign(sign))
    return target;
  auto level = nest();
  Position where = advance();
  return makeExpr(ExprKind::Binary, where, {target, parseAssignment()}, sign);
}

const syntax::Expr *Parser::parseInitializer() {
  if (!at(tok::l_brace))
    return parseAssignment();
  auto level = nest();
  Position where = advance();
  SmallVector<const syntax::Expr *> items;
  while (!at(tok::r_brace) && !at(tok::eof)) {
    items.push_back(parseInitializer());
    if (!accept(tok::comma))
      break;
  }
  expect(tok::r_brace);
  return makeExpr(ExprKind::List, where, items);
}

const syntax::Expr *Parser::parseConditional() {
  const syntax::Expr *condition = parseBinary(1);
  if (!at(tok::question))
    return condition;
  auto level = nest();
  Position where = advance();
  const syntax::Expr *ifTrue = parseExpression();
  expect(tok::colon);
  return makeExpr(ExprKind::Conditional, where,
                  {condition, ifTrue, parseAssignment()});
}

const syntax::Expr *Parser::parseBinary(unsigned minPrecedence) {
  const syntax::Expr *left = parseUnary();
  for (;;) {
    tok::TokenKind sign = peek().kind;
    unsigned precedence = getPrecedence(sign);
    if (precedence < minPrecedence ||
        (isInAngles && (sign == tok::greater || sign == tok::greatergreater)))
      return left;
    Position where = advance();
    left = makeExpr(ExprKind::Binary, where,
                    {left, parseBinary(precedence + 1)}, sign);
  }
}

bool Parser::atCast() const {
  if (!at(tok::l_paren))
    return false;
  std::optional<unsigned> type = scanType(1);
  auto [end, word] = scanName(1);
  if (type && !word)
    return !at(tok::l_paren, *type);
  if (type && at(tok::l_square, *type))
    return !names.lookUp(word, word != peek(1).word).isValue;
  end = type.value_or(end);
  if (!word || !at(tok::r_paren, end))
    return false;
  // An operand cannot follow a value.
  if (at(tok::identifier, end + 1) || at(tok::numeric_constant, end + 1))
    return true;
  return type && (at(tok::l_paren, end + 1) ||
                  !names.lookUp(word, word != peek(1).word).isValue ||
                  parseNumericName(word->text));
}

const syntax::Expr *Parser::parseSizeof() {
  Position where = advance();
  std::optional<unsigned> end = at(tok::l_paren) ? scanType(1) : std::nullopt;
  if (!end || at(tok::l_paren, *end))
    return makeExpr(ExprKind::Sizeof, where, parseUnary());
  // A name that may be either is left to semantic analysis.
  if (at(tok::r_paren, *end) && scanName(1).first == *end)
    return makeExpr(ExprKind::Sizeof, where, parsePrimary());
  syntax::Expr *result = makeExpr(ExprKind::Sizeof, where);
  advance();
  result->type = parseTypeWithDimensions();
  expect(tok::r_paren);
  return result;
}

const syntax::Expr *Parser::parseUnary() {
  auto level = nest();
  tok::TokenKind sign = peek().kind;
  if (llvm::is_contained({tok::plus, tok::minus, tok::exclaim, tok::tilde,
                          tok::plusplus, tok::minusminus},
                         sign)) {
    Position where = advance();
    return makeExpr(ExprKind::Prefix, where, parseUnary(), sign);
  }
  if (at(Keyword::Sizeof))
    return parseSizeof();
  if (!atCast())
    return parsePostfix(parsePrimary());
  Position where = advance();
  const syntax::Type *type = parseTypeWithDimensions();
  expect(tok::r_paren);
  syntax::Expr *cast = makeExpr(ExprKind::Cast, where, parseUnary());
  cast->type = type;
  return cast;
}

void Parser::parseArguments(SmallVectorImpl<const syntax::Expr *> &arguments) {
  llvm::SaveAndRestore inAngles(isInAngles, false);
  expect(tok::l_paren);
  if (!at(tok::r_paren)) {
    do
      arguments.push_back(parseAssignment());
    while (accept(tok::comma));
  }
  expect(tok::r_paren);
}

const syntax::Expr *Parser::parsePostfix(const syntax::Expr *operand) {
  for (;;) {
    Position where = position;
    tok::TokenKind sign = peek().kind;
    if (sign == tok::l_paren) {
      SmallVector<const syntax::Expr *> operands{operand};
      parseArguments(operands);
      operand = makeExpr(ExprKind::Call, operand->at, operands);
    } else if (accept(tok::l_square)) {
      llvm::SaveAndRestore inAngles(isInAngles, false);
      operand =
          makeExpr(ExprKind::Subscript, where, {operand, parseExpression()});
      expect(tok::r_square);
    } else if (accept(tok::period)) {
      syntax::Expr *member = makeExpr(ExprKind::Member, position, operand);
      member->name = parseName(/*isType=*/false, /*isMember=*/true);
      operand = member;
    } else if (accept(tok::plusplus) || accept(tok::minusminus)) {
      operand = makeExpr(ExprKind::Postfix, where, operand, sign);
    } else {
      return operand;
    }
  }
}

const syntax::Expr *Parser::parsePrimary() {
  if (accept(tok::l_paren)) {
    llvm::SaveAndRestore inAngles(isInAngles, false);
    const syntax::Expr *inner = parseExpression();
    expect(tok::r_paren);
    return inner;
  }
  syntax::Expr *result = makeExpr(ExprKind::Named, position);
  if (atName() || at(tok::coloncolon) || at(Keyword::Operator)) {
    result->name = parseName(/*isType=*/false);
    return result;
  }
  if (at(Keyword::Typename) || at(Keyword::Specifier) ||
      at(Keyword::Decltype)) {
    // Such as `unsigned int(x)`.
    result->type = parseType();
    return result;
  }
  if (at(tok::string_literal)) {
    std::string text;
    while (at(tok::string_literal))
      text += unquote(source.tokens[advance()].word->text);
    result->kind = ExprKind::String;
    result->word = source.words.get(splitInfinities(text));
    return result;
  }
  if (at(tok::numeric_constant))
    result->kind = ExprKind::Number;
  else if (at(tok::char_constant))
    result->kind = ExprKind::Character;
  else if (at(Keyword::True) || at(Keyword::False))
    result->kind = ExprKind::Boolean;
  else if (at(Keyword::This))
    result->kind = ExprKind::This;
  else
    fail("expected an expression");
  result->word = source.tokens[advance()].word;
  return result;
}

} // namespace mlir::hlslres::frontend
