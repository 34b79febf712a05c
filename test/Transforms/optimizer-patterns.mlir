// The steps of the optimiser, each alone.
// RUN: split-file %s %t
// RUN: hlslres-opt %t/tidy-blocks.mlir --hlslres-apply-pattern="label=tidy-blocks expect=fire" | FileCheck %s --check-prefix=TIDY-BLOCKS
// RUN: hlslres-opt %t/no-tidy-blocks.mlir --hlslres-apply-pattern="label=tidy-blocks expect=decline"
// RUN: hlslres-opt %t/skip-idle-loops.mlir --hlslres-apply-pattern="label=skip-idle-loops expect=fire" | FileCheck %s --check-prefix=SKIP-IDLE-LOOPS
// RUN: hlslres-opt %t/no-skip-idle-loops.mlir --hlslres-apply-pattern="label=skip-idle-loops expect=decline"
// RUN: hlslres-opt %t/flatten-branch.mlir --hlslres-apply-pattern="label=flatten-branch expect=fire" | FileCheck %s --check-prefix=FLATTEN-BRANCH
// RUN: hlslres-opt %t/no-flatten-branch.mlir --hlslres-apply-pattern="label=flatten-branch expect=decline"
// RUN: hlslres-opt %t/join-conditions.mlir --hlslres-apply-pattern="label=join-conditions expect=fire" | FileCheck %s --check-prefix=JOIN-CONDITIONS
// RUN: hlslres-opt %t/no-join-conditions.mlir --hlslres-apply-pattern="label=join-conditions expect=decline"
// RUN: hlslres-opt %t/inline-calls.mlir --hlslres-apply-pattern="label=inline-calls expect=fire" | FileCheck %s --check-prefix=INLINE-CALLS
// RUN: hlslres-opt %t/no-inline-calls.mlir --hlslres-apply-pattern="label=inline-calls expect=decline"
// RUN: hlslres-opt %t/promote-locals.mlir --hlslres-apply-pattern="label=promote-locals expect=fire" | FileCheck %s --check-prefix=PROMOTE-LOCALS
// RUN: hlslres-opt %t/no-promote-locals.mlir --hlslres-apply-pattern="label=promote-locals expect=decline"
// RUN: hlslres-opt %t/unroll-loops.mlir --hlslres-apply-pattern="label=unroll-loops expect=fire" | FileCheck %s --check-prefix=UNROLL-LOOPS
// RUN: hlslres-opt %t/no-unroll-loops.mlir --hlslres-apply-pattern="label=unroll-loops expect=decline"
// RUN: hlslres-opt %t/forward-loads.mlir --hlslres-apply-pattern="label=forward-loads expect=fire" | FileCheck %s --check-prefix=FORWARD-LOADS
// RUN: hlslres-opt %t/no-forward-loads.mlir --hlslres-apply-pattern="label=forward-loads expect=decline"
// RUN: hlslres-opt %t/make-constant-table.mlir --hlslres-apply-pattern="label=make-constant-table expect=fire" | FileCheck %s --check-prefix=MAKE-CONSTANT-TABLE
// RUN: hlslres-opt %t/no-make-constant-table.mlir --hlslres-apply-pattern="label=make-constant-table expect=decline"
// RUN: hlslres-opt %t/read-constant-table.mlir --hlslres-apply-pattern="label=read-constant-table expect=fire" | FileCheck %s --check-prefix=READ-CONSTANT-TABLE
// RUN: hlslres-opt %t/no-read-constant-table.mlir --hlslres-apply-pattern="label=read-constant-table expect=decline"
// RUN: hlslres-opt %t/propagate-precise.mlir --hlslres-apply-pattern="label=propagate-precise expect=fire" | FileCheck %s --check-prefix=PROPAGATE-PRECISE
// RUN: hlslres-opt %t/no-propagate-precise.mlir --hlslres-apply-pattern="label=propagate-precise expect=decline"
// RUN: hlslres-opt %t/expand-math-precise.mlir --hlslres-apply-pattern="label=expand-math-precise expect=fire" | FileCheck %s --check-prefix=EXPAND-MATH-PRECISE
// RUN: hlslres-opt %t/no-expand-math-precise.mlir --hlslres-apply-pattern="label=expand-math-precise expect=decline"
// RUN: hlslres-opt %t/fold-constant-arguments.mlir --hlslres-apply-pattern="label=fold-constant-arguments expect=fire" | FileCheck %s --check-prefix=FOLD-CONSTANT-ARGUMENTS
// RUN: hlslres-opt %t/no-fold-constant-arguments.mlir --hlslres-apply-pattern="label=fold-constant-arguments expect=decline"
// RUN: hlslres-opt %t/erase-dead-lanes.mlir --hlslres-apply-pattern="label=erase-dead-lanes expect=fire" | FileCheck %s --check-prefix=ERASE-DEAD-LANES
// RUN: hlslres-opt %t/no-erase-dead-lanes.mlir --hlslres-apply-pattern="label=erase-dead-lanes expect=decline"

