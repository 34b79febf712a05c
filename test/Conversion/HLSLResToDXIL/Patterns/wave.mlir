// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-wave expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-wave expect=decline" %t/decline.mlir

// CHECK-COUNT-2: dxil.wave_read_first_lane

//--- fire.mlir
func.func @f(%x: vector<2xf32>) -> vector<2xf32> {
  %0 = hlslres.wave.read_first_lane %x : vector<2xf32>
  return %0 : vector<2xf32>
}

//--- decline.mlir
// A guard has a pass of its own.
func.func @f() -> i1 {
  %0 = hlslres.convergence_guard
  return %0 : i1
}
