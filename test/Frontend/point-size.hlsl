// DEFINE: %{compile} = hlslres-compile %s -spirv -Fo %t.spv -WX
// RUN: %{compile} -T vs_6_0 -E vertex && %{spirv-val} --target-env vulkan1.0 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// CHECK-DAG: OpDecorate %gl_PointSize BuiltIn PointSize
// CHECK-DAG: OpDecorate %out_var_COLOR Location 0
// RUN: %{compile} -T ps_6_0 -E pixel && %{spirv-val} --target-env vulkan1.0 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=PIXEL --implicit-check-not=PointSize
// PIXEL: OpDecorate %in_var_COLOR Location 0
// RUN: not %{compile} -T ps_6_0 -E sized 2>&1 | FileCheck %s --check-prefix=READ
// READ: error: {{.*}} a pixel shader cannot read the point size
// RUN: not %{compile} -T vs_6_0 -E drawn 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: point-size.hlsl:{{.*}} error: the built-in 'PositionPerViewNV' is not supported
// RUN: hlslres-compile %s -T vs_6_0 -E vertex --emit=hlslres | FileCheck %s --check-prefix=DXIL
// DXIL: "PSIZE" 0 : f32

struct Varyings {
  float4 position : SV_Position;
  [[vk::builtin("PointSize")]] float size : PSIZE;
  float4 color : COLOR;
};

Varyings vertex(float4 position : POSITION) {
  Varyings result = {position, 4, position};
  return result;
}
float4 pixel(Varyings input) : SV_Target { return input.color; }
float4 sized(Varyings input) : SV_Target { return input.size; }
float4 drawn([[vk::builtin("PositionPerViewNV")]] uint draw : DRAW) : SV_Position { return draw; }
