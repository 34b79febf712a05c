// Declares templates, and instantiates them by checking their syntax again
// with the parameters bound.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

using Values = std::vector<TemplateValue>;

static SmallVector<std::optional<TemplateValue>, 4>
asBindings(ArrayRef<TemplateValue> values) {
  return {values.begin(), values.end()};
}

Template *Sema::declareTemplate(const syntax::NamePart &name,
                                Template::Makes makes, Pattern pattern) {
  // Two templates of functions are told apart only by their instances.
  for (Entity *entity : scope->names.lookup(name.word))
    if (auto *known = dyn_cast<Template>(entity);
        known && makes == Template::Structs && known->makes == makes &&
        known->first.getParameters().size() == pattern.getParameters().size()) {
      if (!pattern.getInner().type->definition->hasBody)
        return known;
      if (known->last.getInner().type->definition->hasBody)
        break;
      known->last = pattern;
      return known;
    }
  auto *result = arena.make<Template>(
      Entity{Entity::Template, name.word, name.at, nullptr, nullptr, scope},
      makes, pattern, pattern);
  declare(result);
  return result;
}

void Sema::checkTemplate(const syntax::Decl &declaration) {
  Pattern pattern{&declaration, scope};
  const syntax::Decl *inner = &pattern.getInner();
  if (inner->kind == syntax::Decl::Alias) {
    declareTemplate(inner->name.last(), Template::Aliases, pattern);
    return;
  }
  bool isMemberTemplate = inner->kind == syntax::Decl::Template;
  while (inner->kind == syntax::Decl::Template)
    inner = inner->members.front();
  const syntax::Decl *record =
      inner->kind == syntax::Decl::Simple && inner->declarators.empty()
          ? inner->type->definition
          : nullptr;
  if (record ? record->kind != syntax::Decl::Record || record->name.empty()
             : inner->kind != syntax::Decl::Simple ||
                   inner->declarators.size() != 1)
    return error(declaration.at,
                 "a template declares one struct, function or alias");
  const syntax::Name &name =
      record ? record->name : inner->declarators.front().name;

  // Finds the struct's template that `name` names up to part `last`.
  auto findStruct = [&](size_t last) -> Template * {
    syntax::Name start{name.isGlobal, name.parts.take_front(last + 1)};
    Scope *within = start.isQualified() ? resolveQualifiers(start) : nullptr;
    Entities found =
        within ? lookUpIn(*within, start.last().word, /*wantsType=*/true)
               : lookUp(start.last().word, /*wantsType=*/true);
    auto *origin = found.empty() ? nullptr : dyn_cast<Template>(found.front());
    if (origin && origin->makes == Template::Structs)
      return origin;
    error(start.last().at,
          "'" + start.last().word->text + "' is no template of a struct");
    return nullptr;
  };
  const auto *templated =
      llvm::find_if(name.parts, [](const syntax::NamePart &part) {
        return part.hasArguments;
      });
  if (templated < &name.last() && !declaration.parameters.empty()) {
    if (Template *origin = findStruct(templated - name.parts.begin()))
      origin->outerMembers.push_back(pattern);
  } else if (isMemberTemplate) {
    error(declaration.at,
          "this specialization of a member's template is not supported");
  } else if (record && name.last().hasArguments) {
    if (Template *origin = findStruct(name.parts.size() - 1))
      origin->specializations.push_back(pattern);
  } else if (!record && declaration.parameters.empty()) {
    specializeFunction(*inner);
  } else if (!record && !inner->declarators.front().isFunction) {
    error(name.last().at, "a variable cannot be a template");
  } else if (name.last().hasArguments) {
    error(name.last().at, "a function cannot be specialized in part");
  } else if (Scope *home = findHome(name)) {
    // The definition of a member's template is found by its instances.
    auto inside = enter(home);
    Template *made = declareTemplate(
        name.last(), record ? Template::Structs : Template::Functions,
        {&declaration, home});
    made->isOnlyDefinition = name.isQualified() && !record;
  }
}

Scope *Sema::bind(const Pattern &pattern,
                  ArrayRef<std::optional<TemplateValue>> values,
                  Scope *parent) {
  auto inside = enter(makeScope(parent));
  scope->holdsTemplateParameters = true;
  for (auto [parameter, value] : llvm::zip(pattern.getParameters(), values)) {
    if (!value)
      continue;
    if (!parameter.valueType) {
      declare(makeAlias(parameter.name, parameter.at,
                        value->type ? value->type : errorType, value->isConst));
      continue;
    }
    TypePtr type = resolveType(*parameter.valueType);
    if (type != errorType &&
        (!type->isNumeric() || type->numLeaves != 1 || isFloat(type->scalar)))
      type = failType(parameter.at,
                      "a template's parameter cannot be " + quote(type));
    declare(arena.make<Entity>(
        Entity::Value, parameter.name, parameter.at, type,
        makeLiteral(parameter.at, type,
                    fit({uint64_t(value->number)}, type->scalar))));
  }
  return scope;
}

