// What analyses ask of types and operations, ours or a downstream dialect's.

#ifndef HLSLRES_DIALECT_HLSLRES_INTERFACES_TD
#define HLSLRES_DIALECT_HLSLRES_INTERFACES_TD

include "mlir/IR/Interfaces.td"

def HLSLRes_ResourceTypeInterface : TypeInterface<"ResourceType"> {
  let cppNamespace = "::mlir::hlslres";
  let description = "The type of a handle to one resource.";
  let methods = [
    InterfaceMethod<"Returns the qualifiers.",
      "::mlir::hlslres::ResourceFlags", "getFlags">,
    InterfaceMethod<"Returns the element type; null if there is none.",
      "::mlir::Type", "getElementType", (ins), "", "return {};">,
    InterfaceMethod<"Returns the register class.",
      "::mlir::hlslres::ResourceClass", "getResourceClass", (ins), "", [{
      return $_type.has(ResourceFlags::Writable) ? ResourceClass::UAV
                                                 : ResourceClass::SRV;
    }]>
  ];
  let extraSharedClassDeclaration = [{
    bool has(::mlir::hlslres::ResourceFlags flag) const {
      return bitEnumContainsAny($_type.getFlags(), flag);
    }
  }];
}

def HLSLRes_HandleOpInterface : OpInterface<"HandleOpInterface"> {
  let cppNamespace = "::mlir::hlslres";
  let description = [{
    An operation without effects whose one result is a handle to an element of
    a declared resource, and whose only operand is that element's index.
  }];
  let methods = [
    InterfaceMethod<"Returns the declaration's symbol.",
      "::mlir::FlatSymbolRefAttr", "getResourceAttr">,
    InterfaceMethod<"Returns the index; null unless the resource is an array.",
      "::mlir::Value", "getIndex">,
    InterfaceMethod<"Returns whether the index may differ between lanes.",
      "bool", "getNonUniform">,
    InterfaceMethod<"Sets whether the index may differ between lanes.",
      "void", "setNonUniform", (ins "bool":$value)>
  ];
}

def HLSLRes_ResourceAccessOpInterface
    : OpInterface<"ResourceAccessOpInterface"> {
  let cppNamespace = "::mlir::hlslres";
  let description = [{
    An operation that uses resources through its handle operands and keeps no
    handle. Handle resolution may repeat it in the arms of a branch.
  }];
  let methods = [
    InterfaceMethod<[{
        Returns what the operation does to the resource behind a handle operand.
        A size query does nothing to it.
      }], "::mlir::hlslres::Access", "getAccess",
      (ins "::mlir::OpOperand &":$handle)>
  ];
}

def HLSLRes_PathOpInterface : OpInterface<"PathOpInterface"> {
  let cppNamespace = "::mlir::hlslres";
  let description = "An access to the part of a variable or buffer at a path.";
  let methods = [
    InterfaceMethod<"Returns the reference or handle.",
      "::mlir::Value", "getRoot">,
    InterfaceMethod<"Returns the path, with ShapedType::kDynamic for operands.",
      "::llvm::ArrayRef<int64_t>", "getStaticPath">,
    InterfaceMethod<"Returns the indices that are operands.",
      "::mlir::OperandRange", "getIndices">,
    InterfaceMethod<"Replaces the path.", "void", "setPath",
      (ins "::llvm::ArrayRef<::mlir::OpFoldResult>":$path), "", [{
      ::llvm::SmallVector<::mlir::Value> indices;
      $_op.setStaticPath(::mlir::hlslres::splitPath(path, indices));
      $_op.getIndicesMutable().assign(indices);
    }]>
  ];
  let extraSharedClassDeclaration = [{
    /// Returns each step of the path as an integer attribute or a value.
    ::llvm::SmallVector<::mlir::OpFoldResult> getPath() {
      return ::mlir::getMixedValues($_op.getStaticPath(), $_op.getIndices(),
                                    $_op->getContext());
    }
  }];
}

def HLSLRes_CompoundMathOpInterface : OpInterface<"CompoundMathOpInterface"> {
  let cppNamespace = "::mlir::hlslres";
  let description = [{
    A function of several float operations, which a target may fuse and reorder
    unless it is `precise`.
  }];
  let methods = [
    InterfaceMethod<"Returns whether it is `precise`.", "bool", "getPrecise">,
    InterfaceMethod<"Sets whether it is `precise`.", "void", "setPrecise",
      (ins "bool":$value)>
  ];
}

#endif // HLSLRES_DIALECT_HLSLRES_INTERFACES_TD
