// Types of the hlslres dialect.

#ifndef HLSLRES_DIALECT_HLSLRES_TYPES_TD
#define HLSLRES_DIALECT_HLSLRES_TYPES_TD

include "HLSLRes/Dialect/HLSLRes/Dialect.td"
include "HLSLRes/Dialect/HLSLRes/Enums.td"
include "HLSLRes/Dialect/HLSLRes/Interfaces.td"
include "mlir/IR/AttrTypeBase.td"

class HLSLRes_Type<string name, string typeMnemonic, list<Trait> traits = []>
    : TypeDef<HLSLRes_Dialect, name, traits> {
  let mnemonic = typeMnemonic;
  let genVerifyDecl = 1;
}

def HLSLRes_StructType : HLSLRes_Type<"Struct", "struct"> {
  let summary = "Named members, without padding";
  let description = [{
    Where members lie is decided per target. `at` fixes a member's byte offset,
    as `packoffset` does. Member names differ from each other. `as` says
    that the member's scalars are `signed`, `unsigned` or `bool`, and `min16`
    that they have minimum precision.

    ```mlir
    !Light = !hlslres.struct<"Light" {color: vector<3xf32>, id: i32 as unsigned at 16}>
    ```
  }];
  let parameters = (ins "::mlir::StringAttr":$name,
                        ArrayRefParameter<"Member">:$members);
  let hasCustomAssemblyFormat = 1;
}

def HLSLRes_ArrayType : HLSLRes_Type<"Array", "array"> {
  let summary = "A fixed, non-zero number of elements in memory";
  let description = "`!hlslres.array<8 x f32>`";
  let parameters = (ins "uint32_t":$size, "::mlir::Type":$elementType);
  let assemblyFormat = "`<` $size `x` $elementType `>`";
}

def HLSLRes_MatrixType : HLSLRes_Type<"Matrix", "matrix"> {
  let summary = "A matrix of 1 to 4 rows and columns in memory";
  let description = [{
    `!hlslres.matrix<2, 3, f32, column_major>` is `float2x3`. A path treats it
    as an array of its stored vectors (here 3 columns of 2), and a stored vector
    of one lane as a scalar.
  }];
  let parameters = (ins "uint32_t":$rows, "uint32_t":$columns,
                        "::mlir::Type":$elementType, "MatrixOrder":$order);
  let assemblyFormat = "`<` $rows `,` $columns `,` $elementType `,` $order `>`";
  let extraClassDeclaration = [{
    uint32_t getNumVectors() const;
    /// The type of one stored column or row.
    ::mlir::Type getVectorType() const;
  }];
}

def HLSLRes_WaveMatrixType : HLSLRes_Type<"WaveMatrix", "wave_matrix"> {
  let summary = "A matrix that the lanes of a wave hold together";
  let description = [{
    `!hlslres.wave_matrix<16, 8, f16, left>` has 16 rows and 8 columns, and is
    the left factor of a product. It has 1 to 64 of each, of `i8`, `i32`, `f16`,
    `f32` or `f64`. The target decides which lane holds which element. Taken
    alone, an `i8` is the low byte of an `i32`.
  }];
  let parameters = (ins "uint32_t":$rows, "uint32_t":$columns,
                        "::mlir::Type":$elementType, "MatrixUse":$use);
  let assemblyFormat = "`<` $rows `,` $columns `,` $elementType `,` $use `>`";
  let extraClassDeclaration = [{
    /// The type of an element that is taken alone.
    ::mlir::Type getScalarType() const;
  }];
}

def HLSLRes_RefType : HLSLRes_Type<"Ref", "ref"> {
  let summary = "A reference to a variable, or to a part of one";
  let description = [{
    `!hlslres.ref<f32>`, `!hlslres.ref<f32, groupshared>`. The spaces
    `ray_payload`, `call_data`, `hit_attributes` and `mesh_payload` are those of
    `hlslres.incoming`. `input` and `output` are for Vulkan's built-in variables,
    `buffer` and `addressed` for `hlslres.spirv.pointer`, and `outgoing_payload` and
    `outgoing_call_data` for what a `hlslres.spirv.instruction` hands to another shader.
  }];
  let parameters = (ins "::mlir::Type":$pointeeType,
    DefaultValuedParameter<"MemorySpace", "MemorySpace::Local">:$space);
  let assemblyFormat = "`<` $pointeeType (`,` $space^)? `>`";
}

