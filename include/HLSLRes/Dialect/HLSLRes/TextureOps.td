// Access to textures.

#ifndef HLSLRES_DIALECT_HLSLRES_TEXTUREOPS_TD
#define HLSLRES_DIALECT_HLSLRES_TEXTUREOPS_TD

include "HLSLRes/Dialect/HLSLRes/OpBase.td"

def HLSLRes_TextureLoadOp : HLSLRes_AccessOp<"texture.load", "Access::Read",
    [AttrSizedOperandSegments]> {
  let summary = "Reads one texel";
  let description = [{
    Without `mip` it reads level 0. With a result of `i1`, this operation, a sample
    or a gather tells instead whether all that it would read is mapped.

    - (C1) Coordinates have a component per dimension, then the array layer; an
      offset has one per dimension. The texel has the element type.
    - (C2) A cube has no texel coordinates and takes no offset.
    - (C3) There is a `sample` exactly if the texture is multisampled.
    - (C4) A writable or multisampled texture has no mips.

    ```mlir
    func.func @read(%t: !hlslres.texture<Texture2D, f32>, %at: vector<2xi32>,
                    %mip: i32) -> f32 {
      %0 = hlslres.texture.load %t[%at : vector<2xi32>] mip %mip
          : !hlslres.texture<Texture2D, f32> -> f32
      return %0 : f32
    }
    ```
  }];
  let arguments = (ins HLSLRes_TextureType:$texture, HLSLRes_Words:$coordinates,
                       Optional<I32>:$mip, Optional<I32>:$sample,
                       Optional<HLSLRes_Words>:$offset);
  let results = (outs HLSLRes_Data:$result);
  let assemblyFormat = [{
    $texture `[` $coordinates `:` type($coordinates) `]`
    oilist(`mip` $mip | `sample` $sample
           | `offset` `(` $offset `:` type($offset) `)`)
    attr-dict `:` qualified(type($texture)) `->` type($result)
  }];
}

def HLSLRes_TextureStoreOp : HLSLRes_AccessOp<"texture.store", "Access::Write"> {
  let summary = "Writes one texel";
  let description = [{
    The constraints of `hlslres.texture.load`, and:

    - (C5) The texture is `writable`.
  }];
  let arguments = (ins HLSLRes_Data:$value, HLSLRes_TextureType:$texture,
                       HLSLRes_Words:$coordinates, Optional<I32>:$sample);
  let assemblyFormat = [{
    $value `,` $texture `[` $coordinates `:` type($coordinates) `]`
    (`sample` $sample^)? attr-dict `:` type($value) `,` qualified(type($texture))
  }];
}

def HLSLRes_TextureAtomicOp : HLSLRes_AccessOp<"texture.atomic",
    HLSLRes_AtomicAccess, [AllTypesMatch<["value", "result"]>,
    OptionalTypesMatchWith<"compare has the value's type", "value", "compare",
                           "$_self">]> {
  let summary = "Updates an integer texel and returns what it held";
  let description = "As `hlslres.texture.store` and `hlslres.buffer.atomic`.";
  let arguments = (ins HLSLRes_AtomicKindAttr:$kind, HLSLRes_TextureType:$texture,
                       HLSLRes_Words:$coordinates, HLSLRes_AtomicValue:$value,
                       Optional<HLSLRes_AtomicValue>:$compare);
  let results = (outs HLSLRes_AtomicValue:$result);
  let assemblyFormat = [{
    `` $kind $texture `[` $coordinates `:` type($coordinates) `]` `,` $value
    (`compare` $compare^)? attr-dict `:` qualified(type($texture)) `,` type($value)
  }];
}

