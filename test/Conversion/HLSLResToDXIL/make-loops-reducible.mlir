// RUN: hlslres-opt --dxil-make-loops-reducible %s | FileCheck %s

// A second run finds nothing to do.
// RUN: hlslres-opt --dxil-make-loops-reducible %s -o %t
// RUN: hlslres-opt --dxil-make-loops-reducible %t | diff - %t

// CHECK-LABEL: @two_entries
// CHECK: cf.cond_br %arg0, ^bb1(%c0_i32, %arg1, %{{.*}} : i32, i32, f32), ^bb1(%c1_i32, %{{.*}}, %arg2 : i32, i32, f32)
// CHECK-NEXT: ^bb1([[WHICH:%.+]]: i32, [[I:%.+]]: i32, [[F:%.+]]: f32):
// CHECK-NEXT: cf.switch [[WHICH]]
// CHECK-NEXT: default: ^bb2([[I]] : i32)
// CHECK-NEXT: 1: ^bb3([[F]] : f32)
// CHECK: arith.sitofp
// CHECK: cf.br ^bb1(%c1_i32
// CHECK: arith.fptosi
// CHECK: cf.cond_br %arg0, ^bb1(%c0_i32
func.func @two_entries(%c: i1, %i: i32, %f: f32) {
  cf.cond_br %c, ^ping(%i : i32), ^pong(%f : f32)
^ping(%a: i32):
  %0 = arith.sitofp %a : i32 to f32
  cf.br ^pong(%0 : f32)
^pong(%b: f32):
  %1 = arith.fptosi %b : f32 to i32
  cf.cond_br %c, ^ping(%1 : i32), ^end
^end:
  return
}

// The outer loop has one entry and stays.
// CHECK-LABEL: @nested
// CHECK: cf.switch
// CHECK-NOT: cf.switch
func.func @nested(%c: i1) {
  cf.br ^outer
^outer:
  cf.cond_br %c, ^ping, ^pong
^ping:
  cf.cond_br %c, ^pong, ^outer
^pong:
  cf.cond_br %c, ^ping, ^end
^end:
  return
}

// CHECK-LABEL: @reducible
// CHECK-NOT: cf.switch
func.func @reducible(%c: i1) {
  cf.br ^head
^head:
  cf.cond_br %c, ^body, ^end
^body:
  cf.cond_br %c, ^body, ^head
^end:
  return
}
