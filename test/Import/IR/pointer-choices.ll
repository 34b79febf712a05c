; RUN: hlslres-translate --import-hlsl-llvm %s | FileCheck %s

target triple = "dxilv1.5-unknown-shadermodel6.5-library"

%Words = type target("dx.RawBuffer", i32, 1, 0)
@shared = addrspace(3) global [8 x i32] zeroinitializer
@other = addrspace(3) global i32 0

declare ptr @llvm.dx.resource.getpointer(%Words, i32)
declare %Words @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)

; CHECK-LABEL: @one_form(
; CHECK-DAG: %[[BUFFER:.*]] = arith.select %arg0, %resource, %resource_1
; CHECK-DAG: %[[INDEX:.*]] = arith.select %arg0, %arg1, %c7_i32
; CHECK-NOT: cf.
; CHECK: hlslres.buffer.load %[[BUFFER]][%[[INDEX]]]
define i32 @one_form(i1 %which, i32 %i) {
  %a = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %b = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Words %a, i32 %i)
  %q = call ptr @llvm.dx.resource.getpointer(%Words %b, i32 7)
  %chosen = select i1 %which, ptr %p, ptr %q
  %v = load i32, ptr %chosen
  ret i32 %v
}

; CHECK-LABEL: @two_variables(
; CHECK: cf.cond_br
; CHECK-DAG: hlslres.store %c1_i32, %shared[%arg1]
; CHECK-DAG: hlslres.store %c1_i32, %other
define void @two_variables(i1 %which, i32 %i) {
  %p = getelementptr inbounds i32, ptr addrspace(3) @shared, i32 %i
  %chosen = select i1 %which, ptr addrspace(3) %p, ptr addrspace(3) @other
  store i32 1, ptr addrspace(3) %chosen
  ret void
}

; CHECK-LABEL: @stepping(
; CHECK: %[[ELEMENT:.*]] = arith.divui %{{.*}}, %c4_i32
; CHECK: hlslres.load %shared[%[[ELEMENT]]]
define void @stepping() {
entry:
  br label %loop
loop:
  %p = phi ptr addrspace(3) [ @shared, %entry ], [ %next, %loop ]
  %v = load i32, ptr addrspace(3) %p
  %next = getelementptr inbounds i8, ptr addrspace(3) %p, i32 4
  %done = icmp eq i32 %v, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; LLVM's verifier refuses this phi, but clang writes it.
; CHECK-LABEL: @handle_phi(
; CHECK: ^{{.*}}(%[[HANDLE:.*]]: !hlslres.structured_buffer<i32, writable|counter>):
; CHECK: hlslres.buffer.load %[[HANDLE]][
define i32 @handle_phi(i1 %which) {
entry:
  %a = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  br i1 %which, label %second, label %join
second:
  %b = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  br label %join
join:
  %h = phi %Words [ %a, %entry ], [ %b, %second ]
  %p = call ptr @llvm.dx.resource.getpointer(%Words %h, i32 0)
  %v = load i32, ptr %p
  ret i32 %v
}
