// Declares names, and finds what they mean.

#include "Sema.h"

namespace mlir::hlslres::frontend {

Scope *Sema::makeScope(Scope *parent, const Word *name) {
  StringRef prefix = parent ? parent->prefix : "";
  return arena.make<Scope>(parent,
                           name ? save(prefix + name->text + "::") : prefix);
}

Entity *Sema::makeTypeName(const Word *name, Position at, TypePtr type) {
  return arena.make<Entity>(Entity::Type, name, at, type);
}

Entity *Sema::makeAlias(const Word *name, Position at, TypePtr type,
                        bool isConst) {
  Entity *alias = makeTypeName(name, at, type);
  alias->isConstAlias = isConst;
  hasConstAliases |= isConst;
  return alias;
}

static bool isCallable(const Entity *entity) {
  const auto *pattern = dyn_cast<Template>(entity);
  return isa<Function>(entity) ||
         (pattern && pattern->makes == Template::Functions);
}

/// Whether `::` can follow it, or it can stand where a type does.
static bool isTypeOrNamespace(const Entity *entity) {
  return entity->kind == Entity::Type || entity->kind == Entity::Namespace ||
         (isa<Template>(entity) && !isCallable(entity));
}

void Sema::declare(Entity *entity, Scope &where) {
  if (!entity->name)
    return;
  auto &known = where.names[entity->name];
  for (const Entity *other : known) {
    if (isTypeOrNamespace(other) != isTypeOrNamespace(entity) ||
        (isCallable(other) && isCallable(entity)))
      continue;
    error(entity->at, "redefinition of '" + entity->getName() + "'");
    return note(other->at, "the previous definition is here");
  }
  known.push_back(entity);
}

Entities Sema::lookUpIn(Scope &where, const Word *name, bool wantsType) {
  Entities found;
  if (where.opened.empty() && !where.record) {
    auto known = where.names.find(name);
    if (known == where.names.end())
      return found;
    if (known->second.size() == 1 && !wantsType)
      return {known->second.front()};
  }
  llvm::SmallSetVector<Scope *, 4> scopes;
  scopes.insert(&where);
  for (size_t next = 0; next < scopes.size(); ++next) {
    Scope &current = *scopes[next];
    if (auto known = current.names.find(name); known != current.names.end())
      for (Entity *entity : known->second)
        if ((!wantsType || isTypeOrNamespace(entity)) &&
            !llvm::is_contained(found, entity))
          found.push_back(entity);
    scopes.insert_range(current.opened);
    if (current.record && found.empty())
      for (const Variable *field : current.record->fields) {
        if (!field->isBase)
          break;
        scopes.insert(field->type->record->scope);
      }
  }
  // A variable or a function hides a struct of its name.
  if (!llvm::all_of(found, isTypeOrNamespace))
    llvm::erase_if(found, isTypeOrNamespace);
  return found;
}

Entities Sema::lookUp(const Word *name, bool wantsType) {
  for (Scope *current = scope; current; current = current->parent)
    if (current->record || !current->opened.empty() ||
        current->names.contains(name))
      if (Entities found = lookUpIn(*current, name, wantsType); !found.empty())
        return found;
  return {};
}

Sema::Meaning Sema::resolvePart(const syntax::Name &name, size_t index,
                                Scope *within, bool wantsType) {
  const syntax::NamePart &part = name.parts[index];
  Meaning meaning;
  meaning.entities = within ? lookUpIn(*within, part.word, wantsType)
                            : lookUp(part.word, wantsType);
  if (!within || within == fileScope || within == vulkanScope)
    meaning.builtinName = !within || within == fileScope
                              ? part.word->text
                              : save(within->prefix + part.word->text);

  if (meaning.entities.empty()) {
    if (!meaning.builtinName.empty())
      meaning.type = resolveBuiltinType(meaning.builtinName, part);
  } else if (Entity *first = meaning.entities.front(); !isCallable(first)) {
    if (llvm::any_of(meaning.entities, [&](const Entity *other) {
          return other != first &&
                 (other->kind != Entity::Type || other->type != first->type);
        })) {
      error(part.at, "reference to '" + part.word->text + "' is ambiguous");
      for (const Entity *other : meaning.entities)
        note(other->at, "it could be this one");
      meaning.isInvalid = true;
      return meaning;
    }
    auto *origin = dyn_cast<Template>(first);
    // Inside a struct's template, its name is both the instance and the
    // template.
    if (first->kind == Entity::Type && part.hasArguments &&
        first->type->record && first->type->record->instantiation)
      origin = const_cast<Template *>(
          cast<Template>(first->type->record->instantiation->origin));
    const Entity *named = origin ? instantiateType(*origin, part) : first;
    if (!named) {
      meaning.type = errorType;
    } else if (!origin && part.hasArguments) {
      meaning.type =
          failType(part.at, "'" + part.word->text + "' is no template");
    } else if (named->kind == Entity::Type) {
      meaning.type = named->type;
      meaning.isConst = named->isConstAlias;
    }
  }
  meaning.isInvalid = meaning.type == errorType;
  return meaning;
}

Scope *Sema::resolveQualifiers(const syntax::Name &name) {
  Scope *within = name.isGlobal ? fileScope : nullptr;
  for (size_t index : llvm::seq(name.parts.size() - 1)) {
    const syntax::NamePart &part = name.parts[index];
    Meaning meaning = resolvePart(name, index, within, /*wantsType=*/true);
    TypePtr type = meaning.type;
    if (meaning.isInvalid ||
        (type && type->record && !type->record->isBeingDefined &&
         !complete(type, part.at)))
      return nullptr;
    if (!type && meaning.entities.empty()) {
      reportUnknown({name.isGlobal, name.parts.take_front(index + 1)},
                    "use of undeclared identifier", within);
      return nullptr;
    }
    within = !type               ? meaning.entities.front()->scope
             : type->record      ? type->record->scope
             : type->enumeration ? type->enumeration->scope
                                 : nullptr;
    if (!within) {
      error(part.at, "'" + part.word->text + "' has no members");
      return nullptr;
    }
  }
  return within;
}

/// The scope that a declaration of `name` belongs to; null after an error.
Scope *Sema::findHome(const syntax::Name &name) {
  return name.isQualified() ? resolveQualifiers(name) : scope;
}

Sema::Meaning Sema::resolve(const syntax::Name &name, bool wantsType) {
  Scope *within = name.isQualified() ? resolveQualifiers(name) : nullptr;
  if (name.isQualified() && !within)
    return {{}, nullptr, "", /*isInvalid=*/true};
  return resolvePart(name, name.parts.size() - 1, within, wantsType);
}

void Sema::reportUnknown(const syntax::Name &name, StringRef what,
                         const Scope *within) {
  StringRef text = name.last().word->text, best;
  if (quietErrors)
    return error(name.last().at, what);
  if (name.parts.size() == 2 && name.parts[0].word->text == "vk" && vulkanScope)
    return error(name.last().at, "'vk::" + text + "' is not supported");
  unsigned least = (text.size() + 2) / 3 + 1;
  auto consider = [&](StringRef other) {
    unsigned distance = text.edit_distance(other, true, least);
    if (distance != 0 && distance < text.size() &&
        std::pair(distance, other) < std::pair(least, best))
      std::tie(least, best) = std::pair(distance, other);
  };
  if (!within && !name.isQualified()) {
    for (const Scope *outer = scope; outer; outer = outer->parent)
      for (const auto &entry : outer->names)
        consider(entry.first->text);
    for (const BuiltinFamily &family : getBuiltinFamilies())
      for (const Builtin &builtin : family.records)
        if (!builtin.isMethodOf)
          consider(builtin.name);
    for (const ObjectClass &object : getObjectClasses())
      consider(object.name);
    for (StringRef scalar : {"float", "uint", "int", "bool", "half"})
      consider(save(scalar + text.substr(text.rtrim("1234x").size())));
  } else if (within) {
    for (const auto &entry : within->names)
      consider(entry.first->text);
  }
  std::string place = within && within != fileScope
                          ? (" in '" + within->prefix.rtrim(':') + "'").str()
                          : "";
  error(name.last().at,
        what + " '" + text + "'" + place +
            (best.empty() ? "" : ("; did you mean '" + best + "'?").str()));
}

} // namespace mlir::hlslres::frontend
