// Sorts declarations by their kind, and checks those that only give names.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

/// `statements` is null outside a function.
void Sema::checkDeclaration(const syntax::Decl &declaration,
                            SmallVectorImpl<Stmt *> *statements) {
  auto level = nest(declaration.at);
  if (source.hasGivenUp())
    return;
  source.numTraces += declaration.kind != syntax::Decl::Simple;
  switch (declaration.kind) {
  case syntax::Decl::Namespace:
    return checkNamespace(declaration);
  case syntax::Decl::Buffer:
    return checkBuffer(declaration);
  case syntax::Decl::Alias: {
    TypePtr type = resolveType(*declaration.type);
    if (isA(type, ObjectClass::InlineType) && type->element &&
        !declaration.attributes.empty()) {
      type->element->record->attributes =
          checkAttributes(declaration.attributes, OnVariable);
      program.hasTypeAttributes = true;
    }
    return declareAlias(declaration.name.last(), type, *declaration.type);
  }
  case syntax::Decl::UsingName:
  case syntax::Decl::UsingNamespace:
    return checkUsing(declaration);
  case syntax::Decl::Template:
    return checkTemplate(declaration);
  case syntax::Decl::Instantiation:
    return checkInstantiation(*declaration.members.front());
  case syntax::Decl::StaticAssert:
    return checkStaticAssert(declaration);
  default:
    return checkSimple(declaration, statements);
  }
}

void Sema::checkSimple(const syntax::Decl &declaration,
                       SmallVectorImpl<Stmt *> *statements) {
  const syntax::Type &written = *declaration.type;
  const Word *word = written.name.getPlainWord();
  // A null type is taken from the initializer.
  bool isDeduced = word && word->text == "auto";
  TypePtr base = isDeduced ? nullptr : resolveType(written);
  for (const syntax::Declarator &declarator : declaration.declarators) {
    bool isTypedef = hasAny(written.specifiers, Specifiers::Typedef);
    if (isDeduced &&
        (isTypedef || !declarator.initializer ||
         !declarator.dimensions.empty() || declarator.name.isQualified())) {
      error(declarator.at, "'auto' needs a variable with an initializer");
    } else if (isTypedef) {
      if (base->record && base->record->fullName.empty())
        base->record->fullName = declarator.name.last().word->text;
      declareAlias(declarator.name.last(),
                   applyDimensions(base, declarator.dimensions, declarator.at),
                   written);
    } else if (declarator.isFunction) {
      if (written.definition)
        error(written.at, "a type cannot be defined as a function's result");
      else if (statements && declarator.body)
        error(declarator.at, "a function cannot be defined inside another");
      else
        declareFunction(declaration, declarator, base);
    } else if (declarator.name.isQualified()) {
      defineStaticMember(declarator, base);
    } else if (scope->record &&
               !hasAny(written.specifiers, Specifiers::Static)) {
      declareField(declaration, declarator, base ? base : errorType);
    } else if (Variable *variable = declareVariable(
                   declaration, declarator, base, statements != nullptr);
               statements) {
      statements->push_back(makeStmt(Stmt::Declare, declarator.at));
      statements->back()->variable = variable;
    }
  }
}

void Sema::declareAlias(const syntax::NamePart &name, TypePtr type,
                        const syntax::Type &written) {
  // A name may be given twice to one type.
  for (const Entity *known : scope->names.lookup(name.word))
    if (known->kind == Entity::Type && isSame(known->type, type))
      return;
  declare(makeAlias(name.word, name.at, type, isConst(written)));
}

void Sema::checkNamespace(const syntax::Decl &declaration) {
  Scope *inner = scope;
  syntax::NamePart unnamed{source.words.get("(unnamed)"), declaration.at};
  for (const syntax::NamePart &part :
       declaration.name.empty() ? ArrayRef(unnamed) : declaration.name.parts) {
    Entity *found = nullptr;
    for (Entity *known : inner->names.lookup(part.word))
      if (known->kind == Entity::Namespace)
        found = known;
    if (!found) {
      found = arena.make<Entity>(Entity::Namespace, part.word, part.at);
      found->scope =
          makeScope(inner, declaration.name.empty() ? nullptr : part.word);
      found->scope->isNamespace = true;
      declare(found, *inner);
      if (declaration.name.empty())
        inner->opened.push_back(found->scope);
    }
    inner = found->scope;
  }
  auto inside = enter(inner);
  for (const syntax::Decl *member : declaration.members)
    checkDeclaration(*member);
}

void Sema::checkUsing(const syntax::Decl &declaration) {
  const syntax::Name &name = declaration.name;
  bool wantsNamespace = declaration.kind == syntax::Decl::UsingNamespace;
  Scope *within = name.isQualified() ? resolveQualifiers(name) : nullptr;
  if (name.isQualified() && !within)
    return;
  Entities found = within ? lookUpIn(*within, name.last().word, wantsNamespace)
                          : lookUp(name.last().word, wantsNamespace);
  if (found.empty())
    return reportUnknown(name, "use of undeclared identifier", within);
  if (wantsNamespace != (found.front()->kind == Entity::Namespace))
    return error(declaration.at, wantsNamespace
                                     ? "expected a namespace"
                                     : "a namespace needs 'using namespace'");
  if (wantsNamespace)
    return scope->opened.push_back(found.front()->scope);
  for (Entity *entity : found)
    if (!llvm::is_contained(scope->names.lookup(entity->name), entity))
      declare(entity);
}

void Sema::checkStaticAssert(const syntax::Decl &declaration) {
  ArrayRef<const syntax::Expr *> arguments = declaration.condition->operands;
  if (evaluateInteger(*arguments[0], "a static assertion") != 0)
    return;
  const syntax::Expr *message = arguments.back();
  error(declaration.at,
        "the static assertion fails" + (message->kind == syntax::Expr::String
                                            ? ": " + message->word->text
                                            : ""));
}

} // namespace mlir::hlslres::frontend
