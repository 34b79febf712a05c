// What the parser must know of a name.

#include "Names.h"

#include "Frontend/Builtins/Objects.h"

namespace mlir::hlslres::frontend {

KnownNames::Facts &KnownNames::getFacts(const Word *name) const {
  if (name->number >= facts.size())
    facts.resize(2 * name->number + 256);
  Facts &own = facts[name->number];
  if (!std::exchange(own.isMet, true) && isBuiltinTypeName(name->text))
    own.anywhere = {true, isBuiltinTemplateName(name->text), false};
  return own;
}

void KnownNames::declareBelow(const Word *name, NameKind kind) {
  NameKind &anywhere = getFacts(name).anywhere;
  anywhere.isType |= kind.isType;
  anywhere.isTemplate |= kind.isTemplate;
  anywhere.isValue |= kind.isValue;
}

void KnownNames::declare(const Word *name, NameKind kind) {
  if (isMember)
    declareBelow(name, kind);
  getFacts(name).visible.push_back(kind);
  declared.push_back(name);
}

NameKind KnownNames::lookUp(const Word *name, bool isScoped) const {
  const Facts &known = getFacts(name);
  return isScoped || known.visible.empty() ? known.anywhere
                                           : known.visible.back();
}

} // namespace mlir::hlslres::frontend
