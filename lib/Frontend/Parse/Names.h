// What the parser must know of a name: whether a type or arguments can follow.

#ifndef HLSLRES_LIB_FRONTEND_PARSE_NAMES_H
#define HLSLRES_LIB_FRONTEND_PARSE_NAMES_H

#include "Frontend/Lex/Token.h"
#include "llvm/ADT/ScopeExit.h"

namespace mlir::hlslres::frontend {

struct NameKind {
  bool isType = false, isTemplate = false, isValue = false;
  bool isTemplateParameter = false;

  static NameKind type() { return {true, false, false}; }
  static NameKind value() { return {false, false, true}; }
};

/// It does not know which namespace or struct has a name; semantic analysis
/// resolves that. It only has to be right where the grammar depends on it.
class KnownNames {
public:
  /// What is declared ends with the result's life. A member of a namespace or a
  /// struct is remembered, since it can be reached from elsewhere.
  auto openScope(bool holdsMembers) {
    return llvm::scope_exit([this, size = declared.size(),
                             outer = std::exchange(isMember, holdsMembers)] {
      for (; declared.size() > size; declared.pop_back())
        facts[declared.back()->number].visible.pop_back();
      isMember = outer;
    });
  }
  /// A template's parameters end before what it declares.
  void declareBelow(const Word *name, NameKind kind);
  void declare(const Word *name, NameKind kind);

  /// After `::` or `.`, it may be any member with this name.
  NameKind lookUp(const Word *name, bool isScoped) const;

private:
  struct Facts {
    SmallVector<NameKind, 1> visible;
    NameKind anywhere;
    bool isMet = false;
  };
  Facts &getFacts(const Word *name) const;

  /// By the number of each word.
  mutable std::vector<Facts> facts;
  std::vector<const Word *> declared;
  bool isMember = true;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_PARSE_NAMES_H
