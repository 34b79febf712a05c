; Matches, prefixes over the matching lanes, and votes of a quad. The lanes form three sets by their
; index modulo 3, and each brings its index plus 2.
; RUN: hlslres-dxil-run %s %s

; JOB: RWByteAddressBuffer Out heap : 0*96
; JOB: expect Out :
; JOB:   # match      sum and        or xor product odd any all
; JOB:   0x49 0 0 0   0   0xFFFFFFFF 0  0   1       0   0   1
; JOB:   0x92 0 0 0   0   0xFFFFFFFF 0  0   1       0   0   1
; JOB:   0x24 0 0 0   0   0xFFFFFFFF 0  0   1       0   0   1
; JOB:   0x49 0 0 0   2   2          2  2   2       0   0   1
; JOB:   0x92 0 0 0   3   3          3  3   3       1   1   0
; JOB:   0x24 0 0 0   4   4          4  4   4       0   1   0
; JOB:   0x49 0 0 0   7   0          7  7   10      1   1   0
; JOB:   0x92 0 0 0   9   2          7  5   18      1   1   0

%Handle = type {ptr}
%Four = type {i32, i32, i32, i32}

define void @main() {
  %slot = call %Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  %out = call %Handle @dx.op.annotateHandle(i32 216, %Handle %slot, {i32, i32} {i32 4107, i32 0})
  %lane = call i32 @dx.op.waveGetLaneIndex(i32 111)
  %set = urem i32 %lane, 3
  %value = add i32 %lane, 2

  %m = call %Four @dx.op.waveMatch.i32(i32 165, i32 %set)
  %m0 = extractvalue %Four %m, 0
  %m1 = extractvalue %Four %m, 1
  %m2 = extractvalue %Four %m, 2
  %m3 = extractvalue %Four %m, 3
  %sum = call i32 @dx.op.waveMultiPrefixOp.i32(i32 166, i32 %value, i32 %m0, i32 %m1, i32 %m2, i32 %m3, i8 0, i8 1)
  %and = call i32 @dx.op.waveMultiPrefixOp.i32(i32 166, i32 %value, i32 %m0, i32 %m1, i32 %m2, i32 %m3, i8 1, i8 1)
  %or = call i32 @dx.op.waveMultiPrefixOp.i32(i32 166, i32 %value, i32 %m0, i32 %m1, i32 %m2, i32 %m3, i8 2, i8 1)
  %xor = call i32 @dx.op.waveMultiPrefixOp.i32(i32 166, i32 %value, i32 %m0, i32 %m1, i32 %m2, i32 %m3, i8 3, i8 1)
  %product = call i32 @dx.op.waveMultiPrefixOp.i32(i32 166, i32 %value, i32 %m0, i32 %m1, i32 %m2, i32 %m3, i8 4, i8 1)
  %isOdd = trunc i32 %value to i1
  %odd = call i32 @dx.op.waveMultiPrefixBitCount(i32 167, i1 %isOdd, i32 %m0, i32 %m1, i32 %m2, i32 %m3)

  %isSixth = icmp eq i32 %lane, 5
  %isOther = icmp ne i32 %lane, 5
  %anyBit = call i1 @dx.op.quadVote.i1(i32 222, i1 %isSixth, i8 0)
  %allBit = call i1 @dx.op.quadVote.i1(i32 222, i1 %isOther, i8 1)
  %any = zext i1 %anyBit to i32
  %all = zext i1 %allBit to i32

  %first = mul i32 %lane, 48
  %second = add i32 %first, 16
  %third = add i32 %first, 32
  call void @dx.op.bufferStore.i32(i32 69, %Handle %out, i32 %first, i32 undef, i32 %m0, i32 %m1, i32 %m2, i32 %m3, i8 15)
  call void @dx.op.bufferStore.i32(i32 69, %Handle %out, i32 %second, i32 undef, i32 %sum, i32 %and, i32 %or, i32 %xor, i8 15)
  call void @dx.op.bufferStore.i32(i32 69, %Handle %out, i32 %third, i32 undef, i32 %product, i32 %odd, i32 %any, i32 %all, i8 15)
  ret void
}

declare %Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare %Handle @dx.op.annotateHandle(i32, %Handle, {i32, i32})
declare void @dx.op.bufferStore.i32(i32, %Handle, i32, i32, i32, i32, i32, i32, i8)
declare i32 @dx.op.waveGetLaneIndex(i32)
declare %Four @dx.op.waveMatch.i32(i32, i32)
declare i32 @dx.op.waveMultiPrefixOp.i32(i32, i32, i32, i32, i32, i32, i8, i8)
declare i32 @dx.op.waveMultiPrefixBitCount(i32, i1, i32, i32, i32, i32)
declare i1 @dx.op.quadVote.i1(i32, i1, i8)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"cs", i32 6, i32 7}
!1 = !{ptr @main, !"main", null, null, !{i32 4, !{i32 8, i32 1, i32 1}}}
