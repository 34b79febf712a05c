// The registers and types are DXC's.
// DEFINE: %{compile} = hlslres-compile %s -Fo %t.dxil -Fc -

// RUN: hlslres-compile %s -T ps_6_0 -E small --emit=dxil | FileCheck %s --check-prefix=SMALL
// RUN: %{compile} -T ps_6_0 -E small > %t.txt
// RUN: %if dxv %{ %{dxv} %t.dxil %}
// SMALL: dxil.entry_point
// SMALL-SAME: name = "UV"{{[^>]*}}component_type = f16{{[^>]*}}start_row = 0, start_column = 0
// SMALL-SAME: name = "WIDE"{{[^>]*}}component_type = f32{{[^>]*}}start_row = 0, start_column = 2
// SMALL-SAME: name = "ID"{{[^>]*}}component_type = i16
// SMALL-SAME: name = "N"{{[^>]*}}component_type = snorm_f32, interpolation = constant
// SMALL-SAME: LowPrecisionPresent
// SMALL: llvm.sext
min16float4 small(min16float2 uv : UV, float wide : WIDE, min16int id : ID, snorm float n : N) : SV_Target {
  return uv.xyxy * id + wide + n;
}

// RUN: hlslres-compile %s -T vs_6_0 -E packed -pack-optimized --emit=dxil | FileCheck %s --check-prefix=PACKED
// RUN: %{compile} -T vs_6_0 -E packed -pack-optimized > %t.txt
// RUN: %if dxv %{ %{dxv} %t.dxil %}
// PACKED: name = "A"{{[^>]*}}start_row = 1, start_column = 3
// PACKED-SAME: name = "B"{{[^>]*}}start_row = 2, start_column = 0
// PACKED-SAME: name = "C"{{[^>]*}}start_row = 1, start_column = 0
// PACKED-SAME: name = "SV_ClipDistance"{{[^>]*}}start_row = 2, start_column = 2
// PACKED-SAME: name = "SV_Position"{{[^>]*}}start_row = 0
struct Varyings { float a : A; float2 b : B; float3 c : C; float clip : SV_ClipDistance; float4 at : SV_Position; };
Varyings packed() { return (Varyings)1; }

// RUN: %{compile} -T ps_6_4 -E rare -denorm ftz | FileCheck %s --check-prefix=RARE
// RUN: %if dxv %{ %{dxv} %t.dxil %}
// RARE: define void @rare() "fp32-denorm-mode"="ftz"
// RARE-DAG: @dx.op.innerCoverage
// RARE-DAG: @dx.op.renderTargetGetSampleCount
// RARE-DAG: @dx.op.renderTargetGetSamplePosition
// RUN: not %{compile} -T ps_6_1 -E rare 2>&1 | grep 'error: pixel input SV_ShadingRate0 needs shader model 6.4'
// RUN: not %{compile} -T ps_6_4 -E rare -spirv 2>&1 | grep 'error: .*does not tell the samples of the render target'
float3 rare(float3 weights : SV_Barycentrics, uint rate : SV_ShadingRate, uint inner : SV_InnerCoverage) : SV_Target {
  return weights * rate * inner + GetRenderTargetSamplePosition(GetRenderTargetSampleCount() - 1).x;
}

// RUN: %{compile} -T vs_6_8 -E start | FileCheck %s --check-prefix=START
// RUN: %if dxv %{ %{dxv} %t.dxil %}
// START: @dx.op.startVertexLocation
// START: @dx.op.startInstanceLocation
float start(int vertex : SV_StartVertexLocation, uint instance : SV_StartInstanceLocation) : OUT { return vertex - instance; }