//--- tidy-blocks.mlir
// TIDY-BLOCKS-NOT: cf.
// TIDY-BLOCKS: return %arg1
func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^then, ^end(%x : i32)
^then:
  cf.br ^end(%x : i32)
^end(%r: i32):
  return %r : i32
}

//--- no-tidy-blocks.mlir
// Without its empty header, the outer loop would be one with the inner.
func.func @f(%c: i1, %d: i1) {
  cf.br ^outer
^outer:
  cf.br ^inner
^inner:
  cf.cond_br %c, ^inner, ^latch
^latch:
  cf.cond_br %d, ^outer, ^end
^end:
  return
}

//--- skip-idle-loops.mlir
// SKIP-IDLE-LOOPS-NOT: cf.cond_br
// SKIP-IDLE-LOOPS: cf.br ^bb2(%arg1 : i32)
func.func @f(%x: i32, %y: i32) -> i32 {
  cf.br ^head(%x : i32)
^head(%i: i32):
  %next = arith.addi %i, %x : i32
  %more = arith.cmpi ult, %next, %y : i32
  cf.cond_br %more, ^head(%next : i32), ^end(%y : i32)
^end(%r: i32):
  return %r : i32
}

//--- no-skip-idle-loops.mlir
// The count is used.
func.func @f(%x: i32, %y: i32) -> i32 {
  cf.br ^head(%x : i32)
^head(%i: i32):
  %next = arith.addi %i, %x : i32
  %more = arith.cmpi ult, %next, %y : i32
  cf.cond_br %more, ^head(%next : i32), ^end(%i : i32)
^end(%r: i32):
  return %r : i32
}

//--- flatten-branch.mlir
// FLATTEN-BRANCH: %[[PRODUCT:.*]] = arith.muli
// FLATTEN-BRANCH-NEXT: arith.select %arg0, %[[PRODUCT]], %arg1
func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^then, ^end(%x : i32)
^then:
  %s = arith.muli %x, %y : i32
  cf.br ^end(%s : i32)
^end(%r: i32):
  return %r : i32
}

//--- no-flatten-branch.mlir
// The source asks for a branch.
func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^then, ^end(%x : i32) {hlslres.branch_hint = #hlslres.branch_hint<branch>}
^then:
  %s = arith.muli %x, %y : i32
  cf.br ^end(%s : i32)
^end(%r: i32):
  return %r : i32
}

//--- join-conditions.mlir
// JOIN-CONDITIONS: %[[BOTH:.*]] = arith.andi %arg0
// JOIN-CONDITIONS-NEXT: cf.cond_br %[[BOTH]]
// JOIN-CONDITIONS-NOT: cf.cond_br
func.func @f(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^second, ^end
^second:
  %s = arith.muli %x, %y : i32
  %d = arith.cmpi eq, %s, %y : i32
  cf.cond_br %d, ^then, ^end
^then:
  hlslres.barrier group_memory
  cf.br ^end
^end:
  return
}

//--- no-join-conditions.mlir
// The first test may guard the division.
func.func @f(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^second, ^end
^second:
  %s = arith.divui %x, %y : i32
  %d = arith.cmpi eq, %s, %y : i32
  cf.cond_br %d, ^then, ^end
^then:
  hlslres.barrier group_memory
  cf.br ^end
^end:
  return
}

//--- inline-calls.mlir
// INLINE-CALLS: @f(
// INLINE-CALLS-NEXT: return %arg0
func.func private @same(%x: i32) -> i32 { return %x : i32 }
func.func @f(%x: i32) -> i32 {
  %r = call @same(%x) : (i32) -> i32
  return %r : i32
}

//--- no-inline-calls.mlir
// It calls nothing.
func.func private @same(%x: i32) -> i32 { return %x : i32 }
func.func @f(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}

//--- promote-locals.mlir
// PROMOTE-LOCALS: cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
// PROMOTE-LOCALS: cf.br ^bb2(%arg2 : i32)
func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
  %v = hlslres.variable : !hlslres.ref<i32>
  hlslres.store %x, %v[] : i32, !hlslres.ref<i32>
  cf.cond_br %c, ^then, ^end
