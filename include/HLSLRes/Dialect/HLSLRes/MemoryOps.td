// Local, static and groupshared memory.

#ifndef HLSLRES_DIALECT_HLSLRES_MEMORYOPS_TD
#define HLSLRES_DIALECT_HLSLRES_MEMORYOPS_TD

include "HLSLRes/Dialect/HLSLRes/OpBase.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"

def HLSLRes_GlobalOp : HLSLRes_Op<"global",
    [Symbol, HasParent<"::mlir::ModuleOp">]> {
  let summary = "A `static` or `groupshared` variable";
  let description = [{
    It may hold handles. `private` is local linkage; any other global is
    visible outside the module and is never removed.

    An initial value is `#hlslres.zero`, a scalar, a dense vector, or a list
    with one such value per member, element or stored vector.

    - (C1) The space is not `local`, `buffer` or `addressed`. Direct3D has only
      `static` and `groupshared`.
    - (C2) Only a `static` variable has an initial value or holds a handle.
    - (C3) The initial value fits the type.

    ```mlir
    hlslres.global "private" static @weights : !hlslres.array<2 x f32>
        = [0.25 : f32, 0.75 : f32]
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       HLSLRes_MemorySpaceAttr:$space, TypeAttr:$type,
                       OptionalAttr<AnyAttr>:$initial_value);
  let assemblyFormat = [{
    ($sym_visibility^)? `` $space $sym_name attr-dict `:` $type (`=` $initial_value^)?
  }];
  let extraClassDeclaration = [{
    RefType getRefType() {
      return RefType::get(getContext(), getType(), getSpace());
    }
  }];
  let hasVerifier = 1;
}

def HLSLRes_AddressOfOp : HLSLRes_Op<"address_of", [Pure,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "Returns a reference to a global";
  let description = "- (C1) The reference has the global's type and space.";
  let arguments = (ins FlatSymbolRefAttr:$global);
  let results = (outs HLSLRes_RefType:$result);
  let assemblyFormat = "$global attr-dict `:` qualified(type($result))";
  let builders = [OpBuilder<(ins "GlobalOp":$global), [{
    build($_builder, $_state, global.getRefType(), global.getSymName());
  }]>];
}

def HLSLRes_VariableOp : HLSLRes_Op<"variable",
    [DeclareOpInterfaceMethods<PromotableAllocationOpInterface>]> {
  let summary = "A local variable, undefined until it is stored to";
  let description = "- (C1) The reference's space is `local`.";
  let results = (outs Res<HLSLRes_RefType, "",
      [MemAlloc<AutomaticAllocationScopeResource>]>:$result);
  let assemblyFormat = "attr-dict `:` qualified(type($result))";
  let hasVerifier = 1;
}

def HLSLRes_LoadOp : HLSLRes_Op<"load", [HLSLRes_PathOpInterface,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    DeclareOpInterfaceMethods<PromotableMemOpInterface>]> {
  let summary = "Reads a scalar, a vector or a handle from a variable";
  let description = [{
    Steps and constraints are those of `hlslres.buffer.load`.

    ```mlir
    func.func @at(%row: !hlslres.ref<!hlslres.array<8 x f32>>, %i: i32) -> f32 {
      %0 = hlslres.load %row[%i] : !hlslres.ref<!hlslres.array<8 x f32>> -> f32
      return %0 : f32
    }
    ```
  }];
  let arguments = !con((ins HLSLRes_RefType:$root), HLSLRes_PathArguments,
                       (ins UnitAttr:$is_volatile));
  let results = (outs HLSLRes_Leaf:$result);
  let assemblyFormat = "(`volatile` $is_volatile^)? $root"
      # " `` custom<DynamicIndexList>($indices, $static_path) "
      # "attr-dict `:` qualified(type($root)) `->` type($result)";
  let builders = [HLSLRes_LoadBuilder];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def HLSLRes_StoreOp : HLSLRes_Op<"store", [HLSLRes_PathOpInterface,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    DeclareOpInterfaceMethods<PromotableMemOpInterface>]> {
  let summary = "Writes a scalar, a vector or a handle to a variable";
  let description = "Steps and constraints are those of `hlslres.buffer.load`.";
  let arguments = !con((ins HLSLRes_Leaf:$value,
                            HLSLRes_RefType:$root),
                       HLSLRes_PathArguments, (ins UnitAttr:$is_volatile));
  let assemblyFormat = "(`volatile` $is_volatile^)? $value `,` $root"
      # " `` custom<DynamicIndexList>($indices, $static_path) "
      # "attr-dict `:` type($value) `,` qualified(type($root))";
  let builders = [HLSLRes_StoreBuilder];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def HLSLRes_AtomicOp : HLSLRes_Op<"atomic", [HLSLRes_PathOpInterface,
    AttrSizedOperandSegments, HLSLRes_AtomicTypes]> {
  let summary = "Updates a `groupshared` integer and returns what it held";
  let description = [{
    As `hlslres.buffer.atomic`, and:

    - (C6) The reference's space is `groupshared` or `mesh_payload`.
  }];
  let arguments = !con((ins HLSLRes_AtomicKindAttr:$kind,
                            Arg<HLSLRes_RefType, "", [MemRead, MemWrite]>:$root),
      HLSLRes_PathArguments, (ins HLSLRes_AtomicValue:$value,
                                  Optional<HLSLRes_AtomicValue>:$compare));
  let results = (outs HLSLRes_AtomicValue:$result);
  let assemblyFormat = "`` $kind $root"
      # " `` custom<DynamicIndexList>($indices, $static_path) " # [{
    `,` $value (`compare` $compare^)? attr-dict `:` qualified(type($root))
    `,` type($result)
  }];
  let builders = [HLSLRes_AtomicBuilder];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def HLSLRes_BarrierOp
    : HLSLRes_Op<"barrier", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "The `...MemoryBarrier` family";
  let description = [{
    `group_memory` orders `groupshared` variables, `device_memory` orders
    resources, and `group_sync` waits for the whole thread group.
    `device_memory_in_group` orders resources among the group's threads alone.

    - (C1) It orders at least one kind of memory.
  }];
  let arguments = HLSLRes_Unique<(ins HLSLRes_BarrierFlagsAttr:$flags)>.arguments;
  let assemblyFormat = "`` $flags attr-dict";
  let hasVerifier = 1;
}

#endif // HLSLRES_DIALECT_HLSLRES_MEMORYOPS_TD
