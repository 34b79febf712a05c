// RUN: hlslres-opt %s --verify-roundtrip | FileCheck %s

!Bytes = !hlslres.structured_buffer<i32>
!Shared = !hlslres.ref<!hlslres.array<64 x i32>, groupshared>
!Left = !hlslres.wave_matrix<8, 4, i8, left>
!Right = !hlslres.wave_matrix<4, 8, i8, right>
!Sum = !hlslres.wave_matrix<8, 8, i32, accumulator>
!Half = !hlslres.wave_matrix<8, 8, f16, accumulator>

// CHECK: #hlslres.target<d3d12, "-T cs_6_6">
func.func @every_operation(%bytes: !Bytes, %shared: !Shared, %i: i32, %half: !Half)
    attributes {example.targets = [#hlslres.target<vulkan>, #hlslres.target<d3d12, "-T cs_6_6">]} {
  // CHECK: hlslres.wave_matrix.load %arg0[%arg2] stride 16 column_major
  %left = hlslres.wave_matrix.load %bytes[%i] stride 16 column_major : !Bytes, !Left
  %right = hlslres.wave_matrix.splat %i : !Right
  %start = hlslres.wave_matrix.load %shared[%i] stride 8 : !Shared, !Sum
  // CHECK: hlslres.wave_matrix.multiply %0 signed, %1, %2
  %sum = hlslres.wave_matrix.multiply %left signed, %right, %start : !Left, !Right, !Sum
  // CHECK: hlslres.wave_matrix.elementwise udivide
  %ratio = hlslres.wave_matrix.elementwise udivide %sum, %start : !Sum
  %byte = hlslres.wave_matrix.extract %left[%i] : !Left
  // CHECK: hlslres.packed_dot signed
  %dot = hlslres.packed_dot signed %byte, %i, %i
  %changed = hlslres.wave_matrix.insert %dot, %ratio[%i] : !Sum
  hlslres.wave_matrix.store %changed, %shared[%i] stride 8 : !Shared, !Sum
  %wide = hlslres.wave_matrix.convert %half : !Half -> !hlslres.wave_matrix<8, 8, f32, accumulator>
  // CHECK: hlslres.system_value wave_count
  %waves = hlslres.system_value wave_count : i32
  return
}
