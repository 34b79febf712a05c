// RUN: hlslres-opt --hlslres-to-dxil-pipeline %s | FileCheck %s

hlslres.stage_variable @at "SV_Position" 0 : vector<3xf32>
hlslres.stage_variable @bones "BONES" 2 : !hlslres.array<2 x i32> signed
hlslres.stage_variable @vertex "sv_vertexid" 0 : i32
hlslres.stage_variable @view "SV_ViewID" 0 : i32

hlslres.stage_variable @position "SV_POSITION" 0 : vector<4xf32>
hlslres.stage_variable @uv "TEXCOORD" 0 : vector<2xf32>
hlslres.stage_variable @normal "NORMAL" 0 : vector<3xf32>
hlslres.stage_variable @fog "FOG" 0 : f32
hlslres.stage_variable @edge "EDGE" 0 : f32 interpolation centroid
hlslres.stage_variable @layer "SV_RenderTargetArrayIndex" 0 : i32
hlslres.stage_variable @bone "BONE" 0 : i32 signed
hlslres.stage_variable @clip "SV_ClipDistance" 0 : f32
hlslres.stage_variable @cull "SV_CullDistance" 0 : vector<2xf32>

// An input has a register of its own, and SV_Position means nothing there.
// CHECK: dxil.entry_point vertex @main inputs
// CHECK-SAME: name = "SV_Position", index = 0, kind = arbitrary, component_type = f32, interpolation = undefined, rows = 1, columns = 3, start_row = 0, start_column = 0, used = 5>
// CHECK-SAME: name = "BONES", index = 2, kind = arbitrary, component_type = i32, interpolation = undefined, rows = 2, columns = 1, start_row = 1, start_column = 0, used = 1, indexed = 1>
// CHECK-SAME: name = "SV_VertexID", index = 0, kind = vertex_id, component_type = u32, {{[^>]*}} start_row = 3, start_column = 0, used = 1>] outputs
// CHECK-SAME: name = "SV_Position", index = 0, kind = position, {{[^>]*}} interpolation = linear_noperspective, {{[^>]*}} start_row = 0, start_column = 0, used = 15>
// CHECK-SAME: name = "TEXCOORD", {{[^>]*}} start_row = 1, start_column = 0, used = 0>
// CHECK-SAME: name = "NORMAL", {{[^>]*}} start_row = 2, start_column = 0,
// A later element fills a gap, but only with its own interpolation.
// CHECK-SAME: name = "FOG", {{[^>]*}} start_row = 1, start_column = 2,
// CHECK-SAME: name = "EDGE", {{[^>]*}} interpolation = linear_centroid, {{[^>]*}} start_row = 3, start_column = 0,
// No user's element stands to the right of a system value.
// CHECK-SAME: name = "SV_RenderTargetArrayIndex", {{[^>]*}} interpolation = constant, {{[^>]*}} start_row = 4, start_column = 0,
// CHECK-SAME: name = "BONE", {{[^>]*}} start_row = 5, start_column = 0,
// CHECK-SAME: name = "SV_ClipDistance", {{[^>]*}} start_row = 6, start_column = 0,
// CHECK-SAME: name = "SV_CullDistance", {{[^>]*}} start_row = 6, start_column = 1,
// CHECK-SAME: flags ViewportAndRTArrayIndex|ViewID{{$}}
hlslres.entry_point vertex @main inputs [@at, @bones, @vertex, @view]
    outputs [@position, @uv, @normal, @fog, @edge, @layer, @bone, @clip, @cull]

func.func @main() {
  %at = hlslres.input.load @at : vector<3xf32>
  %position = vector.shuffle %at, %at [0, 2, 0, 2] : vector<3xf32>, vector<3xf32>
  hlslres.output.store %position, @position : vector<4xf32>
  %clip = vector.extract %at[0] : f32 from vector<3xf32>
  %cull = vector.broadcast %clip : f32 to vector<2xf32>
  hlslres.output.store %clip, @clip : f32
  hlslres.output.store %cull, @cull : vector<2xf32>
  %vertex = hlslres.input.load @vertex : i32
  %bone = hlslres.input.load @bones[%vertex] : i32
  hlslres.output.store %bone, @bone : i32
  // CHECK: dxil.view_id
  %view = hlslres.input.load @view : i32
  hlslres.output.store %view, @layer : i32
  return
}
