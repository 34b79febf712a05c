// RUN: %{run-both}
// RUN: %{run-both-from-ir}

// For SPIR-V, clang gives the temporary of an `out bool` one byte and stores four.
// Its optimiser then gives the whole shader up.
// RUN: clang --driver-mode=dxc -T cs_6_5 -spirv -O3 -I %{source}/share/hlslres -Xclang -emit-llvm %s -Fc %t.ll
// RUN: not hlslres-compile %t.ll -spirv -Fo %t.spv 2>&1 | FileCheck %s
// CHECK: error: the optimiser has taken all of 'main' for undefined behaviour

RWStructuredBuffer<uint> Out : register(u0);

void isOdd(uint value, out bool result) { result = value & 1; }
void flip(inout bool3 flags, inout bool flag) {
  flags = !flags;
  flag = !flag;
}

[numthreads(1, 1, 1)]
void main() {
  bool odd;
  isOdd(Out[0], odd);
  Out[0] = odd;
  bool3 flags = bool3(odd, false, true);
  flip(flags, odd);
  Out[1] = flags.x + 2 * flags.y + 4 * flags.z + 8 * odd;
}

// JOB: RWStructuredBuffer Out u0 : 7 0
// JOB: expect Out : 1 2
