; Bit fields and packed bytes, which DXC writes for msad4 and the pack and unpack functions.
; RUN: hlslres-dxil-run %s %s

; JOB: RWByteAddressBuffer Out heap : 0*24
; JOB: expect Out :
; JOB:   0x12345AB8 0xFF000000 7 0xF0          # inserted: inside, past the top, no width, wrapped operands
; JOB:   0xA i32 -6 -8 0                       # extracted: unsigned, signed, past the top, no width
; JOB:   u32 358 100 0xFFFFFFFF 0x807F80FF     # differences: plain, masked, saturated; 16 bits packed
; JOB:   0x05382CFF 0x0500FF00 0x05807FFF 0    # packed: cut off, clamped unsigned and signed
; JOB:   255 128 127 1 i32 -1 -128 127 1       # unpacked: unsigned, signed

%Handle = type {ptr}
%Four = type {i32, i32, i32, i32}

define void @main() {
  %slot = call %Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  %out = call %Handle @dx.op.annotateHandle(i32 216, %Handle %slot, {i32, i32} {i32 4107, i32 0})

  %inside = call i32 @dx.op.quaternary.i32(i32 53, i32 8, i32 4, i32 u0xFAB, i32 u0x12345678)
  %top = call i32 @dx.op.quaternary.i32(i32 53, i32 16, i32 24, i32 -1, i32 0)
  %empty = call i32 @dx.op.quaternary.i32(i32 53, i32 32, i32 0, i32 -1, i32 7)
  %wrapped = call i32 @dx.op.quaternary.i32(i32 53, i32 36, i32 36, i32 -1, i32 0)
  call void @dx.op.bufferStore.i32(i32 69, %Handle %out, i32 0, i32 undef, i32 %inside, i32 %top, i32 %empty, i32 %wrapped, i8 15)

  %unsigned = call i32 @dx.op.tertiary.i32(i32 52, i32 4, i32 8, i32 u0x1A23)
  %signed = call i32 @dx.op.tertiary.i32(i32 51, i32 4, i32 8, i32 u0x1A23)
  %high = call i32 @dx.op.tertiary.i32(i32 51, i32 8, i32 28, i32 u0x80000000)
  %none = call i32 @dx.op.tertiary.i32(i32 51, i32 0, i32 4, i32 -1)
  call void @dx.op.bufferStore.i32(i32 69, %Handle %out, i32 16, i32 undef, i32 %unsigned, i32 %signed, i32 %high, i32 %none, i8 15)

  %plain = call i32 @dx.op.tertiary.i32(i32 50, i32 u0xFF010502, i32 u0x00020304, i32 98)
  %masked = call i32 @dx.op.tertiary.i32(i32 50, i32 u0x00000900, i32 u0x11220933, i32 100)
  %saturated = call i32 @dx.op.tertiary.i32(i32 50, i32 9, i32 0, i32 -2)
  %short = call i32 @dx.op.pack4x8.i16(i32 220, i8 2, i16 -1, i16 -129, i16 128, i16 -32768)
  call void @dx.op.bufferStore.i32(i32 69, %Handle %out, i32 32, i32 undef, i32 %plain, i32 %masked, i32 %saturated, i32 %short, i8 15)

  %cut = call i32 @dx.op.pack4x8.i32(i32 220, i8 0, i32 -1, i32 300, i32 -200, i32 5)
  %u8 = call i32 @dx.op.pack4x8.i32(i32 220, i8 1, i32 -1, i32 300, i32 -200, i32 5)
  %s8 = call i32 @dx.op.pack4x8.i32(i32 220, i8 2, i32 -1, i32 300, i32 -200, i32 5)
  call void @dx.op.bufferStore.i32(i32 69, %Handle %out, i32 48, i32 undef, i32 %cut, i32 %u8, i32 %s8, i32 0, i8 15)

  %u = call %Four @dx.op.unpack4x8.i32(i32 219, i8 0, i32 u0x017F80FF)
  %u0 = extractvalue %Four %u, 0
  %u1 = extractvalue %Four %u, 1
  %u2 = extractvalue %Four %u, 2
  %u3 = extractvalue %Four %u, 3
  call void @dx.op.bufferStore.i32(i32 69, %Handle %out, i32 64, i32 undef, i32 %u0, i32 %u1, i32 %u2, i32 %u3, i8 15)

  %s = call %Four @dx.op.unpack4x8.i32(i32 219, i8 1, i32 u0x017F80FF)
  %s0 = extractvalue %Four %s, 0
  %s1 = extractvalue %Four %s, 1
  %s2 = extractvalue %Four %s, 2
  %s3 = extractvalue %Four %s, 3
  call void @dx.op.bufferStore.i32(i32 69, %Handle %out, i32 80, i32 undef, i32 %s0, i32 %s1, i32 %s2, i32 %s3, i8 15)
  ret void
}

declare %Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare %Handle @dx.op.annotateHandle(i32, %Handle, {i32, i32})
declare void @dx.op.bufferStore.i32(i32, %Handle, i32, i32, i32, i32, i32, i32, i8)
declare i32 @dx.op.tertiary.i32(i32, i32, i32, i32)
declare i32 @dx.op.quaternary.i32(i32, i32, i32, i32, i32)
declare i32 @dx.op.pack4x8.i16(i32, i8, i16, i16, i16, i16)
declare i32 @dx.op.pack4x8.i32(i32, i8, i32, i32, i32, i32)
declare %Four @dx.op.unpack4x8.i32(i32, i8, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"cs", i32 6, i32 7}
!1 = !{ptr @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}
