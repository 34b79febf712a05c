// RUN: hlslres-compile %s --keep-dead-resources -Fo %t.dxil -Fspv %t.spv -Fre %t.json --embed-root-signature \
// RUN:   -Wno-layout-mismatch --describe | FileCheck %s
// RUN: %{python} %S/Inputs/check-schema.py %{source}/docs/reflection.schema.json %t.json
// RUN: %{python} %S/Inputs/compare-readers.py %t.json %t.spv %t.dxil
// RUN: %if dxv %{ %{dxv} %t.dxil %}
// RUN: FileCheck %s --check-prefix=JSON < %t.json

// A texture and a sampler on one binding are a combined image sampler.
// RUN: hlslres-compile %s --keep-dead-resources -spirv -fvk-t-shift 1 0 -Fre - | FileCheck %s --check-prefix=COMBINED
// COMBINED: "VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER"

// Names are escaped, in a lock too.
// RUN: sed 's/@Volume/@"\\22$\\5C"/' %s > %t.mlir && rm -f %t.lock
// RUN: hlslres-compile %t.mlir --keep-dead-resources -Fre - --binding-lock=%t.lock | FileCheck %s --check-prefix=ESCAPED
// RUN: FileCheck %s --check-prefix=ESCAPED < %t.lock
// ESCAPED: "name": "\"$\\",

// CHECK:      pixel shader 'main'
// CHECK:      SV_Position0 in, unused float4{{$}}
// CHECK-NEXT: TEXCOORD0 in float2[2] 0
// CHECK-NEXT: COLOR0 in uint 2
// CHECK-NEXT: SV_Target1 out float4 1
// CHECK:      Image Texture2D<float4> none pixel t0, space0 set 0, binding 0
// CHECK-NEXT: Shadow SamplerComparisonState none pixel s1, space0 set 0, binding 1
// CHECK-NEXT: Volume RWTexture3D<int> none pixel u0, space0 set 0, binding 2
// CHECK-NEXT: Push PushConstants none pixel b0, space0 push constants
// CHECK:      Push size 56 size 32
// CHECK-NEXT: scale float at 0 at 0
// CHECK-NEXT: basis float2x3 at 16, matrix stride 16 at 8, matrix stride 8
// CHECK:      Root signature: RootFlags(0), RootConstants(num32BitConstants = 14, b0, visibility = SHADER_VISIBILITY_PIXEL),
// CHECK-SAME: DescriptorTable(SRV(t0), UAV(u0), visibility = SHADER_VISIBILITY_PIXEL), DescriptorTable(Sampler(s1), visibility = SHADER_VISIBILITY_PIXEL)

// JSON: "pushConstantRanges": [
// JSON: "pixel"
// JSON: "size": 32

hlslres.resource @Image : !hlslres.texture<Texture2D, vector<4xf32>> register <0>
hlslres.resource @Shadow : !hlslres.sampler<comparison> register <1>
hlslres.resource @Volume : !hlslres.texture<Texture3D, i32, writable|signed>
hlslres.resource @Push : !hlslres.constant_buffer<
    !hlslres.struct<"Push" {scale: f32, basis: !hlslres.matrix<2, 3, f32, column_major>}>, push_constant>

hlslres.stage_variable @position "SV_Position" 0 : vector<4xf32>
hlslres.stage_variable @uv "TEXCOORD" 0 : !hlslres.array<2 x vector<2xf32>>
hlslres.stage_variable @id "COLOR" 0 : i32 interpolation nointerpolation
hlslres.stage_variable @color "SV_Target" 1 : vector<4xf32>
hlslres.entry_point pixel @main inputs [@position, @uv, @id] outputs [@color]
func.func @main() {
  %id = hlslres.input.load @id : i32
  %uv = hlslres.input.load @uv[%id] : vector<2xf32>
  %color = vector.shuffle %uv, %uv [0, 1, 2, 3] : vector<2xf32>, vector<2xf32>
  hlslres.output.store %color, @color : vector<4xf32>
  return
}
