; Clang's optimiser merges the updates of two counters, though their buffers differ.
; RUN: %{run-both}

target triple = "spirv1.6-unknown-vulkan1.3-compute"

%Words = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
%Pairs = type target("spirv.VulkanBuffer", [0 x <2 x i32>], 12, 1)
%Counter = type target("spirv.VulkanBuffer", i32, 12, 1)

@words.name = private constant [6 x i8] c"Words\00"
@pairs.name = private constant [6 x i8] c"Pairs\00"

define void @main() "hlsl.numthreads"="3,1,1" "hlsl.shader"="compute" {
entry:
  %index = call i32 @llvm.spv.flattened.thread.id.in.group()
  %words = call %Words @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @words.name)
  %pairs = call %Pairs @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @pairs.name)
  %ofWords = call %Counter @llvm.spv.resource.counterhandlefromimplicitbinding(%Words %words, i32 0, i32 0)
  %ofPairs = call %Counter @llvm.spv.resource.counterhandlefromimplicitbinding(%Pairs %pairs, i32 1, i32 0)
  %isFirst = icmp eq i32 %index, 0
  br i1 %isFirst, label %first, label %join
first:
  br label %join
join:
  %counter = phi %Counter [ %ofPairs, %entry ], [ %ofWords, %first ]
  %old = call i32 @llvm.spv.resource.updatecounter(%Counter %counter, i8 1)
  %from = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Pairs %pairs, i32 %index)
  %pair = load <2 x i32>, ptr addrspace(11) %from
  %second = extractelement <2 x i32> %pair, i64 1
  %to = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %words, i32 %index)
  store i32 %second, ptr addrspace(11) %to
  ret void
}

; JOB: RWStructuredBuffer Words u0 counter-binding=2 : 0 0 0
; JOB: RWStructuredBuffer Pairs u1 counter-binding=3 : 1 2 3 4 5 6
; JOB: expect Words : 2 4 6
; JOB: expect Words.counter : 1
; JOB: expect Pairs.counter : 2
