// Resource declarations and the operations that make handles.

#ifndef HLSLRES_DIALECT_HLSLRES_HANDLEOPS_TD
#define HLSLRES_DIALECT_HLSLRES_HANDLEOPS_TD

include "HLSLRes/Dialect/HLSLRes/OpBase.td"

def HLSLRes_ResourceOp : HLSLRes_Op<"resource",
    [Symbol, HasParent<"::mlir::ModuleOp">]> {
  let summary = "Declares a resource or an array of resources";
  let description = [{
    Declarations stand in source order and outlive their uses: removal only
    marks one `unused`, and an unused one is not emitted.

    | Clause | Meaning |
    |---|---|
    | `range` | Elements of the flattened array, or `unbounded`; default 1 |
    | `as` | Of an element that is no struct, what a member's `as` says |
    | `named` | The name in the source, if it is not the symbol |
    | `role` | `append` or `consume` buffer; a view of a descriptor `heap`; a sampler that is `combined` with a texture, and has its Vulkan binding |
    | `order`, `counter_order` | clang's order ids; default: position |
    | `counter_mention` | Rank of the first place where code, even dead code, steps the counter or copies the buffer; DXC numbers counters in this order |
    | `register`, `vk_binding`, `vk_counter_binding` | Bindings as written |
    | `attachment` | The index of a subpass input |
    | `d3d12`, `vulkan`, `vulkan_counter` | Bindings as assigned |

    - (C1) An assigned binding has a number and a space.
    - (C2) A range of registers ends at or below 2^32 - 1.
    - (C3) Counter clauses, `append` and `consume` need a type with `counter`.
    - (C4) A `heap` is unbounded and has no register.
    - (C5) Push constants and shader records are no array and have no Vulkan
      binding.
    - (C6) A `combined` sampler follows a texture of its range.
    - (C7) Only a subpass input has an `attachment`; no type is `addressed`.

    ```mlir
    hlslres.resource @Tiles : !hlslres.raw_buffer range 4 register <3, space 1>
    ```
  }];
  let arguments = (ins
    SymbolNameAttr:$sym_name, TypeAttrOf<HLSLRes_Handle>:$type,
    DefaultValuedAttr<I32Attr, "1">:$range,
    OptionalAttr<StrAttr>:$source_name,
    OptionalAttr<HLSLRes_ResourceRoleAttr>:$role,
    OptionalAttr<I32Attr>:$order, OptionalAttr<I32Attr>:$counter_order,
    OptionalAttr<I32Attr>:$counter_mention,
    OptionalAttr<HLSLRes_BindingAttr>:$source_register,
    OptionalAttr<HLSLRes_BindingAttr>:$vk_binding,
    OptionalAttr<HLSLRes_BindingAttr>:$vk_counter_binding,
    OptionalAttr<HLSLRes_BindingAttr>:$d3d12,
    OptionalAttr<HLSLRes_BindingAttr>:$vulkan,
    OptionalAttr<HLSLRes_BindingAttr>:$vulkan_counter,
    UnitAttr:$unused, OptionalAttr<HLSLRes_ScalarFlagsAttr>:$scalar,
    OptionalAttr<I32Attr>:$attachment);
  let useCustomPropertiesEncoding = 1;
  let assemblyFormat = [{
    $sym_name `:` $type (`as` `` $scalar^)? (`range` custom<Range>($range)^)?
    (`named` $source_name^)? (`role` `` $role^)? (`order` $order^)?
    (`counter_order` $counter_order^)? (`counter_mention` $counter_mention^)?
    (`register` $source_register^)? (`vk_binding` $vk_binding^)?
    (`vk_counter_binding` $vk_counter_binding^)? (`attachment` $attachment^)?
    (`d3d12` $d3d12^)?
    (`vulkan` $vulkan^)? (`vulkan_counter` $vulkan_counter^)?
    (`unused` $unused^)?
    attr-dict
  }];
  let builders = [OpBuilder<(ins "::llvm::StringRef":$name, "ResourceType":$type,
                                 CArg<"uint32_t", "1">:$range)>];
  let extraClassDeclaration = [{
    /// The range of an unbounded array.
    static constexpr uint32_t unbounded = 0;

    bool isArray() { return getRange() != 1; }
    bool isHeap() { return getRole() == ResourceRole::Heap; }
    DeclarationAttr getDeclaration();
    /// The name that users know the resource by.
    ::llvm::StringRef getDisplayName() {
      return getSourceName().value_or(getSymName());
    }
  }];
  let hasVerifier = 1;
}

class HLSLRes_HandleOp<string mnemonic> : HLSLRes_Op<mnemonic, [
    Pure, HLSLRes_HandleOpInterface,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins FlatSymbolRefAttr:$resource, Optional<I32>:$index,
                       DefaultValuedAttr<I32Attr, "1">:$range,
                       UnitAttr:$non_uniform);
  let results = (outs HLSLRes_Handle:$handle);
  let assemblyFormat = [{
    $resource (`[` $index^ `]`)? (`range` custom<Range>($range)^)?
    (`non_uniform` $non_uniform^)? attr-dict `:` type($handle)
  }];
  let builders = [OpBuilder<(ins "ResourceOp":$resource,
      CArg<"::mlir::Value", "{}">:$index, CArg<"bool", "false">:$nonUniform), [{
    build($_builder, $_state, resource.getType(), resource.getSymName(), index,
          resource.getRange(), nonUniform);
  }]>];
  let hasVerifier = 1;
}

def HLSLRes_HandleFromBindingOp : HLSLRes_HandleOp<"handle_from_binding"> {
  let summary = "Makes a handle to a resource that has its place";
  let description = [{
    `non_uniform` says that the index may differ between the lanes of a wave.
    The back ends take handles only in this form.

    - (C1) There is an index exactly if the range is not 1.
    - (C2) Type and range are those of the declaration, which is not `unused`.
      The type may lack all of `coherent`, `unorm`, `snorm`, `push_constant`,
      `shader_record` and the format, so that one variable can hold resources that differ in them.
      `hlslres-resolve-choices` gives each access the whole type again.
    - (C3) The declaration has a number, written or assigned, or needs none.

    ```mlir
    hlslres.resource @Tiles : !hlslres.raw_buffer range 4 register <3>
    func.func @pick(%i: i32) {
      %tile = hlslres.handle_from_binding @Tiles[%i] range 4 non_uniform
          : !hlslres.raw_buffer
      return
    }
    ```
  }];
}

def HLSLRes_HandleFromImplicitBindingOp
    : HLSLRes_HandleOp<"handle_from_implicit_binding"> {
  let summary = "Makes a handle to a resource that may still need a place";
  let description = [{
    As `hlslres.handle_from_binding`, without (C3). Resolving implicit bindings
    turns it into that operation.
  }];
}

def HLSLRes_NonUniformOp : HLSLRes_Op<"non_uniform",
    [Pure, SameOperandsAndResultType]> {
  let summary = "`NonUniformResourceIndex`";
  let description = [{
    Returns its operand. Resolving handles moves the mark to every handle whose
    index is computed from the result.
  }];
  let arguments = (ins I32:$index);
  let results = (outs I32:$result);
  let assemblyFormat = "$index attr-dict";
  let hasFolder = 1;
}

#endif // HLSLRES_DIALECT_HLSLRES_HANDLEOPS_TD
