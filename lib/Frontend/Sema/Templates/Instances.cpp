// Checks the declarations that name one instance of a template.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

/// The instance in the current scope that has the signature of `written`.
Function *Sema::findInstance(const syntax::NamePart &name,
                             const Function &written) {
  auto parameters =
      llvm::map_to_vector(written.parameters, [](const Variable *parameter) {
        return parameter->type;
      });
  Function *best = nullptr;
  unsigned bestSpecificity = 0;
  for (Entity *entity : lookUpIn(*scope, name.word, /*wantsType=*/false)) {
    auto *origin = dyn_cast<Template>(entity);
    Function *function = dyn_cast<Function>(entity);
    if (origin && origin->makes == Template::Functions &&
        !origin->isOnlyDefinition)
      function = instantiateFunction(*origin, name, parameters, written.type);
    unsigned specificity = origin ? getSpecificity(origin->first) : 0;
    if (function && function->instantiation &&
        haveSameParameters(*function, written) &&
        isSame(function->type, written.type) &&
        (!best || specificity > bestSpecificity))
      std::tie(best, bestSpecificity) = std::pair(function, specificity);
  }
  if (!best)
    error(name.at,
          "no template of '" + name.word->text + "' has this instance");
  return best;
}

void Sema::specializeFunction(const syntax::Decl &declaration) {
  const syntax::Declarator &declarator = declaration.declarators.front();
  const syntax::Name &name = declarator.name;
  TypePtr result = resolveType(*declaration.type);
  if (!declarator.isFunction)
    return name.isQualified()
               ? defineStaticMember(declarator, result)
               : error(name.last().at, "a variable cannot be a template");
  Scope *home = findHome(name);
  if (!home)
    return;
  auto inside = enter(home);
  Function *special = makeFunction(declaration, declarator, result, *home);
  Function *instance = findInstance(name.last(), *special);
  if (!instance)
    return;
  instance->definition = nullptr;
  redeclare(*instance, *special);
  if (instance->definition)
    queueInstance(*instance);
}

void Sema::instantiateMethods(const syntax::Decl &written) {
  TypePtr type = resolveType(
      {written.at, Specifiers::None, written.name, written.keyword});
  if (!complete(type, written.at))
    return;
  if (!type->record->instantiation && !written.name.isQualified())
    return error(written.at, quote(type) + " is no instance of a template");
  SmallVector<Function *> methods;
  for (const auto &entry : type->record->scope->names)
    for (Entity *member : entry.second)
      if (auto *method = dyn_cast<Function>(member))
        methods.push_back(method);
  llvm::sort(methods, [](Function *a, Function *b) { return a->at < b->at; });
  for (Function *method : methods)
    queueInstance(*method);
}

/// An explicit instantiation adds nothing to a shader, but finds the errors of
/// an instance that it does not use.
void Sema::checkInstantiation(const syntax::Decl &declaration) {
  bool isSimple = declaration.kind == syntax::Decl::Simple;
  const syntax::Decl *record =
      isSimple ? declaration.type->definition : nullptr;
  if (record && record->kind == syntax::Decl::Record && !record->hasBody &&
      !record->name.empty())
    return instantiateMethods(*record);
  if (!isSimple || declaration.declarators.size() != 1 ||
      declaration.declarators.front().body)
    return error(declaration.at, "expected '<' after 'template'");

  const syntax::Declarator &declarator = declaration.declarators.front();
  const syntax::Name &name = declarator.name;
  if (!declarator.isFunction && !name.isQualified())
    return error(declarator.at, "a variable cannot be a template");
  TypePtr result = resolveType(*declaration.type);
  Scope *home = findHome(name);
  if (!home || !declarator.isFunction)
    return;
  auto inside = enter(home);
  if (Function *instance = findInstance(
          name.last(), *makeFunction(declaration, declarator, result, *home)))
    queueInstance(*instance);
}

} // namespace mlir::hlslres::frontend
