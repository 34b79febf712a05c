// `minimumf` and `maximumf` give a NaN if any lane has one, and otherwise one of the values, with its sign.
// RUN: cat %s | %{convert-and-run}
// JOB: RWStructuredBuffer k_arg0 u0 : 0x80000000*4  0x3F800000 0x7FC00000 0x40000000 0x40400000
// JOB: expect k_arg0 : 0x80000000*4  1*4

module attributes {hlslres.profile = #hlslres.profile<vulkan = "1.3">} {
gpu.module @kernels {
  gpu.func @k(%data: memref<2x4xi32>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    %x = gpu.lane_id
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %zeroBits = memref.load %data[%c0, %x] : memref<2x4xi32>
    %zero = arith.bitcast %zeroBits : i32 to f32
    %least = gpu.subgroup_reduce minimumf %zero : (f32) -> f32
    %leastBits = arith.bitcast %least : f32 to i32
    memref.store %leastBits, %data[%c0, %x] : memref<2x4xi32>
    %mixedBits = memref.load %data[%c1, %x] : memref<2x4xi32>
    %mixed = arith.bitcast %mixedBits : i32 to f32
    %most = gpu.subgroup_reduce maximumf %mixed : (f32) -> f32
    %isNaN = arith.cmpf uno, %most, %most : f32
    %flag = arith.extui %isNaN : i1 to i32
    memref.store %flag, %data[%c1, %x] : memref<2x4xi32>
    gpu.return
  }
}
}
