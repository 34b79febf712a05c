// Moves through the tokens, and recovers from errors.

#include "Parser.h"

namespace mlir::hlslres::frontend {

const Token &Parser::peek(unsigned ahead) const {
  size_t index = size_t(position) + ahead;
  return hasFailed || index >= source.tokens.size() ? source.tokens.back()
                                                    : source.tokens[index];
}

bool Parser::at(tok::TokenKind kind, unsigned ahead) const {
  return peek(ahead).kind == kind;
}

bool Parser::at(Keyword keyword, unsigned ahead) const {
  return peek(ahead).is(keyword);
}

Position Parser::advance() { return at(tok::eof) ? position : position++; }

void Parser::fail(Position where, const Twine &text) {
  if (std::exchange(hasFailed, true))
    return;
  const Token &token = source.tokens[position];
  if (token.word && token.word->keyword == Keyword::Reserved)
    source.error(position,
                 "'" + token.word->text + "' is a reserved keyword in HLSL");
  else if (token.kind == tok::unknown)
    source.error(position, "this character cannot stand outside a comment");
  else
    source.error(where, text);
}

void Parser::refuseNesting() {
  fail("code is nested more than " + Twine(limits::nesting) + " deep");
  source.giveUp();
}

void Parser::expect(tok::TokenKind kind) {
  // A missing `;` belongs to the line before.
  if (!accept(kind))
    fail(kind == tok::semi && position != 0 ? position - 1 : position,
         "expected '" + Twine(tok::getPunctuatorSpelling(kind)) + "'" +
             (kind == tok::semi ? " after this" : ""));
}

const Word *Parser::expectName() {
  if (atName())
    return source.tokens[advance()].word;
  fail("expected a name");
  return source.words.get("");
}

/// Takes the first character of `>>`, `>=` or `>>=` too.
bool Parser::acceptClosingAngle() {
  constexpr std::pair<tok::TokenKind, tok::TokenKind> rests[] = {
      {tok::greatergreater, tok::greater},
      {tok::greaterequal, tok::equal},
      {tok::greatergreaterequal, tok::greaterequal}};
  for (auto [whole, rest] : rests)
    if (at(whole)) {
      source.tokens[position].kind = rest;
      return true;
    }
  return accept(tok::greater);
}

void Parser::recover(Position start) {
  if (!hasFailed || source.hasGivenUp())
    return;
  hasFailed = false;
  Position fault = std::exchange(position, start);
  // A `for` has semicolons in its parentheses.
  bool isLoop = at(Keyword::For);
  for (unsigned braces = 0, parentheses = 0; !at(tok::eof); advance()) {
    braces += at(tok::l_brace);
    parentheses += isLoop && at(tok::l_paren);
    parentheses -= parentheses != 0 && at(tok::r_paren);
    if (at(tok::r_brace) && braces == 0 && position != start)
      return;
    braces -= braces != 0 && at(tok::r_brace);
    bool mayEnd = at(tok::r_brace) || (at(tok::semi) && parentheses == 0);
    if (mayEnd && braces == 0 && position >= fault && !at(Keyword::Else, 1)) {
      advance();
      return;
    }
  }
  // What is still open would only give more errors.
  source.giveUp();
  hasFailed = true;
}

void Parser::skipBalanced() {
  unsigned open = 0;
  do {
    if (at(tok::eof))
      return fail("expected '}'");
    open += at(tok::l_brace);
    open -= open != 0 && at(tok::r_brace);
    advance();
  } while (open != 0);
}

ArrayRef<const syntax::Decl *> Parser::parseFile() {
  ArrayRef<const syntax::Decl *> members = parseMembers(Context::File);
  if (!at(tok::eof))
    fail("this '}' closes nothing");
  return members;
}

} // namespace mlir::hlslres::frontend