^then:
  hlslres.store %y, %v[] : i32, !hlslres.ref<i32>
  cf.br ^end
^end:
  %r = hlslres.load %v[] : !hlslres.ref<i32> -> i32
  return %r : i32
}

//--- no-promote-locals.mlir
// The index is not known.
func.func @f(%x: i32) -> i32 {
  %v = hlslres.variable : !hlslres.ref<!hlslres.array<4 x i32>>
  %r = hlslres.load %v[%x] : !hlslres.ref<!hlslres.array<4 x i32>> -> i32
  return %r : i32
}

//--- unroll-loops.mlir
// UNROLL-LOOPS-COUNT-3: arith.muli
// UNROLL-LOOPS-NOT: {{arith.muli|loop_hint}}
func.func @f(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  cf.br ^head(%zero, %n : i32, i32)
^head(%i: i32, %r: i32):
  %more = arith.cmpi ult, %i, %three : i32
  cf.cond_br %more, ^body, ^end
^body:
  %twice = arith.muli %r, %r : i32
  %next = arith.addi %i, %one : i32
  cf.br ^head(%next, %twice : i32, i32) {hlslres.loop_hint = #hlslres.loop_hint<unroll>}
^end:
  return %r : i32
}

//--- no-unroll-loops.mlir
// The bound is not known.
func.func @f(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  cf.br ^head(%zero, %n : i32, i32)
^head(%i: i32, %r: i32):
  %more = arith.cmpi ult, %i, %n : i32
  cf.cond_br %more, ^body, ^end
^body:
  %twice = arith.muli %r, %r : i32
  %next = arith.addi %i, %one : i32
  cf.br ^head(%next, %twice : i32, i32) {hlslres.loop_hint = #hlslres.loop_hint<unroll>}
^end:
  return %r : i32
}

//--- forward-loads.mlir
// FORWARD-LOADS-NOT: hlslres.load
// FORWARD-LOADS: return %arg0
func.func @f(%x: i32, %y: i32) -> i32 {
  %v = hlslres.variable : !hlslres.ref<!hlslres.array<4 x i32>>
  hlslres.store %x, %v[%y] : i32, !hlslres.ref<!hlslres.array<4 x i32>>
  hlslres.barrier group_memory
  %r = hlslres.load %v[%y] : !hlslres.ref<!hlslres.array<4 x i32>> -> i32
  return %r : i32
}

//--- no-forward-loads.mlir
// The second store may be to the same element.
func.func @f(%x: i32, %y: i32) -> i32 {
  %v = hlslres.variable : !hlslres.ref<!hlslres.array<4 x i32>>
  hlslres.store %x, %v[%y] : i32, !hlslres.ref<!hlslres.array<4 x i32>>
  hlslres.store %y, %v[2] : i32, !hlslres.ref<!hlslres.array<4 x i32>>
  %r = hlslres.load %v[%y] : !hlslres.ref<!hlslres.array<4 x i32>> -> i32
  return %r : i32
}

//--- make-constant-table.mlir
// MAKE-CONSTANT-TABLE: @table1 : {{.*}} = [5 : i32, 5 : i32]
// MAKE-CONSTANT-TABLE-NOT: hlslres.store
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 5 : i32
  %v = hlslres.variable : !hlslres.ref<!hlslres.array<2 x i32>>
  hlslres.store %a, %v[0] : i32, !hlslres.ref<!hlslres.array<2 x i32>>
  hlslres.store %a, %v[1] : i32, !hlslres.ref<!hlslres.array<2 x i32>>
  %r = hlslres.load %v[%x] : !hlslres.ref<!hlslres.array<2 x i32>> -> i32
  return %r : i32
}

//--- no-make-constant-table.mlir
// One element is no constant.
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 5 : i32
  %v = hlslres.variable : !hlslres.ref<!hlslres.array<2 x i32>>
  hlslres.store %a, %v[0] : i32, !hlslres.ref<!hlslres.array<2 x i32>>
  hlslres.store %x, %v[1] : i32, !hlslres.ref<!hlslres.array<2 x i32>>
  %r = hlslres.load %v[%x] : !hlslres.ref<!hlslres.array<2 x i32>> -> i32
  return %r : i32
}

//--- read-constant-table.mlir
// READ-CONSTANT-TABLE: return %c7_i32
hlslres.global "private" static @t : !hlslres.array<4 x i32> = [5 : i32, 6 : i32, 7 : i32, 8 : i32]
func.func @f() -> i32 {
  %v = hlslres.address_of @t : !hlslres.ref<!hlslres.array<4 x i32>, static>
  %r = hlslres.load %v[2] : !hlslres.ref<!hlslres.array<4 x i32>, static> -> i32
  return %r : i32
}

