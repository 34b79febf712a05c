; RUN: hlslres-translate --import-hlsl-llvm %s | FileCheck %s

; Each construct of clang 23's text that LLVM 22 rejects.

target datalayout = "e-ve-i64:64-n8:16:32:64-G10"
target triple = "spirv1.6-unknown-vulkan1.3-library"

%struct.Ray = type { <3 x float>, float }
@ray = internal addrspace(10) global %struct.Ray zeroinitializer
@floats = internal addrspace(10) global [5 x float] [float 4.300000e+00, float f0x3F800001, float -inf, float +qnan, float +snan(0x1)]
@halves = internal addrspace(10) global [2 x half] [half 1.000000e-01, half f0x7BFF]

; CHECK-DAG: = [4.300000e+00 : f32, 1.00000012 : f32, 0xFF800000 : f32, 0x7FC00000 : f32, 0x7F800001 : f32]
; CHECK-DAG: = [9.997550e-02 : f16, 6.550400e+04 : f16]
define void @constants() {
  load volatile float, ptr addrspace(10) @floats
  load volatile half, ptr addrspace(10) @halves
  ret void
}

; CHECK-LABEL: @after_three_lanes(
; CHECK: hlslres.load %ray[1]
; CHECK: arith.uitofp
; CHECK: arith.addf {{.*}} fastmath<reassoc,nsz,arcp,contract,afn>
define float @after_three_lanes(i32 %i) memory(read, target_mem: none) {
  %v = load float, ptr addrspace(10) getelementptr inbounds (i8, ptr addrspace(10) @ray, i64 12)
  %w = uitofp reassoc nnan ninf nsz arcp afn nneg i32 %i to float
  %sum = fadd reassoc nnan ninf nsz arcp afn float %v, %w
  ret float %sum
}
