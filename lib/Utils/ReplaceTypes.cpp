#include "ReplaceTypes.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;

void hlslres::replaceTypes(
    Operation *root, function_ref<Type(Type)> convert,
    function_ref<Attribute(Attribute)> convertAttribute) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](Type type) { return convert(type); });
  if (convertAttribute)
    replacer.addReplacement(
        [&](Attribute value) { return convertAttribute(value); });
  replacer.recursivelyReplaceElementsIn(root, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  root->walk([](UnrealizedConversionCastOp cast) {
    if (cast.getOperandTypes() != cast.getResultTypes())
      return;
    cast.replaceAllUsesWith(cast.getOperands());
    cast.erase();
  });
}