def HLSLRes_TextureSampleOp : HLSLRes_AccessOp<"texture.sample", "Access::Read",
    [AttrSizedOperandSegments]> {
  let summary = "The `Sample` family";
  let description = [{
    Without `level` or `gradients`, the level of detail comes from neighbouring
    lanes. `SampleCmpLevelZero` is `compare` with a constant `level` of 0.

    - (C1) Coordinates, gradients and offset fit the texture's shape.
    - (C2) The texture is neither writable nor multisampled.
    - (C3) At most one of `bias`, `level` and `gradients`; no `clamp` with `level`.
    - (C4) The result is `f32` with `compare`, else the element type.
  }];
  let arguments = HLSLRes_Unique<(ins HLSLRes_TextureType:$texture, HLSLRes_SamplerType:$sampler,
                       HLSLRes_Singles:$coordinates, Optional<F32>:$compare,
                       Optional<F32>:$bias, Optional<F32>:$level,
                       Optional<HLSLRes_Singles>:$ddx,
                       Optional<HLSLRes_Singles>:$ddy,
                       Optional<HLSLRes_Words>:$offset, Optional<F32>:$clamp)>.arguments;
  let results = (outs HLSLRes_Data:$result);
  let assemblyFormat = [{
    $texture `,` $sampler `[` $coordinates `:` type($coordinates) `]`
    (`compare` $compare^)? (`bias` $bias^)? (`level` $level^)?
    (`gradients` `(` $ddx^ `,` $ddy `:`
     custom<SharedType>(type($ddx), type($ddy)) `)`)?
    (`offset` `(` $offset^ `:` type($offset) `)`)? (`clamp` $clamp^)? attr-dict
    `:` qualified(type($texture)) `,` qualified(type($sampler)) `->` type($result)
  }];
  let isConvergent = "!getLevel() && !getDdx()";
}

def HLSLRes_TextureGatherOp : HLSLRes_AccessOp<"texture.gather", "Access::Read",
    [AttrSizedOperandSegments]> {
  let summary = "The `Gather` family: one component of four texels";
  let description = [{
    (C1) and (C2) of `hlslres.texture.sample`, and:

    - (C3) The texture is two-dimensional or a cube.
    - (C4) The result is four `f32` with `compare`, else four components.
  }];
  let arguments = (ins HLSLRes_TextureType:$texture, HLSLRes_SamplerType:$sampler,
                       HLSLRes_Singles:$coordinates,
                       ConfinedAttr<I32Attr, [IntNonNegative,
                                              IntMaxValue<3>]>:$component,
                       Optional<F32>:$compare, Optional<HLSLRes_Words>:$offset);
  let results = (outs HLSLRes_Data:$result);
  let assemblyFormat = [{
    $texture `,` $sampler `[` $coordinates `:` type($coordinates) `]`
    `component` $component (`compare` $compare^)?
    (`offset` `(` $offset^ `:` type($offset) `)`)? attr-dict
    `:` qualified(type($texture)) `,` qualified(type($sampler)) `->` type($result)
  }];
}

def HLSLRes_TextureGatherRawOp
    : HLSLRes_AccessOp<"texture.gather_raw", "Access::Read"> {
  let summary = "`GatherRaw`: the bits of four texels";
  let description = [{
    Only Direct3D has it. As `hlslres.texture.gather`, of a two-dimensional texture
    whose element is one integer.
  }];
  let arguments = (ins HLSLRes_TextureType:$texture, HLSLRes_SamplerType:$sampler,
                       HLSLRes_Singles:$coordinates, Optional<HLSLRes_Words>:$offset);
  let results = (outs HLSLRes_Data:$result);
  let assemblyFormat = [{
    $texture `,` $sampler `[` $coordinates `:` type($coordinates) `]`
    (`offset` `(` $offset^ `:` type($offset) `)`)? attr-dict
    `:` qualified(type($texture)) `,` qualified(type($sampler)) `->` type($result)
  }];
}

