// Handles flow through everything, and each access still finds its resource.
// RUN: hlslres-opt %s --hlslres-resolve-pipeline --split-input-file --verify-diagnostics | FileCheck %s --implicit-check-not=func.call --implicit-check-not=scf.

!R = !hlslres.raw_buffer<writable>
!Holder = !hlslres.ref<!hlslres.struct<"Holder" {count: i32, all: !hlslres.array<2 x !R>}>>
hlslres.resource @A : !R range 8
hlslres.entry_point compute @main threads [1, 1, 1]

func.func private @pick(%holder: !Holder, %i: i32) -> !R {
  %0 = hlslres.load %holder[1, %i] : !Holder -> !R
  return %0 : !R
}

func.func private @twice(%i: i32) -> i32 {
  %0 = arith.addi %i, %i : i32
  return %0 : i32
}

// CHECK-LABEL: func.func @main
// CHECK-NOT: hlslres.variable
// CHECK: %[[TWICE:.*]] = arith.addi
// CHECK: %[[INDEX:.*]] = arith.select %{{.*}}, %[[TWICE]], %c5_i32
// CHECK: %A = hlslres.handle_from_implicit_binding @A[%[[INDEX]]] range 8 non_uniform
// CHECK-NEXT: hlslres.buffer.store %{{.*}}, %A[0]
func.func @main() {
  %which = hlslres.spec_constant id 0 default 0 : i32
  %marked = hlslres.non_uniform %which
  %index = call @twice(%marked) : (i32) -> i32
  %five = arith.constant 5 : i32
  %a = hlslres.handle_from_implicit_binding @A[%five] range 8 : !R
  %b = hlslres.handle_from_implicit_binding @A[%index] range 8 : !R
  %holder = hlslres.variable : !Holder
  hlslres.store %a, %holder[1, 0] : !R, !Holder
  hlslres.store %b, %holder[1, 1] : !R, !Holder
  %chosen = call @pick(%holder, %which) : (!Holder, i32) -> !R
  hlslres.buffer.store %which, %chosen[0] : i32, !R
  return
}

// -----

!R = !hlslres.raw_buffer<writable>
hlslres.resource @Ping : !R
hlslres.resource @Pong : !R
hlslres.entry_point compute @ping_pong threads [1, 1, 1]

// CHECK-LABEL: func.func @ping_pong
// CHECK-NOT: : index
// CHECK-DAG: hlslres.buffer.store %{{.*}}, %Ping
// CHECK-DAG: hlslres.buffer.store %{{.*}}, %Pong
func.func @ping_pong() {
  %ping = hlslres.handle_from_implicit_binding @Ping : !R
  %pong = hlslres.handle_from_implicit_binding @Pong : !R
  %one = arith.constant 1 : index
  %ten = arith.constant 10 : index
  %last:2 = scf.for %i = %one to %ten step %one iter_args(%to = %ping, %from = %pong) -> (!R, !R) {
    %word = arith.index_cast %i : index to i32
    hlslres.buffer.store %word, %to[0] : i32, !R
    scf.yield %from, %to : !R, !R
  }
  return
}

// -----

!R = !hlslres.raw_buffer<writable>
hlslres.resource @A : !R
hlslres.global "private" static @total : vector<2xi32> = dense<[3, 4]> : vector<2xi32>
hlslres.entry_point compute @volatile_and_static threads [1, 1, 1]

// CHECK-NOT: hlslres.global
// CHECK-LABEL: func.func @volatile_and_static
// CHECK: hlslres.store volatile %A
// CHECK: hlslres.buffer.store %c4_i32, %A[0]
func.func @volatile_and_static() {
  %a = hlslres.handle_from_implicit_binding @A : !R
  %kept = hlslres.variable : !hlslres.ref<!R>
  hlslres.store volatile %a, %kept[] : !R, !hlslres.ref<!R>
  %again = hlslres.load %kept[] : !hlslres.ref<!R> -> !R
  %total = hlslres.address_of @total : !hlslres.ref<vector<2xi32>, static>
  %four = hlslres.load %total[1] : !hlslres.ref<vector<2xi32>, static> -> i32
  hlslres.buffer.store %four, %again[0] : i32, !R
  return
}

// -----

!R = !hlslres.raw_buffer<writable>
// CHECK: @Off : {{.*}} unused
// CHECK: @OnlyTested : {{.*}} unused
hlslres.resource @Off : !R
hlslres.resource @OnlyTested : !R
hlslres.entry_point compute @dead_code threads [1, 1, 1]

// CHECK-LABEL: func.func @dead_code
// CHECK-NEXT: return
func.func @dead_code() {
  %zero = arith.constant 0 : i32
  %never = arith.cmpi ne, %zero, %zero : i32
  scf.if %never {
    %off = hlslres.handle_from_implicit_binding @Off : !R
    hlslres.buffer.store %zero, %off[0] : i32, !R
  }
  %tested = hlslres.handle_from_implicit_binding @OnlyTested : !R
  %value = hlslres.buffer.load %tested[0] : !R -> i32
  %set = arith.cmpi ne, %value, %zero : i32
  scf.if %set {
    %unused = arith.addi %value, %value : i32
  }
  return
}

// -----

!R = !hlslres.raw_buffer<writable>
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %local = hlslres.variable : !hlslres.ref<!R>
  %handle = hlslres.load %local[] : !hlslres.ref<!R> -> !R
  %zero = arith.constant 0 : i32
  // expected-error @below {{this resource is used, but never initialized}}
  hlslres.buffer.store %zero, %handle[0] : i32, !R
  return
}