bool Sema::isDependent(const syntax::Name &name) {
  if (name.empty())
    return false;
  const Scope *home = scope;
  while (home && !home->names.contains(name.parts.front().word))
    home = home->parent;
  return (home && home->holdsTemplateParameters) ||
         llvm::any_of(name.last().arguments,
                      [&](const syntax::TemplateArgument &argument) {
                        return isDependent(argument.type
                                               ? argument.type->name
                                               : argument.value->name);
                      });
}

/// Adds the written arguments behind those in `bindings`.
bool Sema::readArguments(const Pattern &pattern,
                         ArrayRef<syntax::TemplateArgument> written,
                         Position at, Bindings &bindings) {
  ArrayRef<syntax::TemplateParameter> parameters =
      pattern.getParameters().drop_front(bindings.size());
  if (written.size() > parameters.size())
    return error(at, "there are too many template arguments"), false;
  for (auto [argument, parameter] : llvm::zip(written, parameters)) {
    TemplateValue value;
    if (!parameter.valueType) {
      value = resolveWithConst(argument);
      if (value.type == errorType)
        return false;
      if (options.ignoresElementOrder &&
          value.type->getInnermost()->is(SourceType::Matrix))
        value.type = value.type->plain;
    } else if (!argument.value) {
      return error(argument.type->at,
                   "this template argument must be a number"),
             false;
    } else if (auto number =
                   evaluateInteger(*argument.value, "this template argument")) {
      value.number = *number;
    } else {
      return false;
    }
    bindings.push_back(value);
  }
  return true;
}

std::optional<Values> Sema::addDefaults(const Pattern &pattern,
                                        Bindings bindings, Position at) {
  bindings.resize(pattern.getParameters().size());
  Values values;
  for (auto [parameter, value] :
       llvm::zip_equal(pattern.getParameters(), bindings)) {
    if (!value && !parameter.byDefault.type && !parameter.byDefault.value)
      return error(at, "there are too few template arguments"), std::nullopt;
    if (!value) {
      Bindings before = asBindings(values);
      auto inside = enter(bind(pattern, before, pattern.scope));
      if (!readArguments(pattern, parameter.byDefault, at, before))
        return std::nullopt;
      value = before.back();
    }
    values.push_back(*value);
  }
  return values;
}

/// Null past a limit.
const Instantiation *Sema::makeInstantiation(Template &origin,
                                             ArrayRef<TemplateValue> values,
                                             Position at) {
  unsigned level = instantiation ? instantiation->depth + 1 : 1;
  if (level <= limits::templateDepth &&
      ++numInstantiations <= limits::instantiations)
    return arena.make<Instantiation>(&origin, arena.copy(values), at,
                                     instantiation, level);
  llvm::SaveAndRestore<unsigned *> aloud(quietErrors, nullptr);
  if (level > limits::templateDepth)
    error(at, "templates are instantiated more than " +
                  Twine(limits::templateDepth) + " deep");
  else
    error(at, "templates have more than " + Twine(limits::instantiations) +
                  " instances");
  source.giveUp();
  return nullptr;
}

static std::string spellArguments(ArrayRef<TemplateValue> values) {
  // A name can double with each level of nesting.
  constexpr size_t maxLength = 200;
  std::string text = llvm::join(
      llvm::map_range(values,
                      [](TemplateValue value) {
                        return value.type ? (value.isConst ? "const " : "") +
                                                value.type->str()
                                          : std::to_string(value.number);
                      }),
      ", ");
  return "<" + (text.size() > maxLength ? "..." : text) + ">";
}

Entity *Sema::instantiateType(Template &origin, const syntax::NamePart &name) {
  ++source.numTraces;
  // As in DXC, `<>` may be left out.
  ArrayRef<syntax::TemplateParameter> parameters = origin.first.getParameters();
  if (!name.hasArguments &&
      (parameters.empty() || !(parameters.front().byDefault.type ||
                               parameters.front().byDefault.value)))
    return error(name.at, "'" + name.word->text + "' needs template arguments"),
           nullptr;
  Bindings bindings;
  if (!readArguments(origin.first, name.arguments, name.at, bindings))
    return nullptr;
  std::optional<Values> values = addDefaults(origin.first, bindings, name.at);
  if (!values)
    return nullptr;
  if (auto known = origin.instances.find(*values);
      known != origin.instances.end())
    return known->second;
  const Instantiation *made = makeInstantiation(origin, *values, name.at);
  if (!made)
    return nullptr;

  if (origin.makes == Template::Aliases) {
    llvm::SaveAndRestore inInstance(instantiation, made);
    auto inside = enter(bind(origin.last, asBindings(*values), origin.scope));
    TemplateValue meant = resolveWithConst(*origin.last.getInner().type);
    if (meant.type == errorType)
      return nullptr;
    return origin.instances[*values] =
               makeAlias(origin.name, origin.at, meant.type, meant.isConst);
  }
  auto outside = enter(origin.scope);
  Record *record = makeRecord(
      source.words.get((origin.getName() + spellArguments(*values)).str()),
      origin.at);
  record->instantiation = made;
  return origin.instances[*values] =
             makeTypeName(origin.name, origin.at, record->type);
}

