// RUN: hlslres-opt --hlslres-to-dxil-pipeline %s | hlslres-translate --dxil-to-assembly | FileCheck %s

!Out = !hlslres.raw_buffer<writable>
hlslres.resource @Out : !Out register <0> d3d12 <0, space 0>
hlslres.entry_point compute @main threads [8, 1, 1]

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  // CHECK: [[I:%[0-9]+]] = call i32 @dx.op.waveGetLaneIndex(i32 111)
  // CHECK: [[N:%[0-9]+]] = call i32 @dx.op.waveGetLaneCount(i32 112)
  // CHECK: [[C:%[0-9]+]] = call i1 @dx.op.waveIsFirstLane(i32 110)
  %i = hlslres.system_value lane_index : i32
  %n = hlslres.system_value lane_count : i32
  %c = hlslres.wave.is_first_lane
  %f = arith.uitofp %i : i32 to f32

  // CHECK: @dx.op.waveAnyTrue(i32 113, i1 [[C]])
  %0 = hlslres.wave.vote any %c
  %word0 = arith.extui %0 : i1 to i32
  hlslres.buffer.store %word0, %out[0] : i32, !Out

  // CHECK: @dx.op.waveAllTrue(i32 114, i1 [[C]])
  %1 = hlslres.wave.vote all %c
  %word1 = arith.extui %1 : i1 to i32
  hlslres.buffer.store %word1, %out[32] : i32, !Out

  // CHECK: @dx.op.waveActiveAllEqual.f32(i32 115,
  %2 = hlslres.wave.all_equal %f : f32
  %word2 = arith.extui %2 : i1 to i32
  hlslres.buffer.store %word2, %out[64] : i32, !Out

  // CHECK: %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116, i1 [[C]])
  %3 = hlslres.wave.ballot %c : vector<4xi32>
  hlslres.buffer.store %3, %out[96] : vector<4xi32>, !Out

  // CHECK: @dx.op.waveAllOp(i32 135, i1 [[C]])
  %4 = hlslres.wave.count_bits %c
  hlslres.buffer.store %4, %out[128] : i32, !Out

  // CHECK: @dx.op.wavePrefixOp(i32 136, i1 [[C]])
  %5 = hlslres.wave.count_bits prefix %c
  hlslres.buffer.store %5, %out[160] : i32, !Out

  // CHECK: @dx.op.waveActiveOp.i32(i32 119, i32 [[I]], i8 0, i8 0)
  %6 = hlslres.wave.reduce sum %i : i32
  hlslres.buffer.store %6, %out[192] : i32, !Out

  // CHECK: @dx.op.waveActiveOp.i32(i32 119, i32 [[I]], i8 2, i8 0)
  %7 = hlslres.wave.reduce smin %i : i32
  hlslres.buffer.store %7, %out[224] : i32, !Out

  // CHECK: @dx.op.waveActiveOp.i32(i32 119, i32 [[I]], i8 3, i8 1)
  %8 = hlslres.wave.reduce umax %i : i32
  hlslres.buffer.store %8, %out[256] : i32, !Out

  // CHECK: @dx.op.waveActiveOp.f32(i32 119, {{.*}}, i8 3, i8 0)
  %9 = hlslres.wave.reduce fmax %f : f32
  hlslres.buffer.store %9, %out[288] : f32, !Out

  // CHECK: @dx.op.waveActiveBit.i32(i32 120, i32 [[I]], i8 2)
  %10 = hlslres.wave.reduce xor %i : i32
  hlslres.buffer.store %10, %out[320] : i32, !Out

  // CHECK: @dx.op.wavePrefixOp.f32(i32 121, {{.*}}, i8 1, i8 0)
  %11 = hlslres.wave.reduce prefix product %f : f32
  hlslres.buffer.store %11, %out[352] : f32, !Out

  // CHECK: @dx.op.waveReadLaneAt.i1(i32 117, i1 [[C]], i32 [[N]])
  %12 = hlslres.wave.read_lane %c, %n : i1
  %word12 = arith.extui %12 : i1 to i32
  hlslres.buffer.store %word12, %out[384] : i32, !Out

  // CHECK: @dx.op.waveReadLaneFirst.f32(i32 118,
  %13 = hlslres.wave.read_first_lane %f : f32
  hlslres.buffer.store %13, %out[416] : f32, !Out

  // CHECK: @dx.op.quadReadLaneAt.i32(i32 122, i32 [[N]], i32 [[I]])
  %14 = hlslres.quad.read_lane %n, %i : i32
  hlslres.buffer.store %14, %out[448] : i32, !Out

  // CHECK: @dx.op.quadOp.i32(i32 123, {{.*}}, i8 2)
  %15 = hlslres.quad.read_across diagonal %c : i1
  %word15 = arith.extui %15 : i1 to i32
  hlslres.buffer.store %word15, %out[480] : i32, !Out
  return
}
