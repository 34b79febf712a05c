// The syntax that version 2 of the format added.
// RUN: hlslres-opt %s --verify-roundtrip | FileCheck %s

// CHECK: {count: i32 as unsigned, small: vector<2xi32> as signed|min16 at 16, on: i32 as bool}
!Item = !hlslres.struct<"Item" {count: i32 as unsigned, small: vector<2xi32> as signed|min16 at 16, on: i32 as bool}>
!Items = !hlslres.structured_buffer<!Item, writable>

// CHECK: flags = library
module attributes {hlslres.profile = #hlslres.profile<flags = library>} {
  // CHECK: !hlslres.structured_buffer<i32> as signed range 2
  hlslres.resource @Offsets : !hlslres.structured_buffer<i32> as signed range 2
  // CHECK: #hlslres.declaration<dimensions = 2, element = <name = "", member = 0, fields = [#hlslres.field<name = "count", member = 0, is_vector = true>]>>
  hlslres.resource @Grid : !Items range 4 {hlslres.declaration = #hlslres.declaration<dimensions = 2,
      element = <name = "", member = 0, fields = [#hlslres.field<name = "count", member = 0, is_vector = true>]>>}
  // CHECK: <Texture2D, f32, writable format r8>
  hlslres.resource @Mask : !hlslres.texture<Texture2D, f32, writable format r8>
  // CHECK: <i32 format r16ui>
  hlslres.resource @Ids : !hlslres.typed_buffer<i32 format r16ui>

  // CHECK: "SV_Position" 0 : vector<4xf32> rate vertex
  hlslres.stage_variable @corner "SV_Position" 0 : vector<4xf32> rate vertex
  // CHECK: "SV_TessFactor" 0 : !hlslres.array<3 x f32> rate patch
  hlslres.stage_variable @edges "SV_TessFactor" 0 : !hlslres.array<3 x f32> rate patch
  // CHECK: : i32 as bool stream 1
  hlslres.stage_variable @lit "LIT" 0 : i32 as bool stream 1

  // CHECK: as snorm indices [1, 4] blend_index 1
  hlslres.stage_variable @rows "ROW" 1 : !hlslres.array<2 x f32> as snorm indices [1, 4] blend_index 1
  // CHECK: pixel @main modes denorm_flush|depth_unchanged
  hlslres.entry_point pixel @main modes denorm_flush|depth_unchanged

  // CHECK: hull @main {{.*}} state <input = triangle, output = triangle_clockwise, input_vertices = 3, output_vertices = 3, partitioning = integer, max_tess_factor = 1.600000e+01 : f32, patch_function = @patch>
  hlslres.entry_point hull @main inputs [@corner] outputs [@edges]
      state <input = triangle, output = triangle_clockwise, input_vertices = 3, output_vertices = 3,
             partitioning = integer, max_tess_factor = 16.0 : f32, patch_function = @patch>
  // CHECK: geometry @main {{.*}} state <input = line, output = point, output_vertices = 2, instances = 4>
  hlslres.entry_point geometry @main outputs [@lit] state <input = line, output = point, output_vertices = 2, instances = 4>
  // CHECK: closesthit @main state <payload = !Item, hit_attributes = vector<2xf32>>
  hlslres.entry_point closesthit @main state <payload = !Item, hit_attributes = vector<2xf32>>
  func.func @main() { return }
  func.func private @patch() { return }

  func.func @samples(%image: !hlslres.texture<Texture2DMS, f32>, %index: i32) {
    // CHECK: hlslres.texture.sample_position %arg0, %arg1
    %0 = hlslres.texture.sample_position %image, %index : !hlslres.texture<Texture2DMS, f32>
    // CHECK: hlslres.evaluate sample(%arg1 : i32)
    %moved = hlslres.evaluate sample(%index : i32) %0 : vector<2xf32>
    // CHECK: hlslres.target_sample_position %arg1
    %1 = hlslres.target_sample_position %index
    return
  }

  func.func @code(%items: !Items, %item: !hlslres.ref<!Item>, %word: !hlslres.ref<i32>, %x: f32, %c: i1) {
    // CHECK: hlslres.buffer.load_into %arg0[0] to %arg1
    hlslres.buffer.load_into %items[0] to %item : !Items to !hlslres.ref<!Item>
    // CHECK: %[[COUNT:.*]] = hlslres.part %arg1[0]
    %count = hlslres.part %item[0] : !hlslres.ref<!Item> -> !hlslres.ref<i32>
    // CHECK: hlslres.copy %arg2 to %[[COUNT]]
    hlslres.copy %word to %count : !hlslres.ref<i32> to !hlslres.ref<i32>
    // CHECK: hlslres.buffer.store_from %arg1 to %arg0[1]
    hlslres.buffer.store_from %item to %items[1] : !hlslres.ref<!Item> to !Items
    // CHECK: %[[MAD:.*]] = hlslres.mad precise
    %mad = hlslres.mad precise %x, %x, %x : f32
    // CHECK: hlslres.precise %[[MAD]]
    %exact = hlslres.precise %mad : f32
    // CHECK: hlslres.debug_value #hlslres.local<name = "uv", type = vector<2xf32>, line = 7, argument = 1>[1] = %arg3 : f32
    hlslres.debug_value #hlslres.local<name = "uv", type = vector<2xf32>, line = 7, argument = 1>[1] = %x : f32
    // CHECK: hlslres.debug_value #hlslres.local<name = "n", type = i32, scalar = signed>[]{{$}}
    hlslres.debug_value #hlslres.local<name = "n", type = i32, scalar = signed>[]
    cf.br ^header
  ^header:
    // CHECK: hlslres.anchor
    hlslres.anchor
    // CHECK: #hlslres.branch_hint<flatten>
    cf.cond_br %c, ^latch, ^end {hlslres.branch_hint = #hlslres.branch_hint<flatten>}
  ^latch:
    // CHECK: #hlslres.loop_hint<unroll, 4>
    cf.br ^header {hlslres.loop_hint = #hlslres.loop_hint<unroll, 4>}
  ^end:
    return
  }
}

// A library keeps every entry point.
// RUN: hlslres-opt %s --hlslres-select-entry-point | FileCheck %s
