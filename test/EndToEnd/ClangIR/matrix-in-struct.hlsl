// REQUIRES: clang23
// RUN: %{run-both} -fvk-use-dx-layout
// RUN: %if clang23 %{ %{run-both-from-ir23} -fvk-use-dx-layout %}

// The optimiser narrows the flat load, and only for the DXIL triple.
// RUN: %{clang23} --driver-mode=dxc -T cs_6_5 -O3 -Wno-everything -I %{source}/share/hlslres -Xclang -emit-llvm %s -Fc %t.ll
// RUN: hlslres-compile %t.ll -Fo %t.dxil && hlslres-dxil-run %s %t.dxil

// Clang 23 forgets the padding of a matrix that is a struct's member.
struct Item { float2x3 cells; float2 vectors[2]; };
cbuffer Constants : register(b0) { uint one; Item items[2]; };
ConstantBuffer<Item> Single : register(b1);
struct Wide { float3 wide[2]; };
ConstantBuffer<Wide> Lanes : register(b3);
RWStructuredBuffer<float> Out : register(u2);

[numthreads(1, 1, 1)]
void main() {
  Out[0] = items[0].cells[1][2];
  Out[1] = items[one].cells[0][one & 1];
  Out[2] = Single.cells[1][1];
  Out[3] = Single.cells[one][2 * one];
  Out[4] = Single.vectors[1][1];
  Out[5] = items[1].vectors[1][one & 1];
  Out[6] = items[1].vectors[1][one];
  Out[7] = Lanes.wide[1][(one + 1) % 3];
}

// JOB: ConstantBuffer Constants b0 : 1 _ _ _
// JOB:   f32 1 2 _ _ 3 4 _ _ 5 6 _ _ 7 8 _ _ 9 10 _ _
// JOB:   11 12 _ _ 13 14 _ _ 15 16 _ _ 17 18 _ _ 19 20 _ _
// JOB: ConstantBuffer Single b1 : f32 21 22 _ _ 23 24 _ _ 25 26 _ _ 27 28 _ _ 29 30 _ _
// JOB: ConstantBuffer Lanes b3 : f32 31 32 33 _ 34 35 36 _
// JOB: RWStructuredBuffer Out u2 : 0*8
// JOB: expect Out : f32 6 13 24 26 30 20 20 36
