// Parses attributes and what follows a colon, and skips the syntax of effects.

#include "Parser.h"

namespace mlir::hlslres::frontend {

void Parser::parseAttributes(SmallVectorImpl<syntax::Attribute> &attributes) {
  auto takeWord = [&] {
    return at(tok::identifier) ? source.tokens[advance()].word : expectName();
  };
  while (accept(tok::l_square)) {
    bool isDouble = accept(tok::l_square);
    do {
      syntax::Attribute attribute{nullptr, nullptr, position, {}};
      attribute.name = takeWord();
      if (accept(tok::coloncolon))
        attribute.scope = std::exchange(attribute.name, takeWord());
      SmallVector<const syntax::Expr *> arguments;
      if (at(tok::l_paren))
        parseArguments(arguments);
      attribute.arguments = arena.copy(arguments);
      attributes.push_back(attribute);
    } while (accept(tok::comma));
    expect(tok::r_square);
    if (isDouble)
      expect(tok::r_square);
  }
}

syntax::Annotation Parser::parseRegister() {
  syntax::Annotation result{syntax::Annotation::Register, advance()};
  expect(tok::l_paren);
  do {
    const Word *word = expectName();
    if (word->text.starts_with("space")) {
      result.detail = word;
      continue;
    }
    result.profile = std::exchange(result.word, word);
    if (accept(tok::l_square)) {
      result.offset = parseExpression();
      expect(tok::r_square);
    }
  } while (accept(tok::comma));
  expect(tok::r_paren);
  // In `register(ps, space1)` the word is the stage.
  if (result.word && !result.profile &&
      result.word->text.substr(1).starts_with("s"))
    std::swap(result.word, result.profile);
  return result;
}

syntax::Annotation Parser::parsePackOffset() {
  syntax::Annotation result{syntax::Annotation::PackOffset, advance()};
  expect(tok::l_paren);
  result.word = expectName();
  if (accept(tok::period))
    result.detail = expectName();
  expect(tok::r_paren);
  return result;
}

void Parser::parseAnnotations(syntax::Declarator &declarator, Context context) {
  SmallVector<syntax::Annotation, 2> annotations;
  while (accept(tok::colon)) {
    if (at(Keyword::Register)) {
      annotations.push_back(parseRegister());
    } else if (at(Keyword::PackOffset)) {
      annotations.push_back(parsePackOffset());
    } else if (context == Context::Record && atName() && at(tok::l_paren, 1)) {
      Position start = position;
      const Word *access = expectName();
      advance();
      // An empty list counts as a qualifier too.
      do
        annotations.push_back({syntax::Annotation::Access, start, access,
                               at(tok::r_paren) ? nullptr : expectName()});
      while (accept(tok::comma));
      expect(tok::r_paren);
    } else if (context == Context::Record && !declarator.isFunction &&
               (!atName() || at(tok::coloncolon, 1))) {
      declarator.bitWidth = parseConditional();
    } else {
      annotations.push_back(
          {syntax::Annotation::Semantic, position, expectName()});
    }
  }
  declarator.annotations = arena.copy(annotations);
}

void Parser::skipEffectAnnotations() {
  if (!at(tok::less))
    return;
  source.warn(position, "effects-syntax",
              "the annotation of an effect is ignored");
  while (!at(tok::eof) && !at(tok::greater))
    advance();
  expect(tok::greater);
}

void Parser::skipEffectState() {
  source.warn(position, "effects-syntax", "the state of an effect is ignored");
  accept(Keyword::SamplerBlock);
  if (!at(tok::l_brace))
    return fail("expected '{'");
  skipBalanced();
}

} // namespace mlir::hlslres::frontend
