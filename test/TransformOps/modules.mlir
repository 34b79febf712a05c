// Each set that takes a whole module, but for the conversions.
// RUN: split-file %s %t
// DEFINE: %{script} = sh %S/Inputs/script.sh module > %t/script.mlir
// DEFINE: %{apply} = hlslres-opt --transform-preload-library=transform-library-paths=%t/script.mlir --transform-interpreter

// RUN: %{script} remove_dead_resources && %{apply} %t/remove_dead_resources.mlir | FileCheck %s --check-prefix=REMOVE-DEAD-RESOURCES
// REMOVE-DEAD-RESOURCES: @A : !hlslres.raw_buffer unused
// REMOVE-DEAD-RESOURCES-NOT: @count
//--- remove_dead_resources.mlir
hlslres.resource @A : !hlslres.raw_buffer
hlslres.global "private" static @count : i32
func.func @f(%value: i32) {
  %count = hlslres.address_of @count : !hlslres.ref<i32, static>
  hlslres.store %value, %count[] : i32, !hlslres.ref<i32, static>
  return
}

// RUN: %{script} forward_handles && %{apply} %t/forward_handles.mlir | FileCheck %s --check-prefix=FORWARD-HANDLES
// FORWARD-HANDLES: @use
// FORWARD-HANDLES: %[[A:.*]] = hlslres.handle_from_implicit_binding @A
// FORWARD-HANDLES: return %[[A]]
//--- forward_handles.mlir
!R = !hlslres.raw_buffer
hlslres.resource @A : !R
hlslres.global "private" static @held : !R
func.func @initialize() {
  %held = hlslres.address_of @held : !hlslres.ref<!R, static>
  %a = hlslres.handle_from_implicit_binding @A : !R
  hlslres.store %a, %held[] : !R, !hlslres.ref<!R, static>
  return
}
func.func @use() -> !R {
  %held = hlslres.address_of @held : !hlslres.ref<!R, static>
  %0 = hlslres.load %held[] : !hlslres.ref<!R, static> -> !R
  return %0 : !R
}

// RUN: %{script} resolve_choices && %{apply} %t/resolve_choices.mlir | FileCheck %s --check-prefix=RESOLVE-CHOICES
// RESOLVE-CHOICES-DAG: hlslres.buffer.load %A
// RESOLVE-CHOICES-DAG: hlslres.buffer.load %B
//--- resolve_choices.mlir
!R = !hlslres.raw_buffer
hlslres.resource @A : !R
hlslres.resource @B : !R
func.func @f(%c: i1) -> i32 {
  %a = hlslres.handle_from_implicit_binding @A : !R
  %b = hlslres.handle_from_implicit_binding @B : !R
  %chosen = arith.select %c, %a, %b : !R
  %0 = hlslres.buffer.load %chosen[0] : !R -> i32
  return %0 : i32
}

// RUN: %{script} widen_integers && %{apply} %t/widen_integers.mlir | FileCheck %s --check-prefix=WIDEN-INTEGERS
// WIDEN-INTEGERS: arith.addi %{{.*}} : i32
//--- widen_integers.mlir
func.func @f(%x: i8) -> i8 {
  %0 = arith.addi %x, %x : i8
  return %0 : i8
}

// RUN: %{script} simplify && %{apply} %t/simplify.mlir | FileCheck %s --check-prefix=SIMPLIFY
// SIMPLIFY-NOT: cf.br
// SIMPLIFY: arith.shrui
//--- simplify.mlir
func.func @f(%x: i32) -> i32 {
  %eight = arith.constant 8 : i32
  cf.br ^next
^next:
  %0 = arith.divui %x, %eight : i32
  return %0 : i32
}

// RUN: %{script} inline && %{apply} %t/inline.mlir | FileCheck %s --check-prefix=INLINE
// INLINE: @f(
// INLINE-NEXT: return %arg0
//--- inline.mlir
func.func private @same(%x: i32) -> i32 { return %x : i32 }
func.func @f(%x: i32) -> i32 {
  %0 = call @same(%x) : (i32) -> i32
  return %0 : i32
}

// RUN: %{script} promote_variables && %{apply} %t/promote_variables.mlir | FileCheck %s --check-prefix=PROMOTE-VARIABLES
// PROMOTE-VARIABLES: @f(
// PROMOTE-VARIABLES-NEXT: return %arg0
//--- promote_variables.mlir
func.func @f(%x: i32) -> i32 {
  %v = hlslres.variable : !hlslres.ref<i32>
  hlslres.store %x, %v[] : i32, !hlslres.ref<i32>
  %0 = hlslres.load %v[] : !hlslres.ref<i32> -> i32
  return %0 : i32
}

// RUN: %{script} unroll_loops && %{apply} %t/unroll_loops.mlir | FileCheck %s --check-prefix=UNROLL-LOOPS
// UNROLL-LOOPS-COUNT-3: hlslres.barrier
//--- unroll_loops.mlir
func.func @f() {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  cf.br ^head(%zero : i32)
^head(%i: i32):
  %more = arith.cmpi ult, %i, %three : i32
  cf.cond_br %more, ^body, ^end
^body:
  hlslres.barrier group_memory
  %next = arith.addi %i, %one : i32
  cf.br ^head(%next : i32) {hlslres.loop_hint = #hlslres.loop_hint<unroll>}
^end:
  return
}

// RUN: %{script} forward_loads && %{apply} %t/forward_loads.mlir | FileCheck %s --check-prefix=FORWARD-LOADS
// FORWARD-LOADS: return %arg0
//--- forward_loads.mlir
!Row = !hlslres.ref<!hlslres.array<4 x i32>>
func.func @f(%x: i32, %i: i32) -> i32 {
  %v = hlslres.variable : !Row
  hlslres.store %x, %v[%i] : i32, !Row
  %0 = hlslres.load %v[%i] : !Row -> i32
  return %0 : i32
}

// RUN: %{script} fold_constant_tables && %{apply} %t/fold_constant_tables.mlir | FileCheck %s --check-prefix=FOLD-CONSTANT-TABLES
// FOLD-CONSTANT-TABLES: return %c6_i32
//--- fold_constant_tables.mlir
!Pair = !hlslres.array<2 x i32>
hlslres.global "private" static @table : !Pair = [5 : i32, 6 : i32]
func.func @f() -> i32 {
  %table = hlslres.address_of @table : !hlslres.ref<!Pair, static>
  %0 = hlslres.load %table[1] : !hlslres.ref<!Pair, static> -> i32
  return %0 : i32
}

// RUN: %{script} propagate_precise && %{apply} %t/propagate_precise.mlir | FileCheck %s --check-prefix=PROPAGATE-PRECISE
// PROPAGATE-PRECISE: hlslres.mad precise
//--- propagate_precise.mlir
func.func @f(%x: f32) -> f32 {
  %0 = hlslres.mad %x, %x, %x : f32
  %1 = hlslres.precise %0 : f32
  return %1 : f32
}

// RUN: %{script} resolve_implicit_bindings && %{apply} %t/resolve_implicit_bindings.mlir | FileCheck %s --check-prefix=RESOLVE-IMPLICIT-BINDINGS
// RESOLVE-IMPLICIT-BINDINGS: hlslres.handle_from_binding @A
//--- resolve_implicit_bindings.mlir
!R = !hlslres.raw_buffer
hlslres.resource @A : !R vulkan <0, space 0>
func.func @f() -> !R {
  %a = hlslres.handle_from_implicit_binding @A : !R
  return %a : !R
}
