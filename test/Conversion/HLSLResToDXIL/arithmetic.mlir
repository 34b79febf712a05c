// RUN: hlslres-opt --hlslres-to-dxil-pipeline %s | hlslres-translate --dxil-to-assembly | FileCheck %s

!Out = !hlslres.raw_buffer<writable>
hlslres.resource @Out : !Out register <0> d3d12 <0, space 0>
hlslres.entry_point compute @main threads [8, 1, 1]

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  // CHECK: [[I:%[0-9]+]] = call i32 @dx.op.flattenedThreadIdInGroup
  // CHECK: [[F:%[0-9]+]] = uitofp i32 [[I]] to float
  // CHECK: [[L:%[0-9]+]] = zext i32 [[I]] to i64
  // CHECK: [[D:%[0-9]+]] = fpext float [[F]] to double
  %i = hlslres.system_value group_index : i32
  %f = arith.uitofp %i : i32 to f32
  %l = arith.extui %i : i32 to i64
  %d = arith.extf %f : f32 to f64
  %v = vector.broadcast %f : f32 to vector<3xf32>
  %zero = arith.constant 0 : i32

  // CHECK: fmul fast float [[F]], [[F]]
  %0 = arith.mulf %f, %f fastmath<fast> : f32
  hlslres.buffer.store %0, %out[0] : f32, !Out

  // CHECK: fadd float [[F]], [[F]]
  %1 = arith.addf %f, %f : f32
  hlslres.buffer.store %1, %out[32] : f32, !Out

  // CHECK: fcmp uno float [[F]], [[F]]
  %2 = arith.cmpf uno, %f, %f fastmath<reassoc> : f32
  %word2 = arith.extui %2 : i1 to i32
  hlslres.buffer.store %word2, %out[64] : i32, !Out

  // CHECK: icmp sge i32 [[I]], 0
  %3 = arith.cmpi sge, %i, %zero : i32
  %word3 = arith.extui %3 : i1 to i32
  hlslres.buffer.store %word3, %out[96] : i32, !Out

  // CHECK: i32 128, i32 undef, i32 -1,
  %4 = arith.remui %i, %zero : i32
  hlslres.buffer.store %4, %out[128] : i32, !Out

  // CHECK: @dx.op.tertiary.f32(i32 46, float [[F]], float [[F]], float [[F]]), !dx.precise
  %5 = math.fma %f, %f, %f : f32
  hlslres.buffer.store %5, %out[160] : f32, !Out

  // CHECK: @dx.op.tertiary.f64(i32 47, double [[D]], double [[D]], double [[D]]){{$}}
  %6 = math.fma %d, %d, %d fastmath<fast> : f64
  hlslres.buffer.store %6, %out[192] : f64, !Out

  // CHECK: @dx.op.dot3.f32(i32 55,
  %7 = hlslres.dot %v, %v : vector<3xf32>
  hlslres.buffer.store %7, %out[224] : f32, !Out

  // CHECK: @dx.op.unaryBits.i64(i32 31, i64 [[L]])
  // CHECK: zext
  %8 = math.ctpop %l : i64
  hlslres.buffer.store %8, %out[256] : i64, !Out

  // CHECK: [[ABOVE:%[0-9]+]] = call i32 @dx.op.unaryBits.i32(i32 33, i32 [[I]])
  // CHECK: @dx.op.binary.i32(i32 40, i32 [[ABOVE]], i32 32)
  %9 = math.ctlz %i : i32
  hlslres.buffer.store %9, %out[288] : i32, !Out

  // CHECK: [[ABOVE:%[0-9]+]] = call i32 @dx.op.unaryBits.i64(i32 34, i64 [[L]])
  // CHECK: [[BIT:%[0-9]+]] = sub i32 63, [[ABOVE]]
  // CHECK: [[NONE:%[0-9]+]] = icmp eq i32 [[ABOVE]], -1
  // CHECK: select i1 [[NONE]], i32 -1, i32 [[BIT]]
  %10 = hlslres.first_bit_high signed %l : i64
  hlslres.buffer.store %10, %out[320] : i32, !Out

  // CHECK: @dx.op.unaryBits.i32(i32 32, i32 [[I]])
  %11 = hlslres.first_bit_low %i : i32
  hlslres.buffer.store %11, %out[352] : i32, !Out

  // CHECK: @dx.op.unary.i32(i32 30, i32 [[I]])
  %12 = hlslres.reverse_bits %i : i32
  hlslres.buffer.store %12, %out[384] : i32, !Out

  // CHECK: @dx.op.legacyF32ToF16(i32 130, float [[F]])
  %13 = hlslres.f32_to_f16 %f : f32
  hlslres.buffer.store %13, %out[416] : i32, !Out

  // CHECK: @dx.op.legacyF16ToF32(i32 131, i32 [[I]])
  %14 = hlslres.f16_to_f32 %i : i32
  hlslres.buffer.store %14, %out[448] : f32, !Out

  // CHECK: @dx.op.isSpecialFloat.f32(i32 9, float [[F]])
  %15 = math.isinf %f : f32
  %word15 = arith.extui %15 : i1 to i32
  hlslres.buffer.store %word15, %out[480] : i32, !Out

  // CHECK: @dx.op.unary.f64(i32 7, double [[D]])
  %16 = hlslres.saturate %d : f64
  hlslres.buffer.store %16, %out[512] : f64, !Out

  // CHECK: @dx.op.unary.f32(i32 26, float [[F]])
  %17 = math.roundeven %f : f32
  hlslres.buffer.store %17, %out[544] : f32, !Out

  // CHECK: i32 576, i32 undef, i32 9,
  %18 = hlslres.spec_constant id 3 default 9 : i32
  hlslres.buffer.store %18, %out[576] : i32, !Out
  return
}
