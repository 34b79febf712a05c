// RUN: hlslres-opt --dxil-hoist-constant-arrays %s | FileCheck %s

!Pair = !hlslres.ref<!hlslres.array<2 x i32>>

// CHECK: hlslres.global "private" static @table1 : !hlslres.array<2 x i32> = [1 : i32, 2 : i32]
// CHECK-NOT: hlslres.global

// CHECK-LABEL: @equal_tables
// CHECK-COUNT-2: hlslres.address_of @table1 :
// CHECK-NOT: hlslres.store
func.func @equal_tables(%i: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %a = hlslres.variable : !Pair
  %b = hlslres.variable : !Pair
  hlslres.store %two, %a[1] : i32, !Pair
  hlslres.store %one, %a[0] : i32, !Pair
  hlslres.store %one, %b[0] : i32, !Pair
  hlslres.store %two, %b[1] : i32, !Pair
  %0 = hlslres.load %a[%i] : !Pair -> i32
  %1 = hlslres.load %b[%0] : !Pair -> i32
  return %1 : i32
}

// A second value, a variable index, a variable value, a volatile store.
// CHECK-LABEL: @no_tables
// CHECK-COUNT-4: hlslres.variable
func.func @no_tables(%i: i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %a = hlslres.variable : !Pair
  hlslres.store %one, %a[0] : i32, !Pair
  hlslres.store %one, %a[1] : i32, !Pair
  hlslres.store %two, %a[1] : i32, !Pair
  %b = hlslres.variable : !Pair
  hlslres.store %one, %b[0] : i32, !Pair
  hlslres.store %two, %b[1] : i32, !Pair
  hlslres.store %one, %b[%i] : i32, !Pair
  %c = hlslres.variable : !Pair
  hlslres.store %one, %c[0] : i32, !Pair
  hlslres.store %i, %c[1] : i32, !Pair
  %d = hlslres.variable : !Pair
  hlslres.store %one, %d[0] : i32, !Pair
  hlslres.store volatile %two, %d[1] : i32, !Pair
  return
}
