; Without native 16-bit types, DXC's 16-bit buffer accesses move 32 bits.
; RUN: hlslres-dxil-run %s %s
; RUN: sed '/^  .* = add /s/, 7/, 1/' %s > %t.ll
; RUN: not hlslres-dxil-run %s %t.ll 2>&1 | FileCheck %s
; CHECK: does not say whether its minimum-precision integer has a sign

; JOB: RWStructuredBuffer Data u0 : i32 9 -3 9
; JOB: ConstantBuffer Constants b0 : f32 4 2.5 0 0
; JOB: expect Data : f32 2.5 i32 -3 4

%Handle = type {ptr}

define void @main() {
  %data = call %Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %constants = call %Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %row = call {half, half, half, half} @dx.op.cbufferLoadLegacy.f16(i32 59, %Handle %constants, i32 0)
  %real = extractvalue {half, half, half, half} %row, 1
  %words = call {i16, i16, i16, i16, i32} @dx.op.bufferLoad.i16(i32 68, %Handle %data, i32 0, i32 0)
  %second = extractvalue {i16, i16, i16, i16, i32} %words, 1
  %sum = add i16 %second, 7
  call void @dx.op.bufferStore.f16(i32 69, %Handle %data, i32 0, i32 0, half %real, half undef, half undef, half undef, i8 1)
  call void @dx.op.bufferStore.i16(i32 69, %Handle %data, i32 0, i32 8, i16 %sum, i16 undef, i16 undef, i16 undef, i8 1)
  ret void
}

declare %Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare {half, half, half, half} @dx.op.cbufferLoadLegacy.f16(i32, %Handle, i32)
declare {i16, i16, i16, i16, i32} @dx.op.bufferLoad.i16(i32, %Handle, i32, i32)
declare void @dx.op.bufferStore.f16(i32, %Handle, i32, i32, half, half, half, half, i8)
declare void @dx.op.bufferStore.i16(i32, %Handle, i32, i32, i16, i16, i16, i16, i8)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"cs", i32 6, i32 0}
!1 = !{ptr @main, !"main", null, !{null, !{!2}, !{!3}, null}, !{i32 0, i64 48, i32 4, !{i32 1, i32 1, i32 1}}}
!2 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !{i32 1, i32 12}}
!3 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 16, null}
