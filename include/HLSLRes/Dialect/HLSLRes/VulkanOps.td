// What only Vulkan has: subpass inputs, buffer addresses and inline SPIR-V.

#ifndef HLSLRES_DIALECT_HLSLRES_VULKANOPS_TD
#define HLSLRES_DIALECT_HLSLRES_VULKANOPS_TD

include "HLSLRes/Dialect/HLSLRes/OpBase.td"

def HLSLRes_SubpassLoadOp : HLSLRes_AccessOp<"subpass.load", "Access::Read"> {
  let summary = "`SubpassLoad`";
  let description = [{
    - (C1) There is a `sample` exactly if the input is multisampled, and the result
      has the element type.
  }];
  let arguments = (ins HLSLRes_SubpassInputType:$input, Optional<I32>:$sample);
  let results = (outs HLSLRes_Data:$result);
  let assemblyFormat = [{
    $input (`sample` $sample^)? attr-dict `:` qualified(type($input)) `->` type($result)
  }];
}

def HLSLRes_HandleFromAddressOp : HLSLRes_Op<"handle_from_address", [Pure]> {
  let summary = "Makes a handle to the memory at a buffer's device address";
  let description = [{
    The address is an `i64`, or two `i32` with the low one first. `alignment`
    divides it.

    - (C1) The buffer is `addressed`, and the alignment is a power of 2.

    ```mlir
    !Floats = !hlslres.structured_buffer<f32, writable|addressed>
    func.func @first(%address: i64) -> f32 {
      %floats = hlslres.handle_from_address %address alignment 4 : i64 -> !Floats
      %0 = hlslres.buffer.load %floats[0] : !Floats -> f32
      return %0 : f32
    }
    ```
  }];
  let arguments = (ins AnyTypeOf<[I64, FixedVectorOfLengthAndType<[2], [I32]>]>:$address,
                       I32Attr:$alignment);
  let results = (outs HLSLRes_StructuredBufferType:$handle);
  let assemblyFormat = [{
    $address `alignment` $alignment attr-dict `:` type($address) `->`
    qualified(type($handle))
  }];
  let hasVerifier = 1;
}

def HLSLRes_SPIRVInstructionOp
    : HLSLRes_Op<"spirv.instruction", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "`vk::ext_instruction`";
  let description = [{
    The instruction `opcode`, of the extended `set` if one is named. `layout` has an
    item for each of its operands: `unit` for the next value, an integer for a
    literal word, a string for an `OpString`, and a type for its id. A handle passes its
    image, sampler or acceleration structure, and a reference its pointer. `[unit]` passes
    the pointer to the next value instead, which is a handle or a ray query. A struct or
    an array is a value only between two of these operations.

    - (C1) `layout` has a `unit` or a `[unit]` for each value, and no other kind of item.
    - (C2) A `[unit]` stands for a handle or an `i32`.

    ```mlir
    func.func @clock(%scope: i32) -> i64 {
      hlslres.spirv.require capabilities [5055] extensions ["SPV_KHR_shader_clock"]
      %0 = hlslres.spirv.instruction 5056 [unit] (%scope) : (i32) -> i64
      return %0 : i64
    }
    ```
  }];
  let arguments = HLSLRes_Unique<(ins I32Attr:$opcode, OptionalAttr<StrAttr>:$set,
      ArrayAttr:$layout, Variadic<AnyType>:$values)>.arguments;
  let results = (outs Optional<AnyType>:$result);
  let assemblyFormat = [{
    $opcode (`of` $set^)? $layout ` ` `(` $values `)` attr-dict `:`
    functional-type($values, results)
  }];
  let extraClassDeclaration = [{
    /// The opcode whose values are the specialization constants of a mode.
    static constexpr uint32_t executionModeId = 331;
    bool is(uint32_t opcode) { return !getSet() && getOpcode() == opcode; }
    /// For each value, whether its pointer is passed.
    ::llvm::SmallVector<bool> findPassedPointers();
  }];
  let hasVerifier = 1;
}

def HLSLRes_SPIRVPointerOp : HLSLRes_AccessOp<"spirv.pointer", [{
    getRoot().getType().has(ResourceFlags::Writable) ? Access::Read | Access::Write
                                                     : Access::Read}],
    [HLSLRes_PathOpInterface]> {
  let summary = "Points into a structured buffer, for `hlslres.spirv.instruction`";
  let description = [{
    The path is as for `hlslres.buffer.load`.

    - (C1) The space is `addressed` if the buffer is, and otherwise `buffer`.
    - (C2) Only instructions use the result.
  }];
  let arguments = !con((ins HLSLRes_StructuredBufferType:$root), HLSLRes_PathArguments);
  let results = (outs HLSLRes_RefType:$result);
  let assemblyFormat = "$root `` custom<DynamicIndexList>($indices, $static_path) "
      # "attr-dict `:` qualified(type($root)) `->` qualified(type($result))";
  let builders = [HLSLRes_PathBuilder<(ins "::mlir::Type":$type), (ins),
                                      "type, root, indices, steps">];
}

def HLSLRes_SPIRVRequireOp
    : HLSLRes_Op<"spirv.require", [MemoryEffects<[MemWrite]>]> {
  let summary = "`vk::ext_capability`, `vk::ext_extension` and `vk::ext_execution_mode`";
  let description = [{
    Capabilities are SPIR-V's numbers. `mode` is an execution mode of the entry
    point, followed by its literals, or with `by_ids` its constants. Direct3D ignores
    them all.
  }];
  let arguments = (ins OptionalAttr<DenseI32ArrayAttr>:$capabilities,
                       OptionalAttr<StrArrayAttr>:$extensions,
                       OptionalAttr<DenseI32ArrayAttr>:$mode, UnitAttr:$by_ids);
  let assemblyFormat = [{
    (`capabilities` $capabilities^)? (`extensions` $extensions^)? (`mode` $mode^)?
    (`by_ids` $by_ids^)? attr-dict
  }];
}

#endif // HLSLRES_DIALECT_HLSLRES_VULKANOPS_TD
