// What the operation that describes a variable has in each dialect.

#ifndef HLSLRES_DIALECT_HLSLRES_DEBUGVALUE_TD
#define HLSLRES_DIALECT_HLSLRES_DEBUGVALUE_TD

include "mlir/IR/OpBase.td"

def HLSLRes_AnyLocal : Attr<CPred<"::llvm::isa<::mlir::hlslres::LocalAttr>($_self)">,
                            "a local variable"> {
  let storageType = "::mlir::hlslres::LocalAttr";
  let returnType = storageType;
  let convertFromStorage = "$_self";
}

def HLSLRes_DebugValue {
  dag arguments = (ins Optional<AnyTypeOf<[AnyInteger, AnyFloat]>>:$value,
                       HLSLRes_AnyLocal:$variable, DenseI32ArrayAttr:$path);
  string format
      = "qualified($variable) `` $path (`=` $value^ `:` type($value))? attr-dict";
  string verifier = [{
    ::llvm::LogicalResult $cppClass::verify() {
      return getVariable().verifyPath(*this, getPath());
    }
  }];
}

#endif // HLSLRES_DIALECT_HLSLRES_DEBUGVALUE_TD
