; An image keeps a format that is not its element's own.
; RUN: hlslres-translate --import-hlsl-llvm %s | FileCheck %s
; RUN: hlslres-compile %s -spirv -Fo %t.spv && %{spirv-val} %t.spv && spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
; CHECK: @Narrow : !hlslres.typed_buffer<vector<4xf32>, writable format rgba8snorm>
; CHECK: @Plain : !hlslres.typed_buffer<vector<4xf32>, writable>
; SPIRV: OpTypeImage {{.*}} Rgba8Snorm

target triple = "spirv1.6-unknown-vulkan1.3-compute"

@.narrow = private constant [7 x i8] c"Narrow\00"
@.plain = private constant [6 x i8] c"Plain\00"

define void @main() "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" {
  %narrow = call target("spirv.Image", float, 5, 2, 0, 0, 2, 5) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @.narrow)
  %plain = call target("spirv.Image", float, 5, 2, 0, 0, 2, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @.plain)
  call void @llvm.spv.resource.store.typedbuffer(target("spirv.Image", float, 5, 2, 0, 0, 2, 5) %narrow, i32 0, <4 x float> zeroinitializer)
  call void @llvm.spv.resource.store.typedbuffer(target("spirv.Image", float, 5, 2, 0, 0, 2, 1) %plain, i32 0, <4 x float> zeroinitializer)
  ret void
}