def HLSLRes_SPIRVType : HLSLRes_Type<"SPIRV", "spirv_type"> {
  let summary = "`vk::SpirvType` or `vk::SpirvOpaqueType`";
  let description = [{
    What the instruction `opcode` declares. An operand is a type, an integer that
    stands for a constant, or an `array<i32>` of literal words. Variables can hold
    it, and `hlslres.spirv.instruction` computes with it:
    `!hlslres.spirv_type<21, [array<i32: 8, 0>] size 1>`. A structured or
    constant buffer can hold one that has a size.
  }];
  let parameters = (ins "uint32_t":$opcode, "::mlir::ArrayAttr":$operands,
                        DefaultValuedParameter<"uint32_t", "0">:$size,
                        DefaultValuedParameter<"uint32_t", "1">:$alignment);
  let assemblyFormat = [{
    `<` $opcode `,` $operands (`size` $size^)? (`alignment` $alignment^)? `>`
  }];
}

def HLSLRes_FlagsParameter
    : DefaultValuedParameter<"ResourceFlags", "ResourceFlags::None">;

class HLSLRes_ResourceType<string name, string typeMnemonic>
    : HLSLRes_Type<name, typeMnemonic, [HLSLRes_ResourceTypeInterface]> {
  let parameters = (ins "::mlir::Type":$elementType,
                        HLSLRes_FlagsParameter:$flags);
  let assemblyFormat = "`<` $elementType (`,` $flags^)? `>`";
}

def HLSLRes_FormatParameter
    : DefaultValuedParameter<"ImageFormat", "ImageFormat::Inferred">;

def HLSLRes_TypedBufferType
    : HLSLRes_ResourceType<"TypedBuffer", "typed_buffer"> {
  let summary = "`Buffer`, `RWBuffer` or `RasterizerOrderedBuffer`";
  let description = [{
    The element is a scalar or a vector of at most 16 bytes. Integers are
    unsigned unless `signed`; floats may be `unorm` or `snorm`. On every
    resource type, `coherent` and `rasterizer_ordered` need `writable`.

    `!hlslres.typed_buffer<vector<4xi32>, writable|signed>` is `RWBuffer<int4>`.

    A format, as in `<f32, writable format r8>`, is one that the source wrote for
    Vulkan. It holds the element's kind of number.
  }];
  let parameters = (ins "::mlir::Type":$elementType,
                        HLSLRes_FlagsParameter:$flags,
                        HLSLRes_FormatParameter:$format);
  let assemblyFormat = "`<` $elementType (`,` $flags^)? (`format` $format^)? `>`";
  let builders = [TypeBuilder<(ins "::mlir::Type":$elementType,
                                   "ResourceFlags":$flags), [{
    return $_get($_ctxt, elementType, flags, ImageFormat::Inferred);
  }]>];
}

def HLSLRes_StructuredBufferType
    : HLSLRes_ResourceType<"StructuredBuffer", "structured_buffer"> {
  let summary = "`StructuredBuffer` and its writable kin";
  let description = [{
    `counter` allows `hlslres.buffer.update_counter`; a counter takes a binding
    only where it is used. An `addressed` buffer comes from
    `hlslres.handle_from_address`.

    `!hlslres.structured_buffer<f32, writable|counter>` is
    `RWStructuredBuffer<float>`.
  }];
}

def HLSLRes_RawBufferType : HLSLRes_ResourceType<"RawBuffer", "raw_buffer"> {
  let summary = "`ByteAddressBuffer` and its writable kin";
  let description = "`!hlslres.raw_buffer`, `!hlslres.raw_buffer<writable>`";
  let parameters = (ins HLSLRes_FlagsParameter:$flags);
  let assemblyFormat = "(`<` $flags^ `>`)?";
}

