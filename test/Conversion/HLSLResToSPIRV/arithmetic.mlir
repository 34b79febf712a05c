// The operations that take more than one instruction. Inputs come from a buffer,
// so nothing folds.
// RUN: hlslres-opt %s --convert-hlslres-to-spirv --hlslres-spirv-simplify --hlslres-spirv-infer-requirements \
// RUN:   | hlslres-translate --spirv-to-binary -o %t.spv
// RUN: %{spirv-val} --target-env vulkan1.0 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpSRem
// RUN: %if lavapipe %{ hlslres-vulkan-run %s %t.spv %}

// JOB: StructuredBuffer In t0 : i32 -7 2 f32 -2.5 u32 0x7fc00000 u64 0x0000010000000006
// JOB: RWByteAddressBuffer Out u1 : u32 0*36
// JOB: expect Out : i32 -1 -4 -3 1 1 1 -1 1 40 2 u64 3 23 1 0x6000000000800000
// JOB:   u32 0x4000 29 f32 -3 -2.5 u32 1 1 1 0xc100 f32 -2.5 -1 u32 0 0xc0040000 f64 -2.5 u32 1 0 0 0
!In = !hlslres.raw_buffer
!Out = !hlslres.raw_buffer<writable>
hlslres.resource @In : !In vulkan <0, space 0>
hlslres.resource @Out : !Out vulkan <1, space 0>

// Only the sum without fast-math flags is precise.
// CHECK:     OpDecorate %[[PRECISE:.*]] NoContraction
// CHECK-NOT: NoContraction
// CHECK:     %[[PRECISE]] = OpFAdd
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %in = hlslres.handle_from_binding @In : !In
  %out = hlslres.handle_from_binding @Out : !Out
  %a = hlslres.buffer.load %in[0] : !In -> i32
  %b = hlslres.buffer.load %in[4] : !In -> i32
  %x = hlslres.buffer.load %in[8] : !In -> f32
  %nan = hlslres.buffer.load %in[12] : !In -> f32
  %wide = hlslres.buffer.load %in[16] : !In -> i64

  %0 = arith.remsi %a, %b : i32
  %1 = arith.floordivsi %a, %b : i32
  %2 = arith.ceildivsi %a, %b : i32
  %3 = arith.ceildivui %b, %a : i32
  %divisions = vector.from_elements %0, %1, %2, %3 : vector<4xi32>
  hlslres.buffer.store %divisions, %out[0] : vector<4xi32>, !Out

  %sum, %carry = arith.addui_extended %a, %a : i32, i1
  %4 = arith.extui %carry : i1 to i32
  %low, %5 = arith.mului_extended %a, %b : i32
  %even = arith.trunci %b : i32 to i1
  %least = arith.minsi %carry, %even : i1
  %6 = arith.extsi %least : i1 to i32
  %7 = hlslres.first_bit_low %wide : i64
  %flags = vector.from_elements %4, %5, %6, %7 : vector<4xi32>
  hlslres.buffer.store %flags, %out[16] : vector<4xi32>, !Out

  %8 = hlslres.first_bit_high %wide : i64
  hlslres.buffer.store %8, %out[32] : i32, !Out
  %longA = arith.extsi %a : i32 to i64
  %9 = hlslres.first_bit_high signed %longA : i64
  hlslres.buffer.store %9, %out[36] : i32, !Out
  %10 = math.ctpop %wide : i64
  %11 = math.ctlz %wide : i64
  %12 = math.cttz %wide : i64
  %13 = hlslres.reverse_bits %wide : i64
  %bits = vector.from_elements %10, %11, %12, %13 : vector<4xi64>
  hlslres.buffer.store %bits, %out[40] : vector<4xi64>, !Out

  %short = arith.trunci %b : i32 to i16
  %reversed = hlslres.reverse_bits %short : i16
  %14 = arith.extui %reversed : i16 to i32
  hlslres.buffer.store %14, %out[72] : i32, !Out
  %seven = math.absi %a : i32
  %15 = math.ctlz %seven : i32
  hlslres.buffer.store %15, %out[76] : i32, !Out

  %16 = math.round %x : f32
  hlslres.buffer.store %16, %out[80] : f32, !Out
  %17 = arith.maxnumf %nan, %x : f32
  hlslres.buffer.store %17, %out[84] : f32, !Out
  %poisoned = arith.maximumf %x, %nan : f32
  %isNaN = arith.cmpf uno, %poisoned, %x : f32
  %isFinite = math.isfinite %x : f32
  %isNormal = math.isnormal %x : f32
  %tests = vector.from_elements %isNaN, %isFinite, %isNormal : vector<3xi1>
  %18 = arith.extui %tests : vector<3xi1> to vector<3xi32>
  hlslres.buffer.store %18, %out[88] : vector<3xi32>, !Out

  %19 = hlslres.f32_to_f16 %x : f32
  hlslres.buffer.store %19, %out[100] : i32, !Out
  %20 = hlslres.f16_to_f32 %19 : i32
  hlslres.buffer.store %20, %out[104] : f32, !Out
  %one = arith.uitofp %carry : i1 to f32
  %21 = math.copysign %one, %x : f32
  hlslres.buffer.store %21, %out[108] : f32, !Out

  %double = arith.extf %x : f32 to f64
  %22, %23 = hlslres.split_double %double : f64
  hlslres.buffer.store %22, %out[112] : i32, !Out
  hlslres.buffer.store %23, %out[116] : i32, !Out
  %24 = hlslres.make_double %22, %23 : i32
  hlslres.buffer.store %24, %out[120] : f64, !Out

  %loose = arith.mulf %x, %21 fastmath<nnan> : f32
  %exact = arith.addf %loose, %21 : f32
  %25 = arith.fptoui %exact : f32 to i32
  hlslres.buffer.store %25, %out[128] : i32, !Out
  %26 = hlslres.saturate %nan : f32
  hlslres.buffer.store %26, %out[132] : f32, !Out
  return
}
