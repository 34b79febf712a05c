; RUN: hlslres-translate --import-hlsl-llvm %s | FileCheck %s

; Clang 22 aligns an array of wide vectors to 32 bytes, which is no packoffset.
; CHECK: {first: vector<4xf32>, wide: !hlslres.array<1 x vector<4xi64>>}
target triple = "dxilv1.5-unknown-shadermodel6.5-library"
%__cblayout_C = type <{ <4 x float>, target("dx.Padding", 16), [1 x <4 x i64>] }>
@C.cb = global target("dx.CBuffer", %__cblayout_C) poison
@first = external addrspace(2) global <4 x float>
@wide = external addrspace(2) global [1 x <4 x i64>]

define void @bind() {
  %handle = call target("dx.CBuffer", %__cblayout_C) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %__cblayout_C) %handle, ptr @C.cb
  ret void
}

!hlsl.cbs = !{!0}
!llvm.ident = !{!1}
!0 = !{ptr @C.cb, ptr addrspace(2) @first, ptr addrspace(2) @wide}
!1 = !{!"clang version 22.1.0"}
