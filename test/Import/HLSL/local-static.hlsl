// RUN: hlslres-compile %s -T cs_6_5 --emit=hlslres -o - | FileCheck %s
// RUN: clang --driver-mode=dxc -T cs_6_5 -Od -Vd -I %{source}/share/hlslres -Xclang -emit-llvm %s -Fc %t.ll
// RUN: hlslres-compile %t.ll --emit=hlslres -o - | FileCheck %s

RWBuffer<uint> Values;

// CHECK: hlslres.buffer.load
// CHECK: hlslres.buffer.store
uint next() {
  static uint count = Values[0];
  return count++;
}

[numthreads(1, 1, 1)]
void main() { Values[1] = next() * next(); }
