; RUN: hlslres-translate --import-hlsl-llvm %s | FileCheck %s

target triple = "spirv1.5-unknown-vulkan1.2-compute"

%Pairs = type target("spirv.SignedImage", i32, 5, 2, 0, 0, 2, 25)
%Depth = type target("spirv.Image", float, 1, 2, 0, 0, 1, 0)
%Sampler = type target("spirv.Sampler")
%__cblayout_Usual = type <{ float, target("spirv.Padding", 12), <4 x float> }>
%__cblayout_Placed = type <{ float, target("spirv.Padding", 16), float }>
%Usual = type target("spirv.VulkanBuffer", %__cblayout_Usual, 2, 0)
%Placed = type target("spirv.VulkanBuffer", %__cblayout_Placed, 2, 0)

@Usual.cb = global %Usual poison
@Placed.cb = global %Placed poison
@scale = external addrspace(12) global float
@bias = external addrspace(12) global float
@.pairs = private constant [6 x i8] c"Pairs\00"
@.depth = private constant [6 x i8] c"Depth\00"
@.shadow = private constant [7 x i8] c"Shadow\00"
@.usual = private constant [6 x i8] c"Usual\00"
@.placed = private constant [7 x i8] c"Placed\00"

; CHECK-DAG: !hlslres.struct<"Usual" {scale: f32, m1: vector<4xf32>}>
; CHECK-DAG: !hlslres.struct<"Placed" {m0: f32 at 0, bias: f32 at 20}>
; CHECK: #hlslres.profile<vulkan = "1.2", flags = vulkan_bindings_only>
; CHECK-NEXT: @Pairs : !hlslres.typed_buffer<vector<2xi32>, writable|signed> range unbounded register <3, space 1>
; CHECK-NEXT: @Shadow : !hlslres.sampler<comparison> order 0
; CHECK-NEXT: @Depth : !hlslres.texture<Texture2D, {{.*}}> order 1 register <space 2>
; CHECK-NEXT: @Usual
; CHECK-NEXT: @Placed
; CHECK-NEXT: hlslres.entry_point compute @main threads [8, 4, 1] wave_size [32]
; CHECK-NEXT: hlslres.global "private" static @Usual.cb
; CHECK: hlslres.handle_from_binding @Pairs[%c5_i32] range unbounded
; CHECK: hlslres.handle_from_implicit_binding @Depth
; CHECK: hlslres.texture.sample {{.*}} compare
; CHECK: hlslres.buffer.load %Placed{{.*}}[1]
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,4,1" "hlsl.wavesize"="32,0,0" {
  %pairs = call %Pairs @llvm.spv.resource.handlefrombinding(i32 1, i32 3, i32 -1, i32 5, ptr @.pairs)
  %depth = call %Depth @llvm.spv.resource.handlefromimplicitbinding(i32 1, i32 2, i32 1, i32 0, ptr @.depth)
  %shadow = call %Sampler @llvm.spv.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr @.shadow)
  %usual = call %Usual @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @.usual)
  store %Usual %usual, ptr @Usual.cb
  %placed = call %Placed @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @.placed)
  store %Placed %placed, ptr @Placed.cb
  call float @llvm.spv.resource.samplecmplevelzero.f32(%Depth %depth, %Sampler %shadow, <2 x float> zeroinitializer, float 0.5, <2 x i32> zeroinitializer)
  load float, ptr addrspace(12) @bias
  ret void
}

declare float @llvm.spv.resource.samplecmplevelzero.f32(%Depth, %Sampler, <2 x float>, float, <2 x i32>)

!hlsl.cbs = !{!0, !1}
!0 = !{ptr @Usual.cb, ptr addrspace(12) @scale, null}
!1 = !{ptr @Placed.cb, null, ptr addrspace(12) @bias}
