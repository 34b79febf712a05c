; From shader model 6.6, DXC marks the lifetimes of variables, and annotates a handle with its counter
; only where that is updated. An annotation still cannot invent a counter.
; RUN: hlslres-dxil-run %s %s
; RUN: sed '/^!2/s/i1 true/i1 false/' %s > %t.ll
; RUN: not hlslres-dxil-run %s %t.ll 2>&1 | FileCheck %s
; CHECK: the annotation of range 0 contradicts the metadata

; JOB: RWStructuredBuffer Out u0 counter=5 : 0
; JOB: expect Out : 5
; JOB: expect Out.counter : 6

%Handle = type {ptr}
%Binding = type {i32, i32, i32, i8}

define void @main() {
  %local = alloca i32
  %bound = call %Handle @dx.op.createHandleFromBinding(i32 217, %Binding {i32 0, i32 0, i32 0, i8 1}, i32 0, i1 false)
  %counted = call %Handle @dx.op.annotateHandle(i32 216, %Handle %bound, {i32, i32} {i32 u0x900C, i32 4})
  %count = call i32 @dx.op.bufferUpdateCounter(i32 70, %Handle %counted, i8 1)

  call void @llvm.lifetime.start.p0(ptr %local)
  store i32 %count, ptr %local
  %value = load i32, ptr %local
  call void @llvm.lifetime.end.p0(ptr %local)

  %plain = call %Handle @dx.op.annotateHandle(i32 216, %Handle %bound, {i32, i32} {i32 u0x100C, i32 4})
  call void @dx.op.bufferStore.i32(i32 69, %Handle %plain, i32 0, i32 0, i32 %value, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

declare %Handle @dx.op.createHandleFromBinding(i32, %Binding, i32, i1)
declare %Handle @dx.op.annotateHandle(i32, %Handle, {i32, i32})
declare i32 @dx.op.bufferUpdateCounter(i32, %Handle, i8)
declare void @dx.op.bufferStore.i32(i32, %Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"cs", i32 6, i32 6}
!1 = !{ptr @main, !"main", null, !{null, !{!2}, null, null}, !{i32 4, !{i32 1, i32 1, i32 1}}}
!2 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 12, i1 false, i1 true, i1 false, !{i32 1, i32 4}}
