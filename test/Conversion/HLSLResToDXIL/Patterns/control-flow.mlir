// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-control-flow expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-control-flow expect=decline" %t/decline.mlir

// A vector crosses a call whole, as in DXC's libraries, and a branch in lanes.
// CHECK: llvm.func @f(%arg0: vector<2xf32>) -> vector<2xf32>
// CHECK: llvm.call @f(%{{.*}}) : (vector<2xf32>) -> vector<2xf32>
// CHECK: llvm.br ^bb{{.*}} : f32, f32)
// CHECK-COUNT-2: llvm.insertelement
// CHECK: llvm.return

//--- fire.mlir
func.func @f(%v: vector<2xf32>) -> vector<2xf32> {
  %0 = call @f(%v) : (vector<2xf32>) -> vector<2xf32>
  cf.br ^next(%0 : vector<2xf32>)
^next(%w: vector<2xf32>):
  return %w : vector<2xf32>
}

//--- decline.mlir
// It is lowered already.
llvm.func @f() {
  llvm.return
}
