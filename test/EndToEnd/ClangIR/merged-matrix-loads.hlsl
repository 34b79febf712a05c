// Clang 23 counts a matrix's padding for `_m11` but not for a subscript, and its
// optimiser makes one load of the two.
// REQUIRES: clang23
// RUN: %{run-both}
// RUN: %if clang23 %{ %{run-both-from-ir23} %}
// DEFINE: %{optimise} = %{clang23} --driver-mode=dxc -T cs_6_5 -O3 -I %{source}/share/hlslres -Xclang -emit-llvm %s -Fc %t.ll
// RUN: %{optimise} && not hlslres-compile %t.ll -Fo %t.dxil 2>&1 | FileCheck %s
// RUN: %{optimise} -spirv && not hlslres-compile %t.ll -Fo %t.dxil 2>&1 | FileCheck %s
// CHECK: error: optimised IR does not say which elements of this matrix are read

struct Holder { uint3x3 values; };
cbuffer Frame : register(b0) {
  uint Row;
  Holder Held;
}
RWStructuredBuffer<uint> Out : register(u1);

[numthreads(1, 1, 1)]
void main() {
  uint chosen = Held.values[Row][1];
  Out[0] = 10 * chosen + Held.values._m11;
}

// JOB: ConstantBuffer Frame b0 : 2 _ _ _  1 2 3 _  4 5 6 _  7 8 9 _
// JOB: RWStructuredBuffer Out u1 : 0
// JOB: expect Out : 65
