; A signed format makes the element signed, and a writable image stays without
; a format unless an atomic operation needs one.
; RUN: hlslres-translate --import-hlsl-llvm %s | FileCheck %s
; RUN: hlslres-compile %s -spirv -fspv-target-env=vulkan1.2 -Fo %t.spv && %{spirv-val} %t.spv && spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
; CHECK: @Signed : !hlslres.typed_buffer<i32, writable{{.*}}signed>
; CHECK: @Open : !hlslres.typed_buffer<vector<4xf32>, writable format unknown>
; CHECK: @Tally : !hlslres.typed_buffer<i32, writable>
; SPIRV:     OpCapability StorageImageWriteWithoutFormat
; SPIRV-DAG: OpTypeImage %int {{.*}} R32i
; SPIRV-DAG: OpTypeImage %float {{.*}} Unknown
; SPIRV-DAG: OpTypeImage %uint {{.*}} R32ui

target triple = "spirv1.5-unknown-vulkan1.2-compute"

@.signed = private constant [7 x i8] c"Signed\00"
@.open = private constant [5 x i8] c"Open\00"
@.tally = private constant [6 x i8] c"Tally\00"

define void @main() {
  %signed = call target("spirv.Image", i32, 5, 2, 0, 0, 2, 24) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @.signed)
  %open = call target("spirv.Image", float, 5, 2, 0, 0, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @.open)
  %tally = call target("spirv.Image", i32, 5, 2, 0, 0, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @.tally)
  call void @llvm.spv.resource.store.typedbuffer(target("spirv.Image", i32, 5, 2, 0, 0, 2, 24) %signed, i32 0, i32 -1)
  call void @llvm.spv.resource.store.typedbuffer(target("spirv.Image", float, 5, 2, 0, 0, 2, 0) %open, i32 0, <4 x float> zeroinitializer)
  %cell = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.Image", i32, 5, 2, 0, 0, 2, 0) %tally, i32 0)
  atomicrmw add ptr addrspace(11) %cell, i32 1 monotonic
  ret void
}
