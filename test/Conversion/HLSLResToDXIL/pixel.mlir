// RUN: hlslres-opt --hlslres-to-dxil-pipeline %s | FileCheck %s

hlslres.stage_variable @uv "TEXCOORD" 0 : vector<2xf32> interpolation noperspective|sample
hlslres.stage_variable @id "ID" 0 : i32
hlslres.stage_variable @front "SV_IsFrontFace" 0 : i1
hlslres.stage_variable @sample "SV_SampleIndex" 0 : i32
hlslres.stage_variable @covered "SV_Coverage" 0 : i32

hlslres.stage_variable @color "SV_Target" 2 : !hlslres.array<2 x vector<2xf32>>
hlslres.stage_variable @depth "SV_DepthLessEqual" 0 : f32
hlslres.stage_variable @stencil "SV_StencilRef" 0 : i32
hlslres.stage_variable @coverage "SV_Coverage" 0 : i32

// CHECK: dxil.entry_point pixel @main inputs
// CHECK-SAME: name = "TEXCOORD", {{[^>]*}} interpolation = linear_noperspective_sample,
// CHECK-SAME: name = "ID", {{[^>]*}} interpolation = constant, {{[^>]*}} start_row = 1, start_column = 0, used = 0>
// CHECK-SAME: name = "SV_IsFrontFace", {{[^>]*}} component_type = u32, {{[^>]*}} start_row = 1, start_column = 1, used = 1>
// CHECK-SAME: name = "SV_SampleIndex", {{[^>]*}} start_row = -1, start_column = -1, used = 0>] outputs
// CHECK-SAME: name = "SV_Target", index = 2, {{[^>]*}} rows = 1, columns = 2, start_row = 2, start_column = 0, used = 0>
// CHECK-SAME: name = "SV_Target", index = 3, {{[^>]*}} rows = 1, columns = 2, start_row = 3, start_column = 0, used = 3>
// CHECK-SAME: kind = depth_less_equal, {{[^>]*}} start_row = -1,
// CHECK-SAME: flags ForceEarlyDepthStencil|StencilRef{{$}}
hlslres.entry_point pixel @main inputs [@uv, @id, @front, @sample, @covered]
    outputs [@color, @depth, @stencil, @coverage] early_depth_stencil

func.func @main() {
  // CHECK: [[WORD:%.+]] = dxil.load_input {{.*}} -> i32
  // CHECK: [[FRONT:%.+]] = llvm.icmp "ne" [[WORD]]
  // CHECK: dxil.discard [[FRONT]]
  %front = hlslres.input.load @front : i1
  hlslres.discard %front
  // CHECK-COUNT-2: dxil.ddx_coarse
  // CHECK-COUNT-2: dxil.ddy_fine
  %uv = hlslres.input.load @uv : vector<2xf32>
  %dx = hlslres.derivative x %uv : vector<2xf32>
  %dy = hlslres.derivative y fine %dx : vector<2xf32>
  %second = arith.constant 1 : i32
  hlslres.output.store %dy, @color[%second] : vector<2xf32>
  %depth = vector.extract %dy[0] : f32 from vector<2xf32>
  hlslres.output.store %depth, @depth : f32
  // CHECK: dxil.sample_index
  // CHECK: dxil.coverage
  %sample = hlslres.input.load @sample : i32
  %covered = hlslres.input.load @covered : i32
  hlslres.output.store %sample, @stencil : i32
  hlslres.output.store %covered, @coverage : i32
  return
}
