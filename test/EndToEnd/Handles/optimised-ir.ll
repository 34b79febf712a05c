; What clang's optimiser makes of a choice between handles and of a short search.
; RUN: %{run-both}

target triple = "dxilv1.5-unknown-shadermodel6.5-compute"

%Buffer = type target("dx.RawBuffer", i32, 1, 0)

@low.name = private constant [4 x i8] c"Low\00"
@high.name = private constant [5 x i8] c"High\00"

define void @main() "hlsl.numthreads"="5,1,1" "hlsl.shader"="compute" {
entry:
  %index = call i32 @llvm.dx.flattened.thread.id.in.group()
  %low = call %Buffer @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @low.name)
  %isHigh = icmp ugt i32 %index, 1
  br i1 %isHigh, label %other, label %join
other:
  %high = call %Buffer @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @high.name)
  br label %join
join:
  %buffer = phi %Buffer [ %low, %entry ], [ %high, %other ]
  %lane = insertelement <4 x i32> poison, i32 %index, i64 0
  %lanes = shufflevector <4 x i32> %lane, <4 x i32> poison, <4 x i32> zeroinitializer
  %found = icmp eq <4 x i32> %lanes, <i32 3, i32 0, i32 1, i32 0>
  %first = call i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1> %found, i1 false)
  %slot = call ptr @llvm.dx.resource.getpointer(%Buffer %buffer, i32 %index)
  store i32 %first, ptr %slot
  ret void
}

; JOB: RWStructuredBuffer Low u0 : 9*5
; JOB: RWStructuredBuffer High u1 : 9*5
; JOB: expect Low : 1 2 9 9 9
; JOB: expect High : 9 9 4 0 4
