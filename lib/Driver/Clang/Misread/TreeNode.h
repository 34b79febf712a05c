// A node of the JSON that clang's -ast-dump writes.

#ifndef HLSLRES_LIB_DRIVER_CLANG_MISREAD_TREENODE_H
#define HLSLRES_LIB_DRIVER_CLANG_MISREAD_TREENODE_H

#include "Driver/Clang/SourceEdits.h"
#include "Misread.h"

#include "llvm/Support/JSON.h"

namespace mlir::hlslres {

/// What a node lacks is empty.
class TreeNode {
public:
  explicit TreeNode(const llvm::json::Value *value = nullptr)
      : object(value ? value->getAsObject() : nullptr) {}

  TreeNode field(StringRef name) const {
    return TreeNode(object ? object->get(name) : nullptr);
  }
  StringRef text(StringRef name) const {
    return object ? object->getString(name).value_or("") : "";
  }
  bool is(StringRef kind) const { return text("kind") == kind; }

  size_t size() const { return getChildren() ? getChildren()->size() : 0; }
  TreeNode operator[](size_t index) const {
    return TreeNode(index < size() ? &(*getChildren())[index] : nullptr);
  }
  TreeNode withoutParentheses() const {
    return is("ParenExpr") ? (*this)[0].withoutParentheses() : *this;
  }

  StringRef getType(StringRef name = "type") const {
    StringRef plain = field(name).text("desugaredQualType");
    return plain.empty() ? field(name).text("qualType") : plain;
  }

  /// The token at the "begin" or the "end", unless it is not in the source.
  SourceSpan getToken(StringRef side) const {
    const llvm::json::Object *place = field("range").field(side).object;
    size_t offset = place ? place->getInteger("offset").value_or(0) : 0;
    if (offset < treeSourceOffset)
      return {};
    offset -= treeSourceOffset;
    return {offset, offset + place->getInteger("tokLen").value_or(0)};
  }

private:
  const llvm::json::Array *getChildren() const {
    return object ? object->getArray("inner") : nullptr;
  }

  const llvm::json::Object *object;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_CLANG_MISREAD_TREENODE_H
