// What DXIL keeps in metadata.

#ifndef HLSLRES_DIALECT_DXIL_MODULEOPS_TD
#define HLSLRES_DIALECT_DXIL_MODULEOPS_TD

include "HLSLRes/Dialect/DXIL/Attributes.td"
include "HLSLRes/Dialect/HLSLRes/Attributes.td"
include "HLSLRes/Dialect/HLSLRes/DebugValue.td"
include "mlir/IR/SymbolInterfaces.td"

def DXIL_ResourceOp : Op<DXIL_Dialect, "resource",
    [HasParent<"::mlir::ModuleOp">]> {
  let summary = "A record of `!dx.resources`";
  let description = [{
    Within a class, the records stand in the order of their ids, which count up
    from 0. `range` is -1 for an unbounded array, and a library leaves a register or
    space of -1 to the linker. `bytes` is the stride of a
    structured buffer, the size of a constant buffer, or the number of a feedback
    texture's kind.

    Only reflection reads the rest: the `variables` of a constant buffer, or the
    element of a structured one; the `dimensions` of an array, where there is not
    just one; a texture's `samples`.

    - (C1) The kind fits the class.
    - (C2) A texture or typed buffer has an `element` of 1 to 4 components.

    ```mlir
    dxil.resource "Tiles" uav StructuredBuffer id 0 register 3 space 1 range 4
        bytes 16 counter
    ```
  }];
  let arguments = (ins
    StrAttr:$resource_name, DXIL_RegisterClassAttr:$register_class,
    DXIL_ResourceKindAttr:$kind, I32Attr:$id, I32Attr:$lower_bound,
    I32Attr:$space, I32Attr:$range,
    OptionalAttr<DXIL_ComponentTypeAttr>:$element,
    OptionalAttr<I32Attr>:$components, OptionalAttr<I32Attr>:$bytes,
    UnitAttr:$coherent, UnitAttr:$counter, UnitAttr:$rasterizer_ordered,
    UnitAttr:$comparison, UnitAttr:$atomic64,
    OptionalAttr<ConfinedAttr<I32Attr, [IntNonNegative, IntMaxValue<8192>]>>:$dimensions,
    OptionalAttr<I32Attr>:$samples, OptionalAttr<DXIL_VariablesAttr>:$variables);
  let assemblyFormat = [{
    $resource_name `` $register_class `` $kind `id` $id `register` $lower_bound
    `space` $space `range` $range
    (`element` `` $element^)? (`components` $components^)? (`bytes` $bytes^)?
    (`coherent` $coherent^)? (`counter` $counter^)?
    (`rasterizer_ordered` $rasterizer_ordered^)? (`comparison` $comparison^)?
    (`atomic64` $atomic64^)? (`dimensions` $dimensions^)? (`samples` $samples^)?
    (`variables` $variables^)? attr-dict
  }];
  let extraClassDeclaration = [{
    static constexpr uint32_t unbounded = ~0u, unbound = ~0u,
                              maxDimensions = 8192;

    ResourceShape getShape();
  }];
  let hasVerifier = 1;
}

def DXIL_EntryPointOp : Op<DXIL_Dialect, "entry_point", [
    HasParent<"::mlir::ModuleOp">,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "The record of `!dx.entryPoints`";
  let description = [{
    `threads`, `wave_size`, `root_signature` and `state` are as in
    `hlslres.entry_point`, but the payload and the attributes are given in bytes.
    `patch` has a patch's constants or a mesh's outputs for each primitive.
    `dxil-set-shader-flags` completes `flags`. `denorm` is "any", "preserve" or
    "ftz", for 32-bit floats.

    - (C1) The function has a body.
    - (C2) Exactly a stage with thread groups has `threads`: three numbers.
    - (C3) `wave_size` has one or three numbers.

    ```mlir
    dxil.entry_point compute @main threads [8, 8, 1] flags WaveOps|Int64Ops
    llvm.func @main() { llvm.return }
    ```
  }];
  let arguments = (ins
    DXIL_ShaderKindAttr:$stage, FlatSymbolRefAttr:$function,
    OptionalAttr<DenseI32ArrayAttr>:$threads,
    OptionalAttr<DXIL_SignatureAttr>:$inputs,
    OptionalAttr<DXIL_SignatureAttr>:$outputs,
    OptionalAttr<DenseI32ArrayAttr>:$wave_size,
    OptionalAttr<DenseI32ArrayAttr>:$root_signature,
    OptionalAttr<DXIL_ShaderFlagsAttr>:$flags,
    OptionalAttr<StrAttr>:$denorm, OptionalAttr<DXIL_SignatureAttr>:$patch,
    OptionalAttr<HLSLRes_StageStateAttr>:$state,
    OptionalAttr<I32Attr>:$payload_bytes, OptionalAttr<I32Attr>:$attribute_bytes,
    UnitAttr:$helpers_in_waves);
  let assemblyFormat = [{
    `` $stage $function
    (`threads` $threads^)? (`inputs` $inputs^)? (`outputs` $outputs^)?
    (`wave_size` $wave_size^)? (`root_signature` $root_signature^)?
    (`flags` `` $flags^)? (`denorm` $denorm^)? (`patch` $patch^)? (`state` $state^)?
    (`payload_bytes` $payload_bytes^)? (`attribute_bytes` $attribute_bytes^)?
    (`helpers_in_waves` $helpers_in_waves^)? attr-dict
  }];
  let extraClassDeclaration = [{
    ::llvm::SmallVector<SignatureElementAttr> getSignature(SignatureKind kind);
    void setSignature(SignatureKind kind,
                      ::llvm::ArrayRef<::mlir::Attribute> elements);
    StageStateAttr getStateOrEmpty() {
      return getState() ? *getState() : StageStateAttr::get(getContext());
    }
  }];
  let hasVerifier = 1;
}

def DXIL_SubobjectOp : Op<DXIL_Dialect, "subobject", [HasParent<"::mlir::ModuleOp">]> {
  let summary = "A subobject in a library's runtime data; as `hlslres.subobject`";
  let arguments = (ins HLSLRes_SubobjectKindAttr:$kind, StrAttr:$subobject_name,
                       DenseI32ArrayAttr:$numbers, StrArrayAttr:$names);
  let assemblyFormat = [{
    `` $kind $subobject_name `numbers` $numbers `names` $names attr-dict
  }];
}

def DXIL_PayloadAccessOp
    : Op<DXIL_Dialect, "payload_access", [HasParent<"::mlir::ModuleOp">]> {
  let summary = "A record of `!dx.dxrPayloadAnnotations`; as `hlslres.payload_access`";
  let arguments = (ins TypeAttr:$type, DenseI32ArrayAttr:$masks);
  let assemblyFormat = "$masks attr-dict `:` $type";
}

def DXIL_DebugValueOp : Op<DXIL_Dialect, "debug_value"> {
  let summary = "A call of `llvm.dbg.value`; as `hlslres.debug_value`";
  let description = "Only the program with debug information has the call.";
  let arguments = HLSLRes_DebugValue.arguments;
  let assemblyFormat = HLSLRes_DebugValue.format;
  let extraClassDefinition = HLSLRes_DebugValue.verifier;
  let hasVerifier = 1;
}

#endif // HLSLRES_DIALECT_DXIL_MODULEOPS_TD
