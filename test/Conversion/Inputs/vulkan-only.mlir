// One of each operation that Direct3D lacks.
!Floats = !hlslres.structured_buffer<f32, writable|addressed>
!Earlier = !hlslres.subpass_input<Texture2D, vector<4xf32>>
!Byte = !hlslres.spirv_type<21, [array<i32: 8, 0>]>

func.func @vulkan_only(%address: i64, %earlier: !Earlier, %pair: !hlslres.ref<!hlslres.array<2 x i32>>) {
  %floats = hlslres.handle_from_address %address alignment 4 : i64 -> !Floats
  %first = hlslres.spirv.pointer %floats[0] : !Floats -> !hlslres.ref<f32, addressed>
  %color = hlslres.subpass.load %earlier : !Earlier -> vector<4xf32>
  hlslres.spirv.require capabilities [39]
  %second = hlslres.part %pair[1] : !hlslres.ref<!hlslres.array<2 x i32>> -> !hlslres.ref<i32>
  %loaded = hlslres.spirv.instruction 61 [unit] (%second) : (!hlslres.ref<i32>) -> i32
  %byte = hlslres.spirv.instruction 113 [unit] (%loaded) : (i32) -> !Byte
  return
}
