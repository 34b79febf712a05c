// HLSL's pow is not C's, even where it is precise.
// RUN: hlslres-compile %s -T cs_6_5 -Gis --emit=hlslres -o - | FileCheck %s
// RUN: hlslres-compile %s -T cs_6_5 -Gis --emit=dxil -o - | FileCheck %s --check-prefix=DXIL --implicit-check-not=fastmath --implicit-check-not=llvm.select

RWBuffer<float> Values;

[numthreads(1, 1, 1)]
void main() {
  // CHECK: math.powf %{{.*}} fastmath<afn>
  // DXIL: dxil.log2 {{.*}}precise
  // DXIL: llvm.fmul
  // DXIL: dxil.exp2 {{.*}}precise
  Values[0] = pow(Values[0], Values[1]);
}
