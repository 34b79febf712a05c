// What keeps MLIR from merging convergent operations, ours or your dialect's.

#ifndef HLSLRES_DIALECT_HLSLRES_IDENTITY_TD
#define HLSLRES_DIALECT_HLSLRES_IDENTITY_TD

include "mlir/IR/OpBase.td"

// A property that equals only itself. Bytecode does not store it.
def HLSLRes_IdentityProp : Property<"::mlir::hlslres::Identity"> {
  let defaultValue = "::mlir::hlslres::Identity()";
  let convertToAttribute = "(void)$_storage; return ::mlir::UnitAttr::get($_ctxt);";
  let convertFromAttribute = "return ::mlir::success();";
  let hashProperty = "((void)$_storage, ::llvm::hash_code(0))";
  let readFromMlirBytecode = "(void)$_storage;";
  let writeToMlirBytecode = "(void)$_storage;";
}

// `let arguments = HLSLRes_Unique<(ins ...)>.arguments;`
class HLSLRes_Unique<dag own = (ins)> {
  dag arguments = !con(own, (ins HLSLRes_IdentityProp:$identity));
}

#endif // HLSLRES_DIALECT_HLSLRES_IDENTITY_TD
