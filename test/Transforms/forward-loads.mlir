// RUN: hlslres-opt %s --hlslres-forward-loads --hlslres-simplify | FileCheck %s

!Local = !hlslres.ref<!hlslres.array<4 x vector<2xi32>>>
!Shared = !hlslres.ref<i32, groupshared>
!Image = !hlslres.typed_buffer<f32, writable>
hlslres.global "private" groupshared @flag : i32

// CHECK-LABEL: @overwritten
// CHECK-NEXT: hlslres.variable
// CHECK-NEXT: hlslres.store %arg1
// CHECK-NEXT: hlslres.load
func.func @overwritten(%a: vector<2xi32>, %b: vector<2xi32>, %i: i32) -> vector<2xi32> {
  %v = hlslres.variable : !Local
  hlslres.store %a, %v[0] : vector<2xi32>, !Local
  hlslres.store %b, %v[0] : vector<2xi32>, !Local
  %0 = hlslres.load %v[%i] : !Local -> vector<2xi32>
  return %0 : vector<2xi32>
}

// CHECK-LABEL: @read_in_between
// CHECK-COUNT-2: hlslres.store
func.func @read_in_between(%a: vector<2xi32>, %b: vector<2xi32>) -> i32 {
  %v = hlslres.variable : !Local
  hlslres.store %a, %v[0] : vector<2xi32>, !Local
  %0 = hlslres.load %v[0, 1] : !Local -> i32
  hlslres.store %b, %v[0] : vector<2xi32>, !Local
  return %0 : i32
}

// CHECK-LABEL: @lane_in_one_arm
// CHECK: hlslres.load
func.func @lane_in_one_arm(%c: i1, %a: vector<2xi32>, %x: i32) -> vector<2xi32> {
  %v = hlslres.variable : !Local
  hlslres.store %a, %v[0] : vector<2xi32>, !Local
  cf.cond_br %c, ^then, ^end
^then:
  hlslres.store %x, %v[0, 1] : i32, !Local
  cf.br ^end
^end:
  %0 = hlslres.load %v[0] : !Local -> vector<2xi32>
  return %0 : vector<2xi32>
}

// CHECK-LABEL: @other_threads
// CHECK-COUNT-2: hlslres.load
func.func @other_threads(%x: i32) {
  %flag = hlslres.address_of @flag : !Shared
  hlslres.store %x, %flag[] : i32, !Shared
  hlslres.barrier group_memory|group_sync
  %before = hlslres.load %flag[] : !Shared -> i32
  cf.br ^wait
^wait:
  %now = hlslres.load %flag[] : !Shared -> i32
  %same = arith.cmpi eq, %now, %before : i32
  cf.cond_br %same, ^wait, ^end
^end:
  return
}

// CHECK-LABEL: @resource
// CHECK: hlslres.buffer.load
func.func @resource(%image: !Image, %x: f32) -> f32 {
  hlslres.buffer.store %x, %image[0] : f32, !Image
  %0 = hlslres.buffer.load %image[0] : !Image -> f32
  return %0 : f32
}

// CHECK-LABEL: @other_part_read_in_between
// CHECK-NOT: hlslres.store %arg0, %{{.*}}[0]
// CHECK: hlslres.store %arg1, %{{.*}}[0]
func.func @other_part_read_in_between(%a: vector<2xi32>, %b: vector<2xi32>, %i: i32) -> (vector<2xi32>, vector<2xi32>) {
  %v = hlslres.variable : !Local
  hlslres.store %a, %v[%i] : vector<2xi32>, !Local
  hlslres.store %a, %v[0] : vector<2xi32>, !Local
  %0 = hlslres.load %v[1] : !Local -> vector<2xi32>
  hlslres.store %b, %v[0] : vector<2xi32>, !Local
  %1 = hlslres.load %v[%i] : !Local -> vector<2xi32>
  return %0, %1 : vector<2xi32>, vector<2xi32>
}

// CHECK-LABEL: @maybe_read_in_between
// CHECK-COUNT-2: hlslres.store
func.func @maybe_read_in_between(%a: vector<2xi32>, %b: vector<2xi32>, %i: i32) -> vector<2xi32> {
  %v = hlslres.variable : !Local
  hlslres.store %a, %v[%i] : vector<2xi32>, !Local
  %0 = hlslres.load %v[1] : !Local -> vector<2xi32>
  hlslres.store %b, %v[%i] : vector<2xi32>, !Local
  return %0 : vector<2xi32>
}
