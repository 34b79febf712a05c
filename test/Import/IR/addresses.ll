; RUN: hlslres-translate --import-hlsl-llvm %s | FileCheck %s
; RUN: llvm-as %s -o - | hlslres-translate --import-hlsl-llvm | FileCheck %s

; Byte addresses become paths, whatever type the address was computed with.

target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v96:32"
target triple = "dxilv1.5-unknown-shadermodel6.5-library"

%struct.Item = type <{ <3 x float>, [4 x i8], [4 x i32], [4 x i32], double }>
%Items = type target("dx.RawBuffer", %struct.Item, 1, 0)
@tile = addrspace(3) global [4 x [3 x float]] zeroinitializer

; CHECK: !hlslres.struct<"Item" {m0: vector<3xf32>, m1: !hlslres.array<4 x i32>, m2: !hlslres.array<4 x i32>, m3: f64}>

declare ptr @llvm.dx.resource.getpointer(%Items, i32)
declare %Items @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)

; CHECK-LABEL: @lane(
; CHECK: hlslres.buffer.load %{{.*}}[%arg0, 0, 2] : {{.*}} -> f32
define float @lane(i32 %i) {
  %h = call %Items @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Items %h, i32 %i)
  %q = getelementptr inbounds i8, ptr %p, i32 8
  %v = load float, ptr %q
  ret float %v
}

; CHECK-LABEL: @array_member(
; CHECK: hlslres.buffer.load %{{.*}}[%arg0, 2, %arg1] : {{.*}} -> i32
define i32 @array_member(i32 %i, i32 %j) {
  %h = call %Items @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Items %h, i32 %i)
  %q = getelementptr inbounds [4 x i8], ptr %p, i32 %j
  %r = getelementptr inbounds i8, ptr %q, i32 32
  %v = load i32, ptr %r
  ret i32 %v
}

; This may be m2[j - 1] as well as m1[j + 3], so the member is chosen at run time.
; CHECK-LABEL: @ambiguous_member(
; CHECK: cf.cond_br
; CHECK-DAG: hlslres.buffer.load %{{.*}}[%arg0, 1, %{{.*}}]
; CHECK-DAG: hlslres.buffer.load %{{.*}}[%arg0, 2, %{{.*}}]
define i32 @ambiguous_member(i32 %i, i32 %j) {
  %h = call %Items @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Items %h, i32 %i)
  %q = getelementptr i32, ptr %p, i32 %j
  %r = getelementptr i8, ptr %q, i32 28
  %v = load i32, ptr %r
  ret i32 %v
}

; CHECK-LABEL: @half_of_a_double(
; CHECK: %[[DOUBLE:.*]] = hlslres.buffer.load %{{.*}}[%arg0, 3]
; CHECK: %{{.*}}, %[[HIGH:.*]] = hlslres.split_double %[[DOUBLE]]
; CHECK: return %[[HIGH]]
define i32 @half_of_a_double(i32 %i) {
  %h = call %Items @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Items %h, i32 %i)
  %q = getelementptr inbounds i8, ptr %p, i32 52
  %v = load i32, ptr %q
  ret i32 %v
}

; CHECK-LABEL: @two_dimensions(
; CHECK: hlslres.load %tile[%arg0, %arg1]
define float @two_dimensions(i32 %y, i32 %x) {
  %p = getelementptr inbounds [3 x float], ptr addrspace(3) @tile, i32 %y, i32 %x
  %v = load float, ptr addrspace(3) %p
  ret float %v
}

; CHECK-LABEL: @borrow_from_the_row(
; CHECK: %[[ROW:.*]] = arith.divui %{{.*}}, %c12_i32
; CHECK: hlslres.load %tile[%[[ROW]], %{{.*}}]
define float @borrow_from_the_row(i32 %y, i32 %x) {
  %p = getelementptr [3 x float], ptr addrspace(3) @tile, i32 %y, i32 %x
  %q = getelementptr i8, ptr addrspace(3) %p, i32 -4
  %v = load float, ptr addrspace(3) %q
  ret float %v
}

; CHECK-LABEL: @eight_bytes(
; CHECK-NOT: i64
; CHECK: hlslres.store %{{.*}}, %tile{{.*}}[1, 0]
; CHECK-NOT: i64
; CHECK: hlslres.store %{{.*}}, %tile{{.*}}[1, 1]
define void @eight_bytes() {
  %v = load i64, ptr addrspace(3) @tile
  store i64 %v, ptr addrspace(3) getelementptr inbounds (i8, ptr addrspace(3) @tile, i32 12)
  ret void
}
