// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-stage expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-stage expect=decline" %t/decline.mlir

// CHECK-COUNT-3: dxil.group_id

//--- fire.mlir
func.func @f() -> vector<3xi32> {
  %0 = hlslres.system_value group_id : vector<3xi32>
  return %0 : vector<3xi32>
}

//--- decline.mlir
// DXIL derives no double.
func.func @f(%x: f64) -> f64 {
  %0 = hlslres.derivative x %x : f64
  return %0 : f64
}
