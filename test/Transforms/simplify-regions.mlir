// RUN: hlslres-opt %s --hlslres-simplify | FileCheck %s

// An argument stays while a branch of an inner region passes it on.
// CHECK-LABEL: @passed_in_inner_region
// CHECK: ^bb1(%[[KEPT:.*]]: i32):
// CHECK: scf.execute_region
// CHECK: cf.cond_br %arg0, ^{{.*}}(%[[KEPT]] : i32)
func.func @passed_in_inner_region(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^join(%a : i32), ^join(%b : i32)
^join(%x: i32):
  scf.execute_region {
    cf.cond_br %c, ^inner(%x : i32), ^inner(%a : i32)
  ^inner(%unused: i32):
    hlslres.discard %c
    scf.yield
  }
  return
}
