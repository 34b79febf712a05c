// RUN: hlslres-opt %s --hlslres-lower-to-cfg --hlslres-simplify | FileCheck %s

// CHECK-LABEL: @structured
// CHECK: cf.cond_br %arg0, {{.*}} {hlslres.branch_hint = #hlslres.branch_hint<branch>}
// CHECK: cf.br {{.*}} {hlslres.loop_hint = #hlslres.loop_hint<unroll, 4>}
// CHECK: cf.br {{.*}} {hlslres.loop_hint = #hlslres.loop_hint<loop>}
func.func @structured(%c: i1, %from: i32, %to: i32) {
  scf.if %c {
    hlslres.discard %c
  } {hlslres.branch_hint = #hlslres.branch_hint<branch>}
  scf.for %i = %from to %to step %from : i32 {
    hlslres.discard %c
  } {hlslres.loop_hint = #hlslres.loop_hint<unroll, 4>}
  scf.while : () -> () {
    %first = hlslres.wave.is_first_lane
    scf.condition(%first)
  } do {
    scf.yield
  } attributes {hlslres.loop_hint = #hlslres.loop_hint<loop>}
  return
}