def HLSLRes_FeedbackWriteOp : HLSLRes_AccessOp<"feedback.write",
    "handle.getOperandNumber() ? Access::Read : Access::Write",
    [AttrSizedOperandSegments]> {
  let summary = "The `WriteSamplerFeedback` family";
  let description = [{
    Records what `hlslres.texture.sample` would read with these operands.

    - (C1) Both textures have one kind.
  }];
  let arguments = HLSLRes_Unique<(ins HLSLRes_FeedbackTextureType:$feedback,
      HLSLRes_TextureType:$texture, HLSLRes_SamplerType:$sampler,
      HLSLRes_Singles:$coordinates, Optional<F32>:$bias, Optional<F32>:$level,
      Optional<HLSLRes_Float2>:$ddx, Optional<HLSLRes_Float2>:$ddy,
      Optional<F32>:$clamp)>.arguments;
  let assemblyFormat = [{
    $feedback `,` $texture `,` $sampler `[` $coordinates `:` type($coordinates) `]`
    (`bias` $bias^)? (`level` $level^)? (`gradients` `(` $ddx^ `,` $ddy `)`)?
    (`clamp` $clamp^)? attr-dict `:` qualified(type($feedback)) `,`
    qualified(type($texture)) `,` qualified(type($sampler))
  }];
  let isConvergent = "!getLevel() && !getDdx()";
}

def HLSLRes_FeedbackSizeOp : HLSLRes_AccessOp<"feedback.size", "Access::None"> {
  let summary = "Returns a feedback texture's width and height, then its layers";
  let arguments = (ins HLSLRes_FeedbackTextureType:$feedback);
  let results = (outs HLSLRes_Words:$result);
  let assemblyFormat = [{
    $feedback attr-dict `:` qualified(type($feedback)) `->` type($result)
  }];
}

def HLSLRes_TextureCalculateLodOp
    : HLSLRes_AccessOp<"texture.calculate_lod", "Access::Read"> {
  let summary = "`CalculateLevelOfDetail` and its unclamped form";
  let description = [{
    (C1) and (C2) of `hlslres.texture.sample`, with no array layer among the
    coordinates.
  }];
  let arguments = HLSLRes_Unique<(ins HLSLRes_TextureType:$texture, HLSLRes_SamplerType:$sampler,
                       HLSLRes_Singles:$coordinates, UnitAttr:$unclamped)>.arguments;
  let results = (outs F32:$result);
  let assemblyFormat = [{
    $texture `,` $sampler `[` $coordinates `:` type($coordinates) `]`
    (`unclamped` $unclamped^)? attr-dict
    `:` qualified(type($texture)) `,` qualified(type($sampler))
  }];
  let isConvergent = "true";
}

def HLSLRes_TextureSizeOp : HLSLRes_AccessOp<"texture.size", "Access::None"> {
  let summary = "Returns the extent of a mip level, then the array's layers";
  let description = [{
    - (C1) The result has a component per dimension (two for a cube), and one
      more for an array.
    - (C2) A writable or multisampled texture has no mips.
  }];
  let arguments = (ins HLSLRes_TextureType:$texture, Optional<I32>:$mip);
  let results = (outs HLSLRes_Words:$result);
  let assemblyFormat = [{
    $texture (`mip` $mip^)? attr-dict `:` qualified(type($texture))
    `->` type($result)
  }];
}

class HLSLRes_TextureCountOp<string mnemonic>
    : HLSLRes_AccessOp<mnemonic, "Access::None"> {
  let arguments = (ins HLSLRes_TextureType:$texture);
  let results = (outs I32:$result);
  let assemblyFormat = "$texture attr-dict `:` qualified(type($texture))";
}

def HLSLRes_TextureMipCountOp : HLSLRes_TextureCountOp<"texture.mip_count"> {
  let summary = "Returns the mip levels of a texture that has them";
}

def HLSLRes_TextureSampleCountOp
    : HLSLRes_TextureCountOp<"texture.sample_count"> {
  let summary = "Returns the samples of a multisampled texture";
}

def HLSLRes_TextureSamplePositionOp
    : HLSLRes_AccessOp<"texture.sample_position", "Access::None"> {
  let summary = "Where a sample of a multisampled texture lies, from the texel's centre";
  let description = [{
    It is zero for a sample that the texture lacks. Vulkan cannot be asked, so
    there it is the standard place for 2 to 16 samples.
  }];
  let arguments = (ins HLSLRes_TextureType:$texture, I32:$sample);
  let results = (outs HLSLRes_Float2:$result);
  let assemblyFormat = "$texture `,` $sample attr-dict `:` qualified(type($texture))";
}

#endif // HLSLRES_DIALECT_HLSLRES_TEXTUREOPS_TD
