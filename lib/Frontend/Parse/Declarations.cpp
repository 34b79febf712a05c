// Parses declarations.

#include "Parser.h"

#include "llvm/Support/SaveAndRestore.h"

namespace mlir::hlslres::frontend {

syntax::Decl *Parser::makeDecl(syntax::Decl::Kind kind) {
  return arena.make<syntax::Decl>(kind, position);
}

void Parser::declare(const syntax::Name &name, NameKind kind) {
  bool isTemplate = std::exchange(declaresTemplate, false);
  if (isTemplate)
    for (const syntax::NamePart &part : name.parts)
      ownNames.push_back(part.word);
  if (name.empty() || name.isQualified())
    return;
  const Word *word = name.last().word;
  kind.isTemplate |= isTemplate || name.last().hasArguments;
  if (isTemplate)
    names.declareBelow(word, kind);
  names.declare(word, kind);
}

/// Up to the end of the file, or to a closing brace.
ArrayRef<const syntax::Decl *> Parser::parseMembers(Context context) {
  SmallVector<const syntax::Decl *> members;
  while (!at(tok::eof) && !at(tok::r_brace)) {
    Position start = position;
    if (const syntax::Decl *member = parseDeclaration(context))
      members.push_back(member);
    recover(start);
  }
  return arena.copy(members);
}

/// Null for what declares nothing.
const syntax::Decl *Parser::parseDeclaration(Context context) {
  SmallVector<syntax::Attribute, 2> attributes;
  parseAttributes(attributes);
  return parseBareDeclaration(context, attributes);
}

const syntax::Decl *
Parser::parseBareDeclaration(Context context,
                             ArrayRef<syntax::Attribute> attributes) {
  auto level = nest();
  if (accept(tok::semi))
    return nullptr;
  if (at(Keyword::Technique) && context == Context::File) {
    source.warn(position, "effects-syntax", "the technique is ignored");
    while (!at(tok::eof) && !at(tok::l_brace))
      advance();
    skipBalanced();
    return nullptr;
  }
  syntax::Decl *result = nullptr;
  if (at(Keyword::Namespace) && context == Context::File)
    result = parseNamespace();
  else if ((at(Keyword::CBuffer) || at(Keyword::TBuffer)) &&
           context == Context::File)
    result = parseBuffer();
  else if (at(Keyword::Using))
    result = parseUsing();
  else if (at(Keyword::Template) && context != Context::Block)
    result = parseTemplate(context);
  else if (at(Keyword::StaticAssert) ||
           (atName() && peek().word->text == "static_assert"))
    result = parseStaticAssert();
  else
    result = parseSimple(context);
  // An alias has its own after its name.
  if (!attributes.empty() || result->kind != syntax::Decl::Alias)
    result->attributes = arena.copy(attributes);
  return result;
}

/// The declaration of a parameter or a condition has one declarator and no `;`.
syntax::Decl *Parser::parseSimple(Context context, bool isCondition) {
  syntax::Decl *result = makeDecl(syntax::Decl::Simple);
  if (context == Context::Record && atName() && at(tok::l_paren, 1))
    fail(
        "a struct cannot have a constructor, and a method needs a result type");
  result->type = parseType();
  checkDependentName(*result->type);
  bool isSingle = context == Context::Parameter || isCondition;
  if (!isSingle && accept(tok::semi))
    return result;
  SmallVector<syntax::Declarator, 2> declarators;
  do
    declarators.push_back(parseDeclarator(context, *result->type));
  while (!isSingle && !declarators.back().body && accept(tok::comma));
  if (!isSingle && !declarators.back().body)
    expect(tok::semi);
  result->declarators = arena.copy(declarators);
  return result;
}

syntax::Declarator Parser::parseDeclarator(Context context,
                                           const syntax::Type &type) {
  syntax::Declarator result{position};
  bool isGlobal = context == Context::File;
  // A function's result may be an array: `float (f())[2]` or `float f()[2]`.
  bool isWrapped = context != Context::Parameter && accept(tok::l_paren);
  bool mayLackName =
      context == Context::Parameter ||
      (context == Context::Record && at(tok::colon) && !declaresTemplate &&
       !hasAny(type.specifiers, Specifiers::Static | Specifiers::Typedef));
  if (at(tok::ellipsis)) {
    fail("HLSL has no variadic templates or functions");
  } else if (atName() && at(tok::less, 1) && !declaresTemplate) {
    syntax::NamePart part{peek().word, advance()};
    result.name.parts = arena.copy(ArrayRef(part));
  } else if (atName() || at(Keyword::Operator) || !mayLackName) {
    result.name = parseName(/*isType=*/declaresTemplate);
  }
  isWrapped = isWrapped && !accept(tok::r_paren);
  result.isFunction = at(tok::l_paren) && context != Context::Parameter;

  NameKind kind = hasAny(type.specifiers, Specifiers::Typedef)
                      ? NameKind::type()
                      : NameKind::value();
  if (result.isFunction && !result.name.empty())
    kind.isTemplate =
        names.lookUp(result.name.last().word, /*isScoped=*/true).isTemplate;
  declare(result.name, kind);

  if (result.isFunction) {
    auto scope = names.openScope(/*holdsMembers=*/false);
    parseFunction(result);
    if (isWrapped)
      expect(tok::r_paren);
    result.dimensions = parseDimensions();
    parseAnnotations(result, context);
    if (at(tok::l_brace))
      result.body = parseBody();
    return result;
  }
  result.dimensions = parseDimensions();
  SmallVector<syntax::Attribute, 2> attributes;
  parseAttributes(attributes);
  result.attributes = arena.copy(attributes);
  parseAnnotations(result, context);
  if (isGlobal)
    skipEffectAnnotations();
  if (at(tok::l_brace) && !result.name.empty())
    skipEffectState();
  else if (!accept(tok::equal))
    return result;
  else if (at(Keyword::SamplerBlock))
    skipEffectState();
  else
    result.initializer = parseInitializer();
  return result;
}

void Parser::parseFunction(syntax::Declarator &declarator) {
  advance();
  SmallVector<const syntax::Decl *> parameters;
  if (atName() && peek().word->text == "void" && at(tok::r_paren, 1))
    advance();
  if (!at(tok::r_paren)) {
    do {
      SmallVector<syntax::Attribute, 2> attributes;
      parseAttributes(attributes);
      syntax::Decl *parameter = parseSimple(Context::Parameter);
      parameter->attributes = arena.copy(attributes);
      parameters.push_back(parameter);
    } while (accept(tok::comma));
  }
  expect(tok::r_paren);
  declarator.parameters = arena.copy(parameters);
  if (at(Keyword::Specifier) && peek().word->specifier == Specifiers::Const) {
    advance();
    declarator.isConstMethod = true;
  }
}

const syntax::Decl *Parser::parseRecord() {
  auto level = nest();
  syntax::Decl *record = makeDecl(syntax::Decl::Record);
  record->keyword = source.tokens[advance()].word->keyword;
  SmallVector<syntax::Attribute, 2> attributes;
  parseAttributes(attributes);
  record->attributes = arena.copy(attributes);
  if (atName()) {
    record->at = position;
    record->name = parseName(/*isType=*/true);
  }
  declare(record->name, NameKind::type());
  SmallVector<const syntax::Type *> bases;
  if (accept(tok::colon)) {
    do
      bases.push_back(parseType());
    while (accept(tok::comma));
  }
  record->bases = arena.copy(bases);
  if (bases.empty() && !at(tok::l_brace))
    return record;
  record->hasBody = true;
  auto scope = names.openScope(/*holdsMembers=*/true);
  expect(tok::l_brace);
  record->members = parseMembers(Context::Record);
  expect(tok::r_brace);
  return record;
}

const syntax::Decl *Parser::parseEnum() {
  syntax::Decl *result = makeDecl(syntax::Decl::Enum);
  advance();
  if (accept(Keyword::Class) || accept(Keyword::Struct))
    result->keyword = Keyword::Class;
  if (atName()) {
    result->at = position;
    result->name = parseName(/*isType=*/true);
  }
  declare(result->name, NameKind::type());
  if (accept(tok::colon))
    result->type = parseType();
  result->hasBody = accept(tok::l_brace);
  if (!result->hasBody)
    return result;
  SmallVector<syntax::Declarator> enumerators;
  while (!at(tok::r_brace) && !at(tok::eof)) {
    syntax::Declarator &enumerator = enumerators.emplace_back();
    enumerator.at = position;
    enumerator.name = parseName(/*isType=*/false);
    if (result->keyword == Keyword::Class)
      names.declareBelow(enumerator.name.last().word, NameKind::value());
    else
      declare(enumerator.name, NameKind::value());
    if (accept(tok::equal))
      enumerator.initializer = parseConditional();
    if (!accept(tok::comma))
      break;
  }
  expect(tok::r_brace);
  result->declarators = arena.copy(enumerators);
  return result;
}

syntax::Decl *Parser::parseNamespace() {
  syntax::Decl *result = makeDecl(syntax::Decl::Namespace);
  advance();
  if (atName())
    result->name = parseName(/*isType=*/false);
  auto scope = names.openScope(/*holdsMembers=*/true);
  expect(tok::l_brace);
  result->members = parseMembers(Context::File);
  expect(tok::r_brace);
  return result;
}

syntax::Decl *Parser::parseBuffer() {
  syntax::Decl *result = makeDecl(syntax::Decl::Buffer);
  result->keyword = source.tokens[advance()].word->keyword;
  result->at = position;
  syntax::NamePart name{expectName(), result->at};
  result->name.parts = arena.copy(ArrayRef(name));
  syntax::Declarator annotated{position};
  parseAnnotations(annotated, Context::File);
  skipEffectAnnotations();
  result->declarators = arena.copy(ArrayRef(annotated));
  expect(tok::l_brace);
  result->members = parseMembers(Context::File);
  expect(tok::r_brace);
  return result;
}

syntax::Decl *Parser::parseUsing() {
  syntax::Decl *result = makeDecl(syntax::Decl::UsingName);
  advance();
  if (accept(Keyword::Namespace))
    result->kind = syntax::Decl::UsingNamespace;
  accept(Keyword::Typename);
  result->at = position;
  result->name = parseName(/*isType=*/true);
  SmallVector<syntax::Attribute, 2> attributes;
  parseAttributes(attributes);
  result->attributes = arena.copy(attributes);
  if (result->kind == syntax::Decl::UsingName && accept(tok::equal)) {
    result->kind = syntax::Decl::Alias;
    bool isTemplate = std::exchange(declaresTemplate, false);
    result->type = parseTypeWithDimensions();
    checkDependentName(*result->type);
    declaresTemplate = isTemplate;
    declare(result->name, NameKind::type());
  }
  expect(tok::semi);
  return result;
}

syntax::Decl *Parser::parseTemplate(Context context) {
  syntax::Decl *result = makeDecl(syntax::Decl::Template);
  if (options.languageVersion < 2021)
    fail("'template' is a reserved keyword before HLSL 2021");
  advance();
  if (!accept(tok::less))
    result->kind = syntax::Decl::Instantiation;
  auto scope = names.openScope(/*holdsMembers=*/false);
  SmallVector<syntax::TemplateParameter> parameters;
  if (result->kind == syntax::Decl::Template && !acceptClosingAngle()) {
    do {
      syntax::TemplateParameter &parameter = parameters.emplace_back();
      if (at(Keyword::Template))
        fail("a template cannot be the parameter of a template");
      bool isType = (at(Keyword::Typename) || at(Keyword::Class)) &&
                    !at(tok::coloncolon, 2) && !at(tok::less, 2);
      if (isType)
        advance();
      else
        parameter.valueType = parseType();
      if (at(tok::ellipsis))
        fail("HLSL has no variadic templates or functions");
      parameter.at = position;
      NameKind kind = isType ? NameKind::type() : NameKind::value();
      kind.isTemplateParameter = true;
      if (atName())
        names.declare(parameter.name = expectName(), kind);
      if (accept(tok::equal))
        parameter.byDefault = parseTemplateArgument();
    } while (accept(tok::comma));
    if (!acceptClosingAngle())
      fail("expected '>'");
  }
  result->parameters = arena.copy(parameters);
  llvm::SaveAndRestore inTemplate(declaresTemplate, true);
  size_t numOuterNames = ownNames.size();
  const syntax::Decl *inner = parseDeclaration(context);
  ownNames.truncate(numOuterNames);
  if (!inner)
    fail("expected a declaration");
  else
    result->members = arena.copy(ArrayRef(inner));
  return result;
}

syntax::Decl *Parser::parseStaticAssert() {
  syntax::Decl *result = makeDecl(syntax::Decl::StaticAssert);
  advance();
  SmallVector<const syntax::Expr *> arguments;
  parseArguments(arguments);
  if (arguments.empty() || arguments.size() > 2)
    fail("a static assertion takes a condition and a message");
  result->condition = makeExpr(syntax::Expr::List, result->at, arguments);
  expect(tok::semi);
  return result;
}

} // namespace mlir::hlslres::frontend
