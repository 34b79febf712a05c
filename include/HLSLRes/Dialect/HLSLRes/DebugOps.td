// What only debuggers read.

#ifndef HLSLRES_DIALECT_HLSLRES_DEBUGOPS_TD
#define HLSLRES_DIALECT_HLSLRES_DEBUGOPS_TD

include "HLSLRes/Dialect/HLSLRes/DebugValue.td"
include "HLSLRes/Dialect/HLSLRes/OpBase.td"

def HLSLRes_DebugValueOp : HLSLRes_Op<"debug_value",
    [MemoryEffects<[MemWrite<Resource<"::mlir::hlslres::DebuggerView">>]>]> {
  let summary = "Tells a debugger what one scalar of a variable now holds";
  let description = [{
    Without a value, the scalar is unknown from here on. The variable belongs to
    the function that the location names. It becomes no instruction, but counts as a
    use until `hlslres-prune-debug-values` runs.

    - (C1) The path leads to a scalar. A matrix takes a row, then a column.

    ```mlir
    func.func @shade(%v: f32) {
      hlslres.debug_value #hlslres.local<name = "uv", type = vector<2xf32>>[1] = %v : f32
      return
    }
    ```
  }];
  let arguments = HLSLRes_DebugValue.arguments;
  let assemblyFormat = HLSLRes_DebugValue.format;
  let extraClassDefinition = HLSLRes_DebugValue.verifier;
  let hasVerifier = 1;
}

#endif // HLSLRES_DIALECT_HLSLRES_DEBUGOPS_TD