//--- no-read-constant-table.mlir
// Something writes it.
hlslres.global "private" static @t : !hlslres.array<4 x i32> = [5 : i32, 6 : i32, 7 : i32, 8 : i32]
func.func @f(%x: i32) -> i32 {
  %v = hlslres.address_of @t : !hlslres.ref<!hlslres.array<4 x i32>, static>
  %r = hlslres.load %v[2] : !hlslres.ref<!hlslres.array<4 x i32>, static> -> i32
  hlslres.store %x, %v[%x] : i32, !hlslres.ref<!hlslres.array<4 x i32>, static>
  return %r : i32
}

//--- propagate-precise.mlir
// It follows a variable back, and leaves what comes after.
// PROPAGATE-PRECISE: arith.mulf %arg0, %arg1 : f32
// PROPAGATE-PRECISE: %[[MAD:.*]] = hlslres.mad precise
// PROPAGATE-PRECISE-NEXT: arith.addf %[[MAD]], %arg0 fastmath
func.func @f(%x: f32, %y: f32) -> f32 {
  %v = hlslres.variable : !hlslres.ref<f32>
  %a = arith.mulf %x, %y fastmath<reassoc,nsz,arcp,contract,afn> : f32
  hlslres.store %a, %v[] : f32, !hlslres.ref<f32>
  %b = hlslres.load %v[] : !hlslres.ref<f32> -> f32
  %m = hlslres.mad %b, %x, %y : f32
  %p = hlslres.precise %m : f32
  %r = arith.addf %p, %x fastmath<reassoc,nsz,arcp,contract,afn> : f32
  return %r : f32
}

//--- no-propagate-precise.mlir
// Nothing is marked.
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = arith.mulf %x, %y fastmath<reassoc,nsz,arcp,contract,afn> : f32
  return %r : f32
}

//--- expand-math-precise.mlir
// EXPAND-MATH-PRECISE: %[[PRODUCT:.*]] = arith.mulf %arg0, %arg0 : f32
// EXPAND-MATH-PRECISE: arith.addf %[[PRODUCT]], %arg1 : f32
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = hlslres.mad precise %x, %x, %y : f32
  return %r : f32
}

//--- no-expand-math-precise.mlir
// A target may fuse it.
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = hlslres.mad %x, %x, %y : f32
  return %r : f32
}

//--- fold-constant-arguments.mlir
// FOLD-CONSTANT-ARGUMENTS: return %c1_i32
func.func @f(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %other = arith.constant 1 : i32
  cf.br ^header(%one : i32)
^header(%a: i32):
  %chosen = arith.select %c, %a, %other : i32
  cf.cond_br %c, ^latch(%chosen : i32), ^end
^latch(%b: i32):
  cf.br ^header(%b : i32)
^end:
  return %a : i32
}

//--- no-fold-constant-arguments.mlir
func.func @f(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %other = arith.constant 2 : i32
  cf.br ^header(%one : i32)
^header(%a: i32):
  %chosen = arith.select %c, %a, %other : i32
  cf.cond_br %c, ^latch(%chosen : i32), ^end
^latch(%b: i32):
  cf.br ^header(%b : i32)
^end:
  return %a : i32
}

//--- erase-dead-lanes.mlir
// ERASE-DEAD-LANES: vector.from_elements %arg1, %cst
func.func @f(%c: i1, %x: f32, %y: f32) -> f32 {
  %start = vector.from_elements %x, %y : vector<2xf32>
  cf.br ^header(%start : vector<2xf32>)
^header(%v: vector<2xf32>):
  %moved = vector.shuffle %v, %v [0, 1] : vector<2xf32>, vector<2xf32>
  %next = arith.mulf %moved, %v : vector<2xf32>
  cf.cond_br %c, ^header(%next : vector<2xf32>), ^end
^end:
  %first = vector.extract %v[0] : f32 from vector<2xf32>
  return %first : f32
}

//--- no-erase-dead-lanes.mlir
func.func @f(%c: i1, %x: f32, %y: f32) -> f32 {
  %start = vector.from_elements %x, %y : vector<2xf32>
  cf.br ^header(%start : vector<2xf32>)
^header(%v: vector<2xf32>):
  %moved = vector.shuffle %v, %v [1, 0] : vector<2xf32>, vector<2xf32>
  %next = arith.mulf %moved, %v : vector<2xf32>
  cf.cond_br %c, ^header(%next : vector<2xf32>), ^end
^end:
  %first = vector.extract %v[0] : f32 from vector<2xf32>
  return %first : f32
}
