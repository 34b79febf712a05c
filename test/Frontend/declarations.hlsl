// DEFINE: %{import} = hlslres-compile %s -T cs_6_5 --emit=hlslres --keep-dead-resources -o -
// RUN: %{import} | FileCheck %s
// RUN: %{import} -spirv | FileCheck %s

// What the source says reaches the dialect, for used and unused declarations.

#define SLOT(n) register(u##n)
enum Sets { PerFrame, PerDraw };
static const uint First = 4;

typedef struct { float3 color; float2x3 warp; } Light;
// CHECK-DAG: {color: vector<3xf32>, warp: !hlslres.matrix<2, 3, f32, column_major>}
// CHECK-DAG: !hlslres.struct<"Frame" {tint: vector<2xf32> at 16, near: f32 at 4}>
// CHECK-DAG: !hlslres.struct<"$Globals" {exposure: f32}>

// CHECK: @Frame : {{.*}} order 0 register <1> vk_binding <5, space 1>
[[vk::binding(First + 1, PerDraw)]]
cbuffer Frame : register(b1) { float2 tint : packoffset(c1); float near : packoffset(c0.y); };

// CHECK-NEXT: @Unused : !hlslres.typed_buffer<vector<2xi32>, signed> range 6 {{.*}}register <10, space 0>
Buffer<int2> Unused[3][2] : register(t10, space0);

// CHECK-NEXT: @"$Globals" : {{.*}} order 8
float exposure;

// CHECK-NEXT: @Log : {{.*}} role append order 2 counter_order 3 {{.*}}vk_counter_binding <9>
[[vk::counter_binding(9)]] AppendStructuredBuffer<uint> Log;

// CHECK-NEXT: @Lights : {{.*}}writable|coherent|counter> {{.*}}register <2>
namespace Scene { globallycoherent RWStructuredBuffer<Light> Lights : SLOT(2); }

// CHECK-NEXT: @Image : !hlslres.typed_buffer<vector<3xf32>, writable|unorm> {{.*}}register <space 3>
RWBuffer<unorm float3> Image : register(space3);

// CHECK-NEXT: @Bytes : !hlslres.raw_buffer {{.*}}vk_binding <12>
ByteAddressBuffer Bytes [[vk::binding(12)]];

[numthreads(1, 1, 1)]
void main() { Scene::Lights[0].color = near * exposure; }
