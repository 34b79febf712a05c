// What the source says of a resource beyond its type in memory.

#ifndef HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_DECLARATIONS_H
#define HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_DECLARATIONS_H

#include "MemoryTypes.h"

namespace mlir::hlslres::frontend {

class ResourceDeclarations {
public:
  explicit ResourceDeclarations(MemoryTypes &memory) : memory(memory) {}

  /// Gives `resource` its `hlslres.declaration`, unless that would add nothing.
  /// `type` is an object, or an array of them.
  void describe(ResourceOp resource, TypePtr type);

private:
  FieldAttr getField(StringRef name, TypePtr type, int member, Flavor flavor);
  /// Null if the struct's members say it all.
  ArrayAttr getFields(const Record &record, Flavor flavor);

  MemoryTypes &memory;
  MLIRContext *context = nullptr;
  DenseMap<std::pair<const Record *, unsigned>, ArrayAttr> known;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_DECLARATIONS_H
