// Where names are declared, and the templates that wait to be instantiated.

#ifndef HLSLRES_LIB_FRONTEND_SEMA_SCOPE_H
#define HLSLRES_LIB_FRONTEND_SEMA_SCOPE_H

#include "Frontend/AST/Tree.h"
#include "llvm/ADT/TinyPtrVector.h"

#include <map>

namespace mlir::hlslres::frontend {

using Entities = SmallVector<Entity *, 2>;

struct Scope {
  Scope *parent;
  /// Such as "Sky::Fog::", which goes before the names of its members.
  StringRef prefix;
  /// Set in the scope of a struct's members.
  Record *record = nullptr;
  bool isNamespace = false;
  llvm::SmallDenseMap<const Word *, llvm::TinyPtrVector<Entity *>, 2> names =
      decltype(names)();
  /// The namespaces of `using namespace`.
  llvm::TinyPtrVector<Scope *> opened;
  bool holdsTemplateParameters = false;
};

/// A `template<...>` declaration, and where it stands.
struct Pattern {
  const syntax::Decl *declaration;
  Scope *scope;

  ArrayRef<syntax::TemplateParameter> getParameters() const {
    return declaration->parameters;
  }
  const syntax::Decl &getInner() const { return *declaration->members.front(); }
};

struct Template : Entity {
  enum Makes { Structs, Functions, Aliases } makes = Structs;
  /// The first may have default arguments, and the last has any body.
  Pattern first, last;
  /// A method's template that stands outside its struct is never called, and
  /// only gives its body to the one inside.
  bool isOnlyDefinition = false;
  std::vector<Pattern> specializations;
  /// The members of a struct that are defined outside it.
  std::vector<Pattern> outerMembers;
  /// A null entity is an instance whose signature has an error.
  std::map<std::vector<TemplateValue>, Entity *> instances;

  static bool classof(const Entity *e) { return e->kind == Entity::Template; }
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_SEMA_SCOPE_H
