// A view of the heap has its element type, unless it serves two.
// RUN: hlslres-compile %s -T cs_6_6 -Fo %t.dxil -Fre %t.json
// RUN: FileCheck %s < %t.json
// CHECK: "elementType": "uint4"
// CHECK: "elementType": "i32x2"

[numthreads(1, 1, 1)] void main() {
  RWStructuredBuffer<uint4> sums = ResourceDescriptorHeap[0];
  StructuredBuffer<int2> first = ResourceDescriptorHeap[1];
  StructuredBuffer<uint2> second = ResourceDescriptorHeap[2];
  sums[0] = uint4(first[0], second[0]);
}
