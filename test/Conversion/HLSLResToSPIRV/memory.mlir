// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline | hlslres-translate --spirv-to-binary -o %t.spv
// RUN: %{spirv-val} --target-env vulkan1.0 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK-DAG: OpDecorate %spec_constant_3 SpecId 3
// CHECK-DAG: %spec_constant_3 = OpSpecConstant %uint 7
// CHECK-DAG: %[[ZERO:.*]] = OpConstantNull %v2float
// CHECK-DAG: %[[ROW:.*]] = OpConstantComposite %Row %float_0_5 %[[ZERO]]
// CHECK-DAG: %[[TABLE:.*]] = OpConstantComposite %_arr_Row_uint_2 %[[ROW]] %
// CHECK-DAG: %table = OpVariable %_ptr_Private__arr_Row_uint_2 Private %[[TABLE]]
// CHECK-DAG: %tile = OpVariable %_ptr_Workgroup__arr_uint_uint_8 Workgroup{{$}}
!Row = !hlslres.struct<"Row" {weight: f32, at: vector<2xf32>}>
!Table = !hlslres.ref<!hlslres.array<2 x !Row>, static>
!Tile = !hlslres.ref<!hlslres.array<8 x i32>, groupshared>
!Local = !hlslres.ref<!hlslres.array<4 x f32>>
!Out = !hlslres.structured_buffer<f32, writable>
hlslres.global "private" static @table : !hlslres.array<2 x !Row>
    = [[0.5 : f32, #hlslres.zero], [1.5 : f32, dense<[1.0, 2.0]> : vector<2xf32>]]
hlslres.global "private" groupshared @tile : !hlslres.array<8 x i32>
hlslres.resource @Out : !Out register <0>

hlslres.entry_point compute @main threads [8, 1, 1]
// CHECK:      OpLabel
// CHECK-NEXT: %[[LOCAL:.*]] = OpVariable %_ptr_Function__arr_float_uint_4 Function
func.func @main() {
  %i = hlslres.system_value group_index : i32
  %seven = hlslres.spec_constant id 3 default 7 : i32
  %tile = hlslres.address_of @tile : !Tile
  // CHECK: OpAtomicUMax %uint %{{.*}} %uint_2 %uint_0 %spec_constant_3
  %old = hlslres.atomic umax %tile[%i], %seven : !Tile, i32
  // CHECK-NEXT: OpControlBarrier %uint_2 %uint_2 %uint_264
  hlslres.barrier group_memory|group_sync
  // CHECK-NEXT: OpMemoryBarrier %uint_1 %uint_2120
  hlslres.barrier device_memory

  %table = hlslres.address_of @table : !Table
  // CHECK-NEXT: OpAccessChain %_ptr_Private_float %table %{{.*}} %uint_1 %uint_0
  %x = hlslres.load %table[%old, 1, 0] : !Table -> f32
  %local = hlslres.variable : !Local
  // CHECK:      %[[SLOT:.*]] = OpAccessChain %_ptr_Function_float %[[LOCAL]]
  // CHECK-NEXT: OpStore %[[SLOT]] %{{.*}} Volatile
  hlslres.store volatile %x, %local[%i] : f32, !Local
  %y = hlslres.load %local[%old] : !Local -> f32
  %out = hlslres.handle_from_binding @Out : !Out
  hlslres.buffer.store %y, %out[%i] : f32, !Out
  return
}
