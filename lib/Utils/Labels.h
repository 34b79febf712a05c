// The names of patterns, and of their families.

#ifndef HLSLRES_LIB_UTILS_LABELS_H
#define HLSLRES_LIB_UTILS_LABELS_H

#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/SmallString.h"

namespace mlir::hlslres {

/// Names a pattern for one operation `FAMILY/OPERATION`, and gives it the
/// family as a label. MLIR only points to a name, so this is a field of the
/// pattern; that costs less than interning it in the context.
class FamilyLabel {
public:
  FamilyLabel(Pattern &pattern, StringRef family)
      : name({family, "/", pattern.getRootKind()->getStringRef()}) {
    pattern.setDebugName(name);
    pattern.addDebugLabels(family);
  }
  FamilyLabel(const FamilyLabel &) = delete;
  FamilyLabel &operator=(const FamilyLabel &) = delete;

private:
  SmallString<56> name;
};

/// Whether `label` is the pattern's own name or that of its family.
inline bool hasLabel(const Pattern &pattern, StringRef label) {
  return pattern.getDebugName() == label ||
         llvm::is_contained(pattern.getDebugLabels(), label);
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_LABELS_H
