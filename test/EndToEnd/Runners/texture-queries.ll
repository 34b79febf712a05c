; A raw gather gives whole texels, unconverted. A sample that does not exist lies at the center.
; RUN: hlslres-dxil-run %s %s

; JOB: RWByteAddressBuffer Out heap : 0*8
; JOB: Texture2D Image[1] heap format=unorm8x4 size=2x2 : u32 0x11223344 2 3 0xFFEEDDCC
; JOB: Texture2DMS Samples[2] heap
; JOB: Sampler Point heap
; JOB: expect Out : 3 0xFFEEDDCC 2 0x11223344 f32 0.375 -0.125 0 0

%Handle = type {ptr}
%Texels = type {i32, i32, i32, i32, i32}
%Position = type {float, float}

define void @main() {
  %slot = call %Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  %out = call %Handle @dx.op.annotateHandle(i32 216, %Handle %slot, {i32, i32} {i32 4107, i32 0})
  %imageSlot = call %Handle @dx.op.createHandleFromHeap(i32 218, i32 1, i1 false, i1 false)
  %image = call %Handle @dx.op.annotateHandle(i32 216, %Handle %imageSlot, {i32, i32} {i32 2, i32 0})
  %samplesSlot = call %Handle @dx.op.createHandleFromHeap(i32 218, i32 2, i1 false, i1 false)
  %samples = call %Handle @dx.op.annotateHandle(i32 216, %Handle %samplesSlot, {i32, i32} {i32 3, i32 0})
  %pointSlot = call %Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 true, i1 false)
  %point = call %Handle @dx.op.annotateHandle(i32 216, %Handle %pointSlot, {i32, i32} {i32 14, i32 0})

  %t = call %Texels @dx.op.textureGatherRaw.i32(i32 223, %Handle %image, %Handle %point,
                                                float 0.5, float 0.5, float undef, float undef, i32 0, i32 0)
  %t0 = extractvalue %Texels %t, 0
  %t1 = extractvalue %Texels %t, 1
  %t2 = extractvalue %Texels %t, 2
  %t3 = extractvalue %Texels %t, 3
  call void @dx.op.bufferStore.i32(i32 69, %Handle %out, i32 0, i32 undef, i32 %t0, i32 %t1, i32 %t2, i32 %t3, i8 15)

  %second = call %Position @dx.op.texture2DMSGetSamplePosition(i32 75, %Handle %samples, i32 1)
  %fifth = call %Position @dx.op.texture2DMSGetSamplePosition(i32 75, %Handle %samples, i32 4)
  %x2 = extractvalue %Position %second, 0
  %y2 = extractvalue %Position %second, 1
  %x5 = extractvalue %Position %fifth, 0
  %y5 = extractvalue %Position %fifth, 1
  call void @dx.op.bufferStore.f32(i32 69, %Handle %out, i32 16, i32 undef, float %x2, float %y2, float %x5, float %y5, i8 15)
  ret void
}

declare %Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare %Handle @dx.op.annotateHandle(i32, %Handle, {i32, i32})
declare void @dx.op.bufferStore.i32(i32, %Handle, i32, i32, i32, i32, i32, i32, i8)
declare void @dx.op.bufferStore.f32(i32, %Handle, i32, i32, float, float, float, float, i8)
declare %Texels @dx.op.textureGatherRaw.i32(i32, %Handle, %Handle, float, float, float, float, i32, i32)
declare %Position @dx.op.texture2DMSGetSamplePosition(i32, %Handle, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"cs", i32 6, i32 7}
!1 = !{ptr @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}
