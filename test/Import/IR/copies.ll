; RUN: hlslres-translate --import-hlsl-llvm %s | FileCheck %s

target triple = "spirv1.6-unknown-vulkan1.3-library"

%struct.Pair = type { float, <2 x i32> }
@from = internal addrspace(10) global %struct.Pair { float 1.5, <2 x i32> <i32 2, i32 3> }
@to = internal addrspace(10) global %struct.Pair zeroinitializer
@large = internal addrspace(10) global [100000000 x i32] zeroinitializer

; CHECK-DAG: @from : {{.*}} = [1.500000e+00 : f32, dense<[2, 3]> : vector<2xi32>]
; CHECK-DAG: @to : {{.*}} = #hlslres.zero

; CHECK-LABEL: @members(
; CHECK: %[[A:.*]] = hlslres.load %from{{.*}}[0] : {{.*}} -> f32
; CHECK: hlslres.store %[[A]], %to{{.*}}[0]
; CHECK: %[[B:.*]] = hlslres.load %from{{.*}}[1] : {{.*}} -> vector<2xi32>
; CHECK: hlslres.store %[[B]], %to{{.*}}[1]
define void @members() {
  call void @llvm.memcpy(ptr addrspace(10) @to, ptr addrspace(10) @from, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @tail(
; CHECK: %[[ONES:.*]] = arith.constant dense<16843009>
; CHECK-NOT: hlslres.store
; CHECK: hlslres.store %[[ONES]], %to[1]
; CHECK-NEXT: return
define void @tail() {
  call void @llvm.memset(ptr addrspace(10) getelementptr inbounds (i8, ptr addrspace(10) @to, i64 8), i8 1, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @loop(
; CHECK: ^[[BODY:.*]](%[[I:.*]]: i32):
; CHECK: hlslres.store %{{.*}}, %large[%[[I]]]
; CHECK: cf.cond_br {{.*}}^[[BODY]](
define void @loop() {
  call void @llvm.memset(ptr addrspace(10) @large, i8 0, i64 400000000, i1 false)
  ret void
}
