// Parses statements.

#include "Parser.h"

namespace mlir::hlslres::frontend {

syntax::Stmt *Parser::parseBody() {
  if (std::optional<Position> end = source.idleBodies.getEndIfIdle(position))
    return arena.make<syntax::Stmt>(syntax::Stmt::Idle,
                                    std::exchange(position, *end + 1));
  unsigned numTraces = source.numTraces;
  syntax::Stmt *body = parseBlock();
  if (source.numTraces == numTraces)
    source.idleBodies.noteParsed(body->at);
  return body;
}

syntax::Stmt *Parser::parseBlock() {
  auto *block = arena.make<syntax::Stmt>(syntax::Stmt::Block, position);
  auto scope = names.openScope(/*holdsMembers=*/false);
  expect(tok::l_brace);
  SmallVector<const syntax::Stmt *> statements;
  while (!at(tok::eof) && !at(tok::r_brace)) {
    Position start = position;
    statements.push_back(parseStatement());
    recover(start);
  }
  block->statements = arena.copy(statements);
  block->end = position;
  expect(tok::r_brace);
  return block;
}

const syntax::Stmt *Parser::parseStatement() {
  auto level = nest();
  SmallVector<syntax::Attribute, 2> attributes;
  parseAttributes(attributes);
  syntax::Stmt *statement =
      at(tok::l_brace)
          ? parseBlock()
          : arena.make<syntax::Stmt>(syntax::Stmt::Block, position);
  statement->attributes = arena.copy(attributes);
  if (statement->end == 0)
    parseStatementInto(*statement);
  return statement;
}

/// The body of a branch or a loop. A label there keeps its statement with it.
const syntax::Stmt *Parser::parseSubstatement() {
  auto scope = names.openScope(/*holdsMembers=*/false);
  SmallVector<const syntax::Stmt *, 2> statements;
  do
    statements.push_back(parseStatement());
  while (statements.back()->kind == syntax::Stmt::Case);
  if (statements.size() == 1)
    return statements.front();
  auto *block =
      arena.make<syntax::Stmt>(syntax::Stmt::Block, statements[0]->at);
  block->statements = arena.copy(statements);
  return block;
}

void Parser::parseCondition(syntax::Stmt &statement) {
  if (atDeclaration())
    statement.declaration = parseSimple(Context::Block, /*isCondition=*/true);
  else
    statement.value = parseExpression();
}

void Parser::parseFor(syntax::Stmt &statement) {
  auto scope = names.openScope(/*holdsMembers=*/false);
  expect(tok::l_paren);
  statement.start = parseStatement();
  if (statement.start->kind > syntax::Stmt::Expression || statement.start->end)
    fail(statement.start->at, "expected an expression or a declaration");
  if (!at(tok::semi))
    parseCondition(statement);
  expect(tok::semi);
  if (!at(tok::r_paren))
    statement.step = parseExpression();
  expect(tok::r_paren);
  statement.body = parseSubstatement();
}

void Parser::parseStatementInto(syntax::Stmt &statement) {
  using Kind = syntax::Stmt::Kind;
  constexpr std::pair<Keyword, Kind> kinds[] = {
      {Keyword::If, Kind::If},
      {Keyword::Switch, Kind::Switch},
      {Keyword::While, Kind::While},
      {Keyword::Do, Kind::Do},
      {Keyword::For, Kind::For},
      {Keyword::Case, Kind::Case},
      {Keyword::Default, Kind::Case},
      {Keyword::Break, Kind::Break},
      {Keyword::Continue, Kind::Continue},
      {Keyword::Discard, Kind::Discard},
      {Keyword::Return, Kind::Return}};
  if (accept(tok::semi))
    return;
  const auto *known =
      llvm::find_if(kinds, [&](auto entry) { return at(entry.first); });
  if (known == std::end(kinds)) {
    if (atDeclaration() || (atName() && peek().word->text == "static_assert")) {
      statement.kind = Kind::Declaration;
      statement.declaration = parseBareDeclaration(
          Context::Block, std::exchange(statement.attributes, {}));
      return;
    }
    statement.kind = Kind::Expression;
    statement.value = parseExpression();
    return expect(tok::semi);
  }

  advance();
  switch (statement.kind = known->second) {
  case Kind::If:
  case Kind::Switch:
  case Kind::While: {
    auto scope = names.openScope(/*holdsMembers=*/false);
    expect(tok::l_paren);
    parseCondition(statement);
    expect(tok::r_paren);
    statement.body = parseSubstatement();
    if (statement.kind == Kind::If && accept(Keyword::Else))
      statement.otherwise = parseSubstatement();
    return;
  }
  case Kind::For:
    return parseFor(statement);
  case Kind::Do:
    statement.body = parseSubstatement();
    if (!accept(Keyword::While))
      fail("expected 'while'");
    expect(tok::l_paren);
    statement.value = parseExpression();
    expect(tok::r_paren);
    break;
  case Kind::Case:
    if (known->first == Keyword::Case)
      statement.value = parseConditional();
    return expect(tok::colon);
  case Kind::Return:
    if (!at(tok::semi))
      statement.value = parseExpression();
    break;
  default:
    break;
  }
  expect(tok::semi);
}

} // namespace mlir::hlslres::frontend
