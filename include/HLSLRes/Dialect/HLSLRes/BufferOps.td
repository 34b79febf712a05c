// Access to typed, structured, raw and constant buffers.

#ifndef HLSLRES_DIALECT_HLSLRES_BUFFEROPS_TD
#define HLSLRES_DIALECT_HLSLRES_BUFFEROPS_TD

include "HLSLRes/Dialect/HLSLRes/OpBase.td"

def HLSLRes_BufferLoadOp : HLSLRes_AccessOp<"buffer.load", "Access::Read",
    [HLSLRes_PathOpInterface]> {
  let summary = "Reads a scalar or vector from a buffer";
  let description = [{
    | Buffer | Path |
    |---|---|
    | structured | the element's index, then steps into the element |
    | constant | steps into the struct |
    | typed | the element's index |
    | raw | a byte offset, aligned to the scalar that is read |

    A step selects a struct member, an array element, a stored vector of a
    matrix or a lane of a vector.

    - (C1) A member is selected by a constant, and constant steps are in range.
    - (C2) The path ends at the accessed type, which is free in a raw buffer.

    ```mlir
    !Light = !hlslres.struct<"Light" {color: vector<3xf32>, range: f32}>
    func.func @range(%lights: !hlslres.structured_buffer<!Light>, %i: i32) -> f32 {
      %0 = hlslres.buffer.load %lights[%i, 1]
          : !hlslres.structured_buffer<!Light> -> f32
      return %0 : f32
    }
    ```
  }];
  let arguments = !con((ins HLSLRes_Buffer:$root), HLSLRes_PathArguments,
                       (ins UnitAttr:$is_volatile));
  let results = (outs HLSLRes_Stored:$result);
  let assemblyFormat = "(`volatile` $is_volatile^)? $root"
      # " `` custom<DynamicIndexList>($indices, $static_path) "
      # "attr-dict `:` type($root) `->` type($result)";
  let builders = [HLSLRes_LoadBuilder];
  let isVolatile = "getIsVolatile()";
  let hasFolder = 1;
}

def HLSLRes_BufferStoreOp : HLSLRes_AccessOp<"buffer.store", "Access::Write",
    [HLSLRes_PathOpInterface]> {
  let summary = "Writes a scalar or vector to a buffer";
  let description = [{
    The path is as for `hlslres.buffer.load`. Nothing outside it is written.

    - (C3) The buffer is `writable`.
  }];
  let arguments = !con((ins HLSLRes_Stored:$value, HLSLRes_Buffer:$root),
                       HLSLRes_PathArguments, (ins UnitAttr:$is_volatile));
  let assemblyFormat = "(`volatile` $is_volatile^)? $value `,` $root"
      # " `` custom<DynamicIndexList>($indices, $static_path) "
      # "attr-dict `:` type($value) `,` type($root)";
  let builders = [HLSLRes_StoreBuilder];
  let isVolatile = "getIsVolatile()";
  let hasFolder = 1;
}

def HLSLRes_BufferAtomicOp : HLSLRes_AccessOp<"buffer.atomic",
    HLSLRes_AtomicAccess, [HLSLRes_PathOpInterface, AttrSizedOperandSegments,
    HLSLRes_AtomicTypes]> {
  let summary = "Updates an integer in a buffer and returns what it held";
  let description = [{
    The path is as for `hlslres.buffer.store`. It orders no other access.

    - (C4) There is a `compare` operand exactly for `compare_exchange`.
    - (C5) An `f32` can only be exchanged, and its bits are compared.
  }];
  let arguments = !con((ins HLSLRes_AtomicKindAttr:$kind, HLSLRes_Buffer:$root),
      HLSLRes_PathArguments, (ins HLSLRes_AtomicValue:$value,
                                  Optional<HLSLRes_AtomicValue>:$compare));
  let results = (outs HLSLRes_AtomicValue:$result);
  let assemblyFormat = "`` $kind $root"
      # " `` custom<DynamicIndexList>($indices, $static_path) " # [{
    `,` $value (`compare` $compare^)? attr-dict `:` type($root) `,` type($result)
  }];
  let builders = [HLSLRes_AtomicBuilder];
  let hasFolder = 1;
}

def HLSLRes_BufferUpdateCounterOp : HLSLRes_AccessOp<"buffer.update_counter", [{
    getDirection() == CounterDirection::Increment ? Access::Increment
                                                  : Access::Decrement}]> {
  let summary = "Steps the counter of a structured buffer";
  let description = [{
    `increment` returns the value before the step, `decrement` the one after.

    - (C1) The buffer's type has `counter`.
  }];
  let arguments = (ins HLSLRes_CounterDirectionAttr:$direction,
                       HLSLRes_StructuredBufferType:$buffer);
  let results = (outs I32:$result);
  let assemblyFormat = "`` $direction $buffer attr-dict `:` qualified(type($buffer))";
}

def HLSLRes_BufferSizeOp : HLSLRes_AccessOp<"buffer.size", "Access::None"> {
  let summary = "Returns a buffer's elements, or a raw buffer's bytes";
  let description = "- (C1) The buffer is no constant buffer.";
  let arguments = (ins HLSLRes_Buffer:$buffer);
  let results = (outs I32:$result);
  let assemblyFormat = "$buffer attr-dict `:` type($buffer)";
}

def HLSLRes_BufferStrideOp : HLSLRes_AccessOp<"buffer.stride", "Access::None"> {
  let summary = "Returns a structured buffer's stride in the target's layout";
  let arguments = (ins HLSLRes_StructuredBufferType:$buffer);
  let results = (outs I32:$result);
  let assemblyFormat = "$buffer attr-dict `:` qualified(type($buffer))";
  let hasVerifier = 0;
}

def HLSLRes_BufferIsMappedOp
    : HLSLRes_AccessOp<"buffer.is_mapped", "Access::Read"> {
  let summary = "Returns whether an element of a tiled buffer is mapped";
  let description = [{
    `CheckAccessFullyMapped` of a load at this index, or at this byte offset of
    a raw buffer.

    - (C1) The buffer is no constant buffer.
  }];
  let arguments = (ins HLSLRes_Buffer:$buffer, I32:$index);
  let results = (outs I1:$result);
  let assemblyFormat = "$buffer `[` $index `]` attr-dict `:` type($buffer)";
}

#endif // HLSLRES_DIALECT_HLSLRES_BUFFEROPS_TD