def HLSLRes_ConstantBufferType
    : HLSLRes_ResourceType<"ConstantBuffer", "constant_buffer"> {
  let summary = "`cbuffer`, `ConstantBuffer<T>` or push constants";
  let description = [{
    The element is a struct. With `push_constant` or `shader_record` it takes no
    Vulkan binding; for Direct3D it stays a constant buffer. With `texture_buffer` it is a
    `tbuffer` or `TextureBuffer<T>`: it takes a `t` register, and for Vulkan it is
    a storage buffer.
  }];
  let extraClassDeclaration = [{
    ResourceClass getResourceClass() const {
      return bitEnumContainsAny(getFlags(), ResourceFlags::TextureBuffer)
                 ? ResourceClass::SRV : ResourceClass::CBV;
    }
  }];
}

def HLSLRes_TextureType : HLSLRes_ResourceType<"Texture", "texture"> {
  let summary = "A texture of any shape";
  let description = [{
    Element, flags and format are as for a typed buffer. A cube is not `writable`.

    `!hlslres.texture<Texture2D, f32, writable>` is `RWTexture2D<float>`.
  }];
  let parameters = (ins "TextureKind":$kind, "::mlir::Type":$elementType,
                        HLSLRes_FlagsParameter:$flags,
                        HLSLRes_FormatParameter:$format);
  let assemblyFormat =
      "`<` $kind `,` $elementType (`,` $flags^)? (`format` $format^)? `>`";
  let builders = [TypeBuilder<(ins "TextureKind":$kind,
      "::mlir::Type":$elementType, "ResourceFlags":$flags), [{
    return $_get($_ctxt, kind, elementType, flags, ImageFormat::Inferred);
  }]>];
  let extraClassDeclaration = [{
    bool isArray() const;
    bool isCube() const;
    bool isMultisampled() const;
    /// Components of a gradient or an offset; 3 for a cube.
    unsigned getNumDimensions() const;
    /// Components of a coordinate: the dimensions, then the array layer.
    unsigned getNumCoordinates() const { return getNumDimensions() + isArray(); }
  }];
}

def HLSLRes_SamplerType : HLSLRes_ResourceType<"Sampler", "sampler"> {
  let summary = "`SamplerState` or `SamplerComparisonState`";
  let description = "`!hlslres.sampler`, `!hlslres.sampler<comparison>`";
  let parameters = (ins HLSLRes_FlagsParameter:$flags);
  let assemblyFormat = "(`<` $flags^ `>`)?";
  let extraClassDeclaration = [{
    ResourceClass getResourceClass() const { return ResourceClass::Sampler; }
  }];
}

class HLSLRes_PlainResourceType<string name, string typeMnemonic,
                                string flags = "None">
    : TypeDef<HLSLRes_Dialect, name, [HLSLRes_ResourceTypeInterface]> {
  let mnemonic = typeMnemonic;
  let extraClassDeclaration = [{
    ResourceFlags getFlags() const { return ResourceFlags::}] # flags # [{; }
  }];
}

def HLSLRes_AccelerationStructureType : HLSLRes_PlainResourceType<
    "AccelerationStructure", "acceleration_structure"> {
  let summary = "`RaytracingAccelerationStructure`";
}

def HLSLRes_FeedbackTextureType : HLSLRes_PlainResourceType<"FeedbackTexture",
    "feedback_texture", "Writable"> {
  let summary = "`FeedbackTexture2D` or `FeedbackTexture2DArray`";
  let description = [{
    Only Direct3D has it: `!hlslres.feedback_texture<Texture2D, min_mip>`.
  }];
  let parameters = (ins "TextureKind":$kind, "FeedbackKind":$feedback);
  let assemblyFormat = "`<` $kind `,` $feedback `>`";
  let genVerifyDecl = 1;
}

def HLSLRes_SubpassInputType
    : HLSLRes_ResourceType<"SubpassInput", "subpass_input"> {
  let summary = "`SubpassInput` or `SubpassInputMS`";
  let description = [{
    Only Vulkan has it. The kind is `Texture2D` or `Texture2DMS`, and the element
    is as for a typed buffer: `!hlslres.subpass_input<Texture2D, vector<4xf32>>`.
  }];
  let parameters = (ins "TextureKind":$kind, "::mlir::Type":$elementType,
                        HLSLRes_FlagsParameter:$flags);
  let assemblyFormat = "`<` $kind `,` $elementType (`,` $flags^)? `>`";
}

#endif // HLSLRES_DIALECT_HLSLRES_TYPES_TD
