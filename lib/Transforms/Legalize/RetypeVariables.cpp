// Changes the scalars and vectors within the types of variables.

#include "Transforms/PassDetail.h"

using namespace mlir;
using namespace mlir::hlslres;

/// Integers grow with zeros, and a vector's lanes become an array's elements.
static Attribute fit(Attribute value, Type type) {
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return IntegerAttr::get(
        type, integer.getValue().zext(type.getIntOrFloatBitWidth()));
  SmallVector<Attribute> parts;
  if (auto list = dyn_cast<ArrayAttr>(value))
    llvm::append_range(parts, list);
  else if (auto lanes = dyn_cast<DenseElementsAttr>(value))
    llvm::append_range(parts, lanes.getValues<Attribute>());
  else
    return value;
  for (auto [index, part] : llvm::enumerate(parts))
    part = fit(part, getPartType(type, index));
  if (auto vector = dyn_cast<VectorType>(type))
    return DenseElementsAttr::get(vector, parts);
  return ArrayAttr::get(type.getContext(), parts);
}

void hlslres::retypeVariables(ModuleOp module,
                              function_ref<Type(Type)> convertLeaf) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](Type type) -> std::optional<std::pair<Type, WalkResult>> {
        if (isa<RefType, StructType, ArrayType>(type))
          return std::nullopt;
        return std::pair(isa<ResourceType>(type) ? type : convertLeaf(type),
                         WalkResult::skip());
      });
  auto convertRef = [&](Type type) {
    return isa<RefType>(type) ? replacer.replace(type) : type;
  };
  auto retype = [&](ValueRange values) {
    for (Value value : values)
      value.setType(convertRef(value.getType()));
  };

  for (auto global : module.getOps<GlobalOp>()) {
    Type type = replacer.replace(global.getType());
    if (type == global.getType())
      continue;
    global.setType(type);
    if (Attribute value = global.getInitialValueAttr())
      global.setInitialValueAttr(fit(value, type));
  }
  for (auto function : module.getOps<FunctionOpInterface>()) {
    function.setType(function.cloneTypeWith(
        llvm::map_to_vector(function.getArgumentTypes(), convertRef),
        llvm::map_to_vector(function.getResultTypes(), convertRef)));
    function.walk([&](Block *block) {
      retype(block->getArguments());
      for (Operation &op : *block)
        retype(op.getResults());
    });
  }
}
