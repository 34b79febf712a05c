// DEFINE: %{flags} =
// DEFINE: %{check} = hlslres-compile %s -T cs_6_5 -fspv-target-env=vulkan1.2 -Wno-layout-mismatch %{flags} \
// DEFINE:     -Fo %t.dxil -Fspv %t.spv -Fre %t.json && \
// DEFINE:   %{python} %S/Inputs/check-schema.py %{source}/docs/reflection.schema.json %t.json && \
// DEFINE:   %{python} %S/Inputs/compare-readers.py %t.json %t.spv %t.dxil
// RUN: %{check} | FileCheck %s --check-prefix=READERS
// RUN: FileCheck %s < %t.json
// REDEFINE: %{flags} = -fvk-use-dx-layout --binding-policy=portable
// RUN: %{check} | FileCheck %s --check-prefix=READERS
// REDEFINE: %{flags} = -fvk-use-gl-layout -fspv-flatten-resource-arrays
// RUN: %{check}

// READERS: SPIR-V: 8 bindings and 10 members agree
// READERS: DXIL: 7 ranges agree

struct Inner { float x; float3 v; };
struct Particle { float2 uv; Inner inner; double mass[2]; };

cbuffer Frame { float time; float4 tint; float weights[3]; float last; float2 size; }
StructuredBuffer<Particle> Particles : register(t2, space1);
RWStructuredBuffer<uint> Queue;
RWBuffer<float> OnlyRead;
RWBuffer<float> Measured;
Buffer<float> Fixed[3];
RWStructuredBuffer<float> Many[] : register(u0, space2);
RWBuffer<float> Dead;

[numthreads(8, 4, 1)]
void main(uint lane : SV_GroupIndex) {
  uint count;
  Measured.GetDimensions(count);
  Queue[Queue.IncrementCounter()] = count + OnlyRead[0] + weights[1];
  Queue[0] = Fixed[0][0] + Fixed[1][0] + Fixed[2][0];
  Many[NonUniformResourceIndex(lane)][0] += Particles[lane].mass[1];
}

// CHECK:      "threadGroupSize": [
// CHECK-NEXT:   8,
// CHECK:      "shaderFlags": [
// CHECK-NEXT:   "Doubles",
// CHECK:      "name": "Float64",
// CHECK-NEXT: "feature": "shaderFloat64",
// CHECK-NEXT: "source": {
// CHECK-NEXT:   compute.hlsl",
// CHECK-NEXT:   "line":

// CHECK-LABEL: "name": "Particles",
// CHECK:       "d3d12": {
// CHECK:         "stride": 40,
// CHECK:       "vulkan": {
// CHECK:         "stride": 48,
// CHECK-LABEL: "name": "Queue",
// CHECK:       "access": "write",
// CHECK:       "counter": true,
// CHECK-LABEL: "name": "OnlyRead",
// CHECK:       "access": "read",
// CHECK-LABEL: "name": "Measured",
// CHECK:       "access": "none",
// CHECK-LABEL: "name": "Many",
// CHECK:       "count": 0,
// CHECK-NEXT:  "access": "read_write",
// CHECK:       "nonUniform": true,
// CHECK-NOT:   Dead
