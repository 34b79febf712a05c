// RUN: split-file %s %t
// RUN: hlslres-opt %t/dead.mlir --hlslres-remove-dead-resources | FileCheck %s --implicit-check-not=hlslres.global
// RUN: hlslres-opt %t/dead.mlir --hlslres-remove-dead-resources=remarks --remarks-filter=hlslres-statistics -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: hlslres-opt %t/dead.mlir --hlslres-apply-pattern="label=erase-dead-global expect=fire" | FileCheck %s --check-prefix=ALONE
// RUN: hlslres-opt %t/dead.mlir --hlslres-apply-pattern="label=mark-unused-resource expect=fire" | FileCheck %s --check-prefix=MARK
// RUN: hlslres-opt %t/live.mlir --hlslres-apply-pattern="label=erase-dead-global expect=decline"
// RUN: hlslres-opt %t/live.mlir --hlslres-apply-pattern="label=mark-unused-resource expect=decline"
// RUN: hlslres-opt %t/live.mlir --hlslres-remove-dead-resources=remarks --verify-diagnostics -o /dev/null
// RUN: hlslres-opt %t/dead.mlir --hlslres-resolve-pipeline=keep-dead-resources | not grep unused

//--- dead.mlir
!R = !hlslres.raw_buffer<writable>
!Home = !hlslres.ref<!R, static>
!Table = !hlslres.ref<!hlslres.array<4 x i32>, groupshared>
// CHECK: @Used : !hlslres.raw_buffer<writable>{{$}}
// CHECK: @Stored : {{.*}} unused
// CHECK: @Never : {{.*}} register <7> unused
// MARK: @Stored : !hlslres.raw_buffer<writable>{{$}}
// MARK: @Never : {{.*}} unused
hlslres.resource @Used : !R
hlslres.resource @Stored : !R
hlslres.resource @Never : !R register <7>
// ALONE-NOT: hlslres.global
// ALONE: hlslres.global "private" static @first
// ALONE-NOT: hlslres.global
hlslres.global "private" static @used_home : !R
hlslres.global "private" static @first : !R
hlslres.global "private" static @second : !R
hlslres.global "private" groupshared @table : !hlslres.array<4 x i32>
hlslres.global "private" static @untouched : f32

// CHECK-LABEL: func.func @main
// CHECK-NEXT: %Used = hlslres.handle_from_implicit_binding @Used
// CHECK-NEXT: hlslres.buffer.store
// CHECK-NEXT: return
func.func @main(%i: i32) {
  %used = hlslres.handle_from_implicit_binding @Used : !R
  %used_home = hlslres.address_of @used_home : !Home
  hlslres.store %used, %used_home[] : !R, !Home
  %stored = hlslres.handle_from_implicit_binding @Stored : !R
  %first = hlslres.address_of @first : !Home
  hlslres.store %stored, %first[] : !R, !Home
  %copy = hlslres.load %first[] : !Home -> !R
  %second = hlslres.address_of @second : !Home
  hlslres.store %copy, %second[] : !R, !Home
  %table = hlslres.address_of @table : !Table
  hlslres.store %i, %table[%i] : i32, !Table
  hlslres.buffer.store %i, %used[0] : i32, !R
  return
}
// REMARK-DAG: global 'second' is removed: nothing reads it
// REMARK-DAG: resource 'Used' is kept: it is used
// REMARK-DAG: note: by 'hlslres.buffer.store' here
// REMARK-DAG: resource 'Stored' is removed: nothing uses it
// REMARK-DAG: globals-erased=5, resources-removed=2

//--- live.mlir
!Ref = !hlslres.ref<i32, static>
// expected-remark @below {{global 'visible' is kept: it is visible outside}}
hlslres.global static @visible : !hlslres.sampler
// expected-remark @below {{global 'loaded' is kept: it is loaded}}
hlslres.global "private" static @loaded : i32
// expected-remark @below {{global 'escapes' is kept: it escapes}}
hlslres.global "private" static @escapes : i32
// expected-remark @below {{global 'volatile' is kept: it is stored volatile}}
hlslres.global "private" static @volatile : i32
// expected-remark @below {{resource 'S' is kept}}
hlslres.resource @S : !hlslres.sampler

func.func @f() -> !Ref {
  %sampler = hlslres.handle_from_implicit_binding @S : !hlslres.sampler
  %visible = hlslres.address_of @visible : !hlslres.ref<!hlslres.sampler, static>
  // expected-note @below {{by 'hlslres.store' here}}
  hlslres.store %sampler, %visible[] : !hlslres.sampler, !hlslres.ref<!hlslres.sampler, static>
  %loaded = hlslres.address_of @loaded : !Ref
  // expected-note @below {{here}}
  %value = hlslres.load %loaded[] : !Ref -> i32
  %volatile = hlslres.address_of @volatile : !Ref
  // expected-note @below {{here}}
  hlslres.store volatile %value, %volatile[] : i32, !Ref
  %escapes = hlslres.address_of @escapes : !Ref
  // expected-note @below {{here}}
  return %escapes : !Ref
}
