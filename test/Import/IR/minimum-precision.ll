; A shader without dx.nativelowprec may compute in half, as minimum precision.
; RUN: hlslres-compile %s -Fo %t.dxil -Fc - | FileCheck %s
; RUN: %if dxv %{ %{dxv} %t.dxil %}
; CHECK: ; Flags: LowPrecisionPresent{{$}}
; CHECK: fmul half

target triple = "dxil-unknown-shadermodel6.0-compute"

define void @main() {
  %h = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", float, 1, 0, 0) %h, i32 0)
  %wide = load float, ptr %p
  %x = fptrunc float %wide to half
  %square = fmul half %x, %x
  %result = fpext half %square to float
  store float %result, ptr %p
  ret void
}
