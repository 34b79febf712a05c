// What the stages that see whole primitives exchange with the pipeline.

#ifndef HLSLRES_DIALECT_HLSLRES_PRIMITIVEOPS_TD
#define HLSLRES_DIALECT_HLSLRES_PRIMITIVEOPS_TD

include "HLSLRes/Dialect/HLSLRes/OpBase.td"

class HLSLRes_LoadAtOp<string mnemonic, list<Trait> traits> : HLSLRes_Op<mnemonic,
    traits # [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$variable, I32:$vertex, Optional<I32>:$row);
  let results = (outs HLSLRes_Data:$result);
  let assemblyFormat = [{
    $variable (`[` $row^ `]`)? `at` $vertex attr-dict `:` type($result)
  }];
}

def HLSLRes_InputLoadAtOp : HLSLRes_LoadAtOp<"input.load_at", [Pure]> {
  let summary = "Reads a row of an input for one vertex";
  let description = [{
    The input has the rate `vertex`, or is a pixel shader's with
    `nointerpolation`. (C1) of `hlslres.input.load` holds.

    ```mlir
    hlslres.stage_variable @height "HEIGHT" 0 : f32 rate vertex
    func.func @height_of(%corner: i32) -> f32 {
      %0 = hlslres.input.load_at @height at %corner : f32
      return %0 : f32
    }
    ```
  }];
}

def HLSLRes_OutputLoadAtOp
    : HLSLRes_LoadAtOp<"output.load_at", [MemoryEffects<[MemRead]>]> {
  let summary = "Reads, in a patch function, what the hull shader gave a control point";
}

def HLSLRes_OutputStoreAtOp : HLSLRes_Op<"output.store_at", [
    MemoryEffects<[MemWrite]>, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Writes a row of a mesh shader's output for one vertex or primitive";
  let description = [{
    - (C1) There is a row exactly if the variable is an array. The value is the
      whole row, or with `lane` one scalar of it.
    - (C2) The variable has the rate `vertex` or `primitive`.
  }];
  let arguments = (ins HLSLRes_Data:$value, FlatSymbolRefAttr:$variable,
                       I32:$index, Optional<I32>:$row, OptionalAttr<I32Attr>:$lane);
  let assemblyFormat = [{
    $value `,` $variable (`[` $row^ `]`)? (`lane` $lane^)? `at` $index attr-dict
    `:` type($value)
  }];
}

class HLSLRes_StreamOp<string mnemonic>
    : HLSLRes_Op<mnemonic, [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins ConfinedAttr<I32Attr,
                                    [IntNonNegative, IntMaxValue<3>]>:$stream);
  let assemblyFormat = "$stream attr-dict";
}

def HLSLRes_StreamEmitOp : HLSLRes_StreamOp<"stream.emit"> {
  let summary = "Makes a vertex of a geometry shader's outputs, which are then undefined";
}

def HLSLRes_StreamCutOp : HLSLRes_StreamOp<"stream.cut"> {
  let summary = "`RestartStrip`";
}

def HLSLRes_MeshSetCountsOp
    : HLSLRes_Op<"mesh.set_counts", [MemoryEffects<[MemWrite]>]> {
  let summary = "`SetMeshOutputCounts`";
  let arguments = HLSLRes_Unique<(ins I32:$vertices, I32:$primitives)>.arguments;
  let assemblyFormat = "$vertices `,` $primitives attr-dict";
}

def HLSLRes_MeshStoreIndicesOp
    : HLSLRes_Op<"mesh.store_indices", [MemoryEffects<[MemWrite]>]> {
  let summary = "Names the vertices of a mesh's point, line or triangle";
  let arguments = (ins HLSLRes_Words:$indices, I32:$primitive);
  let assemblyFormat = "$indices `at` $primitive attr-dict `:` type($indices)";
}

def HLSLRes_MeshDispatchOp
    : HLSLRes_Op<"mesh.dispatch", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "`DispatchMesh`";
  let description = [{
    It waits for the whole group, and ends it.

    - (C1) The payload is a whole variable of a struct.
  }];
  let arguments = HLSLRes_Unique<(ins I32:$x, I32:$y, I32:$z,
                                      HLSLRes_RefType:$payload)>.arguments;
  let assemblyFormat = [{
    $x `,` $y `,` $z `,` $payload attr-dict `:` qualified(type($payload))
  }];
  let hasVerifier = 1;
}

def HLSLRes_IncomingOp : HLSLRes_Op<"incoming", [Pure]> {
  let summary = "Returns a reference to what the shader's caller has passed";
  let description = [{
    | Space | Stages | Type |
    |---|---|---|
    | `ray_payload` | anyhit, closesthit, miss | The entry point's `payload` |
    | `call_data` | callable | The same |
    | `mesh_payload` | mesh, which only reads it | The same |
    | `hit_attributes` | anyhit and closesthit, which only read them | Its `hit_attributes` |

    - (C1) The reference is to a struct without handles, in one of these spaces.
  }];
  let results = (outs HLSLRes_RefType:$result);
  let assemblyFormat = "attr-dict `:` qualified(type($result))";
  let extraClassDeclaration = [{
    /// Checks that the entry point around it, if any, is passed such a struct.
    ::llvm::LogicalResult verifyAgainst(std::optional<Stage> stage,
                                        StageStateAttr state);
  }];
  let hasVerifier = 1;
}

#endif // HLSLRES_DIALECT_HLSLRES_PRIMITIVEOPS_TD
