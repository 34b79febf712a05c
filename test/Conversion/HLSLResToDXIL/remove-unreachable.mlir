// RUN: hlslres-opt --dxil-remove-unreachable %s | FileCheck %s

// CHECK-LABEL: @unreachable
// CHECK-NEXT: [[ANY:%.+]] = ub.poison : f32
// CHECK-NEXT: return [[ANY]]
// CHECK-NEXT: }
func.func @unreachable() -> f32 {
  ub.unreachable
^orphan:
  cf.br ^orphan
}

// One exit serves both loops.
// CHECK-LABEL: @endless
// CHECK: [[ALWAYS:%.+]] = hlslres.convergence_guard
// CHECK-NEXT: cf.cond_br [[ALWAYS]], [[REST:\^bb[0-9]+]], [[EXIT:\^bb[0-9]+]]
// CHECK-NEXT: [[REST]]:
// CHECK-NEXT: cf.cond_br %arg0
// CHECK-NEXT: [[EXIT]]:
// CHECK-NEXT: return
func.func @endless(%c: i1) {
  cf.br ^outer
^outer:
  cf.br ^inner
^inner:
  cf.cond_br %c, ^inner, ^outer
}

// CHECK-LABEL: @ends
// CHECK-NOT: convergence_guard
func.func @ends(%c: i1) {
  cf.br ^loop
^loop:
  cf.cond_br %c, ^loop, ^end
^end:
  return
}
