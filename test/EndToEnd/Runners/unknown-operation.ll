; RUN: not hlslres-dxil-run %s 2>&1 | FileCheck %s

; CHECK: unknown operation 109 (dx.op.cycleCounterLegacy)
declare { i32, i32 } @dx.op.cycleCounterLegacy(i32)

define void @main() {
  %time = call { i32, i32 } @dx.op.cycleCounterLegacy(i32 109)
  ret void
}

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"cs", i32 6, i32 0}
!1 = !{ptr @main, !"main", null, null, null}

; JOB: RWStructuredBuffer Out u0 : 0
; JOB: print Out u32
