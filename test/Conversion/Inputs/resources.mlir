// One of each operation on resources.
!Words = !hlslres.structured_buffer<i32, writable|counter>
!Texels = !hlslres.typed_buffer<f32>
!Image = !hlslres.texture<Texture2D, vector<4xf32>>
!Counts = !hlslres.texture<Texture2D, i32, writable>
!Samples = !hlslres.texture<Texture2DMS, f32>
hlslres.resource @Words : !Words d3d12 <0, space 0> vulkan <0, space 0> vulkan_counter <1, space 0>

func.func @buffers(%texels: !Texels, %i: i32) {
  %words = hlslres.handle_from_binding @Words : !Words
  hlslres.buffer.store %i, %words[%i] : i32, !Words
  %non_uniform = hlslres.non_uniform %i
  %buffer_load = hlslres.buffer.load %words[%i] : !Words -> i32
  %buffer_atomic = hlslres.buffer.atomic add %words[%i], %i : !Words, i32
  %buffer_update_counter = hlslres.buffer.update_counter increment %words : !Words
  %buffer_size = hlslres.buffer.size %words : !Words
  %buffer_stride = hlslres.buffer.stride %words : !Words
  %buffer_is_mapped = hlslres.buffer.is_mapped %texels[%i] : !Texels
  return
}

func.func @textures(%image: !Image, %counts: !Counts, %samples: !Samples, %sampler: !hlslres.sampler,
                    %at: vector<2xi32>, %uv: vector<2xf32>, %i: i32) {
  hlslres.texture.store %i, %counts[%at : vector<2xi32>] : i32, !Counts
  %texture_load = hlslres.texture.load %counts[%at : vector<2xi32>] : !Counts -> i32
  %texture_atomic = hlslres.texture.atomic add %counts[%at : vector<2xi32>], %i : !Counts, i32
  %texture_sample = hlslres.texture.sample %image, %sampler[%uv : vector<2xf32>] : !Image, !hlslres.sampler -> vector<4xf32>
  %texture_gather = hlslres.texture.gather %image, %sampler[%uv : vector<2xf32>] component 2
      : !Image, !hlslres.sampler -> vector<4xf32>
  %texture_calculate_lod = hlslres.texture.calculate_lod %image, %sampler[%uv : vector<2xf32>] : !Image, !hlslres.sampler
  %texture_size = hlslres.texture.size %image : !Image -> vector<2xi32>
  %texture_mip_count = hlslres.texture.mip_count %image : !Image
  %texture_sample_count = hlslres.texture.sample_count %samples : !Samples
  %texture_sample_position = hlslres.texture.sample_position %samples, %i : !Samples
  return
}
