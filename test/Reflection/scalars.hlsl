// Reflection has HLSL's own word for each scalar.
// RUN: hlslres-compile %s -T ps_6_0 -Fo %t.dxil --describe | FileCheck %s

struct Item { int2 place; uint count; bool isLit; };
typedef uint2 Size;
cbuffer Frame { int Step; Size Extent; bool IsOn; min16float Gain; };
StructuredBuffer<Item> Items;
StructuredBuffer<int> Offsets;

// CHECK-DAG: FLAG0 {{.*}} bool
// CHECK-DAG: TINT0 {{.*}} min16float3
// CHECK-DAG: StructuredBuffer<int>
// CHECK-DAG: Step {{ *}}int
// CHECK-DAG: Extent {{ *}}uint2
// CHECK-DAG: IsOn {{ *}}bool
// CHECK-DAG: Gain {{ *}}min16float
// CHECK-DAG: place {{ *}}int2
// CHECK-DAG: count {{ *}}uint
// CHECK-DAG: isLit {{ *}}bool
float4 main(bool flag : FLAG, min16float3 tint : TINT) : SV_Target {
  return flag ? Items[Step].count + Offsets[0] : tint.x;
}
