// Outputs that are written just before the counts are set move behind them, in their order.
// RUN: hlslres-compile %s -T ms_6_5 -Od -Fo %t.dxil -Fc - | FileCheck %s --check-prefix=DXIL
// RUN: %if dxv %{ %{dxv} %t.dxil %}
// RUN: hlslres-dxc %s -T ms_6_5 -spirv -fspv-target-env=vulkan1.3 -Fc - | FileCheck %s --check-prefix=SPIRV

// DXIL-NOT: call void @dx.op
// DXIL: call void @dx.op.setMeshOutputCounts
// DXIL: call void @dx.op.storeVertexOutput.f32({{.*}} float 1.0
// DXIL: call void @dx.op.emitIndices
// DXIL: call void @dx.op.storeVertexOutput.f32({{.*}} float 2.0

// SPIRV-NOT: OpStore
// SPIRV: OpSetMeshOutputsEXT
// SPIRV-COUNT-3: OpStore

[numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices float values[2] : VALUE, out indices uint3 corners[1]) {
  values[0] = 1;
  corners[0] = uint3(0, 1, 0);
  values[1] = 2;
  SetMeshOutputCounts(2, 1);
}
