// Parses names and types, and looks ahead to tell them from expressions.

#include "Parser.h"

#include "llvm/Support/SaveAndRestore.h"

namespace mlir::hlslres::frontend {

/// A limit on looking ahead keeps a long run of comparisons linear.
static constexpr unsigned reach = 1024;

std::optional<unsigned> Parser::scanTemplateArguments(unsigned ahead) const {
  int angles = 0, brackets = 0;
  for (unsigned end = ahead + reach; ahead < end; ++ahead) {
    switch (peek(ahead).kind) {
    case tok::l_paren:
    case tok::l_square:
      ++brackets;
      break;
    case tok::r_paren:
    case tok::r_square:
      if (--brackets < 0)
        return std::nullopt;
      break;
    case tok::less:
      angles += brackets == 0;
      break;
    case tok::greater:
    case tok::greatergreater:
      if (brackets == 0 && (angles -= at(tok::greater, ahead) ? 1 : 2) <= 0)
        return ahead + (angles == 0);
      break;
    case tok::semi:
    case tok::l_brace:
    case tok::r_brace:
    case tok::eof:
      return std::nullopt;
    default:
      break;
    }
  }
  return std::nullopt;
}

std::optional<unsigned> Parser::scanParentheses(unsigned ahead) const {
  int depth = 0;
  for (unsigned end = ahead + reach; ahead < end; ++ahead)
    if ((depth += at(tok::l_paren, ahead) - at(tok::r_paren, ahead)) <= 0)
      return ahead + 1;
  return std::nullopt;
}

/// Whether the word that stands `ahead` tokens on has arguments.
bool Parser::opensTemplateArguments(unsigned ahead, bool isScoped) const {
  if (!at(tok::less, ahead + 1))
    return false;
  NameKind kind = names.lookUp(peek(ahead).word, isScoped);
  if (kind.isTemplate && !kind.isValue)
    return true;
  std::optional<unsigned> end = scanTemplateArguments(ahead + 1);
  if (end && isInAngles && isScoped && !kind.isValue)
    return true;
  if (!end || !(at(tok::l_paren, *end) || at(tok::coloncolon, *end)))
    return false;
  // A method of a buffer, or one that its struct declares further down.
  return kind.isTemplate || !kind.isValue ||
         (scanType(ahead + 2) && !at(tok::l_paren, *scanType(ahead + 2)));
}

std::pair<unsigned, const Word *> Parser::scanName(unsigned ahead) const {
  bool isScoped = at(tok::coloncolon, ahead);
  for (ahead += isScoped;; ++ahead, isScoped = true) {
    ahead += isScoped && at(Keyword::Template, ahead);
    if (!atName(ahead))
      return {ahead, nullptr};
    const Word *word = peek(ahead++).word;
    NameKind kind = names.lookUp(word, isScoped);
    if (at(tok::less, ahead) &&
        (kind.isTemplate || (isScoped && !kind.isValue)))
      ahead = scanTemplateArguments(ahead).value_or(ahead);
    if (!at(tok::coloncolon, ahead))
      return {ahead, word};
  }
}

bool Parser::atSpecifier(unsigned ahead) const {
  if (!at(tok::identifier, ahead))
    return false;
  const Word *word = peek(ahead).word;
  return word->keyword == Keyword::Specifier ||
         (word->specifier != Specifiers::None &&
          at(tok::identifier, ahead + 1) &&
          !names.lookUp(word, /*isScoped=*/false).isType);
}

std::optional<unsigned> Parser::scanType(unsigned ahead) const {
  bool isSure = false;
  for (; atSpecifier(ahead) || at(Keyword::Typename, ahead) ||
         at(Keyword::Struct, ahead) || at(Keyword::Class, ahead) ||
         at(Keyword::Enum, ahead) || at(Keyword::Interface, ahead);
       ++ahead)
    isSure = true;
  if (at(Keyword::Decltype, ahead))
    return scanParentheses(ahead + 1);
  auto [end, word] = scanName(ahead);
  if (!word)
    return isSure ? std::optional(ahead) : std::nullopt;
  NameKind kind = names.lookUp(word, word != peek(ahead).word);
  if (!isSure && !kind.isType)
    return std::nullopt;
  while (at(Keyword::Specifier, end))
    ++end;
  return end;
}

bool Parser::atDeclaration() const {
  if (at(Keyword::Using) || at(Keyword::StaticAssert) || at(Keyword::Template))
    return true;
  if (atName() && !atSpecifier() && at(tok::less, 1) &&
      !names.lookUp(peek().word, /*isScoped=*/false).isValue)
    if (std::optional<unsigned> end = scanTemplateArguments(1);
        end && atName(*end))
      return true;
  auto [end, word] = scanName(0);
  if (word)
    return at(tok::identifier, end) ||
           ((at(tok::star, end) || at(tok::amp, end)) &&
            !names.lookUp(word, word != peek().word).isValue && scanType(0));
  return scanType(0).has_value();
}

const Word *Parser::parseOperatorName() {
  std::string name = "operator";
  const char *sign = tok::getPunctuatorSpelling(peek().kind);
  if (!sign) {
    fail("conversion operators cannot be overloaded");
    return source.words.get(name);
  }
  bool isCall = at(tok::l_paren), isSubscript = at(tok::l_square);
  advance();
  if (isCall || isSubscript)
    expect(isCall ? tok::r_paren : tok::r_square);
  return source.words.get(name + sign +
                          (isCall        ? ")"
                           : isSubscript ? "]"
                                         : ""));
}

syntax::TemplateArgument Parser::parseTemplateArgument() {
  llvm::SaveAndRestore inAngles(isInAngles, true);
  // A name that may be either is left to semantic analysis.
  std::optional<unsigned> end = scanType(0);
  auto [nameEnd, word] = scanName(0);
  if (end && !at(tok::l_paren, *end) &&
      !(word && nameEnd == *end && word != peek().word &&
        !at(tok::l_square, *end)))
    return {parseTypeWithDimensions(), nullptr};
  return {nullptr, parseConditional()};
}

syntax::Name Parser::parseName(bool isType, bool isMember) {
  auto level = nest();
  syntax::Name name;
  name.isGlobal = accept(tok::coloncolon);
  SmallVector<syntax::NamePart, 2> parts;
  do {
    bool isScoped = isMember || name.isGlobal || !parts.empty();
    bool isTemplate = isScoped && accept(Keyword::Template);
    syntax::NamePart &part = parts.emplace_back();
    part.at = position;
    if (accept(Keyword::Operator)) {
      part.word = parseOperatorName();
      break;
    }
    part.hasArguments =
        atName() && at(tok::less, 1) &&
        (isType || isTemplate || opensTemplateArguments(0, isScoped));
    part.word = expectName();
    if (!part.hasArguments)
      continue;
    advance();
    SmallVector<syntax::TemplateArgument, 4> arguments;
    if (!acceptClosingAngle()) {
      do
        arguments.push_back(parseTemplateArgument());
      while (accept(tok::comma));
      if (!acceptClosingAngle())
        fail("expected '>'");
    }
    part.arguments = arena.copy(arguments);
  } while (accept(tok::coloncolon));
  name.parts = arena.copy(parts);
  return name;
}

const syntax::Expr *Parser::parseDecltypeOperand() {
  auto level = nest();
  llvm::SaveAndRestore inAngles(isInAngles, false);
  expect(tok::l_paren);
  bool isEnclosed =
      at(tok::l_paren) && at(tok::r_paren, scanParentheses(0).value_or(0));
  const syntax::Expr *operand = parseExpression();
  if (isEnclosed && (operand->kind == syntax::Expr::Named ||
                     operand->kind == syntax::Expr::Member))
    fail(operand->at, "'__decltype' of a name in parentheses is not supported");
  expect(tok::r_paren);
  if (at(tok::coloncolon))
    fail("'::' after '__decltype' is not supported");
  return operand;
}

syntax::Type *Parser::parseType() {
  auto *type = arena.make<syntax::Type>(position);
  while (atSpecifier())
    type->specifiers |= source.tokens[advance()].word->specifier;
  type->at = position;
  if (at(Keyword::Struct) || at(Keyword::Class) || at(Keyword::Interface) ||
      at(Keyword::Enum)) {
    bool isScopedEnum = at(Keyword::Class, 1) || at(Keyword::Struct, 1);
    unsigned end = scanName(1 + isScopedEnum).first;
    end = at(tok::less, end) ? scanTemplateArguments(end).value_or(end) : end;
    if (at(tok::l_brace, end) || at(tok::colon, end) || at(tok::semi, end) ||
        at(tok::l_square, 1)) {
      type->definition = at(Keyword::Enum) ? parseEnum() : parseRecord();
    } else {
      type->tag = source.tokens[advance()].word->keyword;
      type->name = parseName(/*isType=*/true);
      names.declareBelow(type->name.last().word, NameKind::type());
    }
  } else if (accept(Keyword::Typename) || atName() || at(tok::coloncolon)) {
    type->name = parseName(/*isType=*/true);
  } else if (accept(Keyword::Decltype)) {
    type->operand = parseDecltypeOperand();
  } else {
    fail("expected a type");
  }
  while (atSpecifier())
    type->specifiers |= source.tokens[advance()].word->specifier;
  if (at(tok::star) || at(tok::amp) || at(tok::ampamp))
    fail(at(tok::star) ? "HLSL has no pointers" : "HLSL has no references");
  return type;
}

/// C++ wants `typename` and `template` where a template's parameters decide
/// what a name is. We could do without, but DXC would refuse the shader.
void Parser::checkDependentName(const syntax::Type &type) {
  if (hasFailed || !type.name.isQualified())
    return;
  ArrayRef<Token> tokens = source.tokens;
  auto isParameter = [&](Position where) {
    return tokens[where].is(Keyword::None) &&
           names.lookUp(tokens[where].word, /*isScoped=*/false)
               .isTemplateParameter &&
           tokens[where - 1].kind != tok::coloncolon;
  };
  bool isDependent = false;
  for (auto [outer, inner] :
       llvm::zip(type.name.parts, type.name.parts.drop_front())) {
    // Inside a struct's template, its own members are known.
    isDependent |= !llvm::is_contained(ownNames, outer.word) &&
                   llvm::any_of(llvm::seq(outer.at, inner.at), isParameter);
    if (isDependent && inner.hasArguments &&
        !tokens[inner.at - 1].is(Keyword::Template))
      return source.error(inner.at, "'" + inner.word->text +
                                        "' depends on a template's parameter, "
                                        "so it needs 'template' before it");
  }
  if (isDependent && type.tag == Keyword::None &&
      !tokens[type.at].is(Keyword::Typename))
    source.error(type.at, "this type depends on a template's parameter, so it "
                          "needs 'typename' before it");
}

const syntax::Type *Parser::parseTypeWithDimensions() {
  syntax::Type *type = parseType();
  type->dimensions = parseDimensions();
  return type;
}

ArrayRef<const syntax::Expr *> Parser::parseDimensions() {
  llvm::SaveAndRestore inAngles(isInAngles, false);
  SmallVector<const syntax::Expr *, 2> dimensions;
  while (at(tok::l_square) && !at(tok::l_square, 1)) {
    advance();
    dimensions.push_back(at(tok::r_square) ? nullptr : parseExpression());
    expect(tok::r_square);
  }
  return arena.copy(dimensions);
}

} // namespace mlir::hlslres::frontend
