// One of each operation that Vulkan lacks.
!Feedback = !hlslres.feedback_texture<Texture2D, min_mip>
!Bits = !hlslres.texture<Texture2D, i32>
hlslres.resource @Unbound : !hlslres.raw_buffer

func.func @direct3d_only(%feedback: !Feedback, %bits: !Bits, %sampler: !hlslres.sampler, %uv: vector<2xf32>) {
  %unbound = hlslres.handle_from_implicit_binding @Unbound : !hlslres.raw_buffer
  hlslres.feedback.write %feedback, %bits, %sampler[%uv : vector<2xf32>] : !Feedback, !Bits, !hlslres.sampler
  %size = hlslres.feedback.size %feedback : !Feedback -> vector<2xi32>
  %texels = hlslres.texture.gather_raw %bits, %sampler[%uv : vector<2xf32>] : !Bits, !hlslres.sampler -> vector<4xi32>
  return
}
