// Attributes of the dxil dialect.

#ifndef HLSLRES_DIALECT_DXIL_ATTRIBUTES_TD
#define HLSLRES_DIALECT_DXIL_ATTRIBUTES_TD

include "HLSLRes/Dialect/DXIL/Dialect.td"
include "HLSLRes/Dialect/DXIL/Enums.td"
include "mlir/IR/AttrTypeBase.td"

def DXIL_SignatureElementAttr : AttrDef<DXIL_Dialect, "SignatureElement"> {
  let mnemonic = "element";
  let summary = "An element of a packed signature";
  let description = [{
    Its id is its position in the signature. Its rows have the semantic indices
    from `index` up, or those of `indices`.
    `start_row` and `start_column` are -1 if it takes no register.

    `used` marks the columns that the shader reads (input) or writes (output),
    and `indexed` those that it reaches with a variable row. Bit 0 of both is the
    element's own first column.
  }];
  let parameters = (ins
    "::mlir::StringAttr":$name, "uint32_t":$index, "SemanticKind":$kind,
    "ComponentType":$component_type, "InterpolationMode":$interpolation,
    "uint32_t":$rows, "uint32_t":$columns, "int32_t":$start_row,
    "int32_t":$start_column, "uint32_t":$used,
    DefaultValuedParameter<"uint32_t", "0">:$indexed,
    OptionalParameter<"::mlir::DenseI32ArrayAttr">:$indices,
    DefaultValuedParameter<"uint32_t", "0">:$stream);
  let extraClassDeclaration = [{
    uint32_t getRowIndex(uint32_t row) const {
      return getIndices() ? getIndices()[row] : getIndex() + row;
    }
  }];
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
}

def DXIL_VariableAttr : AttrDef<DXIL_Dialect, "Variable"> {
  let mnemonic = "variable";
  let summary = "What Direct3D's reflection says of a variable in a buffer";
  let description = [{
    `offset` and `size` are in bytes, as a constant buffer lays them out, and
    `elements` is 0 unless the variable is an array.

    A struct has a `type_name` and `members`. Numbers have a `component` of
    `bits` in memory; a vector has `columns`, and a matrix has `rows` too. The
    `members` of a number are its bit fields, each with its `bits`.
  }];
  let parameters = (ins
    "::mlir::StringAttr":$name,
    DefaultValuedParameter<"uint32_t", "0">:$offset,
    DefaultValuedParameter<"uint32_t", "0">:$size,
    DefaultValuedParameter<"uint32_t", "0">:$elements,
    OptionalParameter<"::mlir::StringAttr">:$type_name,
    DefaultValuedParameter<"ComponentType", "ComponentType::Invalid">:$component,
    DefaultValuedParameter<"uint32_t", "0">:$bits,
    DefaultValuedParameter<"uint32_t", "0">:$rows,
    DefaultValuedParameter<"uint32_t", "0">:$columns,
    DefaultValuedParameter<"bool", "false">:$row_major,
    DefaultValuedParameter<"bool", "false">:$used,
    OptionalParameter<"::mlir::ArrayAttr">:$members);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
}

def DXIL_RegisterClassAttr : EnumAttr<DXIL_Dialect, DXIL_RegisterClass, "class">;
def DXIL_ResourceKindAttr : EnumAttr<DXIL_Dialect, DXIL_ResourceKind, "kind">;
def DXIL_ComponentTypeAttr
    : EnumAttr<DXIL_Dialect, DXIL_ComponentType, "component">;
def DXIL_ShaderKindAttr : EnumAttr<DXIL_Dialect, DXIL_ShaderKind, "stage">;
def DXIL_ShaderFlagsAttr : EnumAttr<DXIL_Dialect, DXIL_ShaderFlags, "flags">;
def DXIL_VariablesAttr : TypedArrayAttrBase<DXIL_VariableAttr, "variables">;
def DXIL_SignatureAttr
    : TypedArrayAttrBase<DXIL_SignatureElementAttr, "signature">;

#endif // HLSLRES_DIALECT_DXIL_ATTRIBUTES_TD