void Sema::instantiateRecord(Record &record, Position at) {
  const auto &origin = *cast<Template>(record.instantiation->origin);
  llvm::SaveAndRestore<unsigned *> aloud(quietErrors, nullptr);
  const Pattern *chosen = &origin.last;
  Bindings bindings = asBindings(record.instantiation->arguments);
  bool isAmbiguous = false;
  for (const Pattern &pattern : origin.specializations) {
    std::optional<Bindings> matched =
        matchSpecialization(origin, pattern, record.instantiation->arguments);
    if (!matched || !pattern.getInner().type->definition->hasBody)
      continue;
    if (chosen == &origin.last ||
        getSpecificity(pattern) > getSpecificity(*chosen))
      std::tie(chosen, bindings, isAmbiguous) =
          std::tuple(&pattern, *matched, false);
    else
      isAmbiguous |= getSpecificity(pattern) == getSpecificity(*chosen);
  }
  if (isAmbiguous)
    error(at,
          "two specializations fit " + quote(record.type) + " equally well");
  const syntax::Decl &definition = *chosen->getInner().type->definition;
  if (!definition.hasBody)
    return;

  llvm::SaveAndRestore inInstance(instantiation, record.instantiation);
  llvm::SaveAndRestore outside(body, Body{outsideFunctions});
  record.scope->parent = bind(*chosen, bindings, chosen->scope);
  declare(makeTypeName(origin.name, origin.at, record.type), *record.scope);
  defineRecord(record, definition);
  checkLimits(record.type, at);
  if (chosen == &origin.last)
    defineOuterMembers(record);
}

/// Those that have been met since the last call.
void Sema::defineOuterMembers(Record &record) {
  const auto &origin = *cast<Template>(record.instantiation->origin);
  llvm::SaveAndRestore inInstance(instantiation, record.instantiation);
  for (size_t next = 0;
       (next = numOuterMembers[&record]) < origin.outerMembers.size();) {
    ++numOuterMembers[&record];
    Pattern pattern = origin.outerMembers[next];
    auto inside = enter(bind(
        pattern, asBindings(record.instantiation->arguments), pattern.scope));
    const syntax::Decl &inner = pattern.getInner();
    if (inner.kind != syntax::Decl::Template) {
      checkDeclaration(inner);
      continue;
    }
    Scope *around = makeScope(record.scope);
    around->names = scope->names;
    if (inner.members.front()->declarators.empty())
      continue;
    auto inRecord = enter(record.scope);
    declareTemplate(inner.members.front()->declarators.front().name.last(),
                    Template::Functions, {&inner, around})
        ->isOnlyDefinition = true;
  }
}

/// Null if the arguments do not fit. A specialization gives its `result` too.
Function *Sema::instantiateFunction(Template &origin,
                                    const syntax::NamePart &name,
                                    ArrayRef<TypePtr> arguments,
                                    TypePtr result) {
  std::optional<Values> values;
  tryQuietly([&] {
    Bindings bindings;
    if (readArguments(origin.first, name.arguments, name.at, bindings) &&
        deduceFromCall(origin.first, arguments, result, bindings))
      values = addDefaults(origin.first, bindings, name.at);
  });
  return values ? instantiateFunction(origin, *values, name.at) : nullptr;
}

Function *Sema::instantiateFunction(Template &origin, const Values &values,
                                    Position at) {
  ++source.numTraces;
  auto [known, isNew] = origin.instances.try_emplace(values);
  if (!isNew)
    return cast_if_present<Function>(known->second);
  const Instantiation *made = makeInstantiation(origin, values, at);
  Function *function = nullptr;
  if (made && tryQuietly([&] {
        llvm::SaveAndRestore inInstance(instantiation, made);
        auto inside =
            enter(bind(origin.first, asBindings(values), origin.first.scope));
        const syntax::Decl &inner = origin.first.getInner();
        function = makeFunction(inner, inner.declarators.front(),
                                resolveType(*inner.type), *origin.scope);
      }))
    known->second = function;
  return cast_if_present<Function>(known->second);
}

/// For an instance whose template was only declared when it was called.
void Sema::findDefinition(Function &function) {
  Record *record = function.scope->record;
  if (record && record->instantiation)
    defineOuterMembers(*record);
  const auto *own = cast<Template>(function.instantiation->origin);
  if (own->makes != Template::Functions)
    return;
  ArrayRef<TemplateValue> values = function.instantiation->arguments;
  for (Entity *entity : function.scope->names.lookup(function.name)) {
    auto *other = dyn_cast<Template>(entity);
    if (!other || other->first.getParameters().size() != values.size() ||
        !other->first.getInner().declarators.front().body)
      continue;
    Function *twin = instantiateFunction(*other, values.vec(), function.at);
    if (twin && haveSameParameters(*twin, function))
      return redeclare(function, *twin);
  }
}

} // namespace mlir::hlslres::frontend
