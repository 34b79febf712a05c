// RUN: cat %s | %{convert-and-run}
// JOB: RWStructuredBuffer k_arg0 u0 : i32 5 6 7 8  0*20
// JOB: expect k_arg0 : i32 26 26 26 26  6 5 8 7  6 7 8 -1  7 7 7 7  12 14 12 14  1 1 1 1

module attributes {hlslres.profile = #hlslres.profile<vulkan = "1.3">} {
gpu.module @kernels {
  gpu.func @k(%data: memref<6x4xi32>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    %x = gpu.lane_id
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %c5 = arith.constant 5 : index
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    %width = arith.constant 4 : i32
    %none = arith.constant -1 : i32
    %value = memref.load %data[%c0, %x] : memref<6x4xi32>
    %sum = gpu.subgroup_reduce add %value : (i32) -> i32
    memref.store %sum, %data[%c0, %x] : memref<6x4xi32>
    %swapped, %always = gpu.shuffle xor %value, %one, %width : i32
    memref.store %swapped, %data[%c1, %x] : memref<6x4xi32>
    %next, %is_valid = gpu.shuffle down %value, %one, %width : i32
    %next_or_none = arith.select %is_valid, %next, %none : i32
    memref.store %next_or_none, %data[%c2, %x] : memref<6x4xi32>
    %third = gpu.subgroup_broadcast %value, specific_lane %two : i32
    memref.store %third, %data[%c3, %x] : memref<6x4xi32>
    %pairs = gpu.subgroup_reduce add %value cluster(size = 2, stride = 2) : (i32) -> i32
    memref.store %pairs, %data[%c4, %x] : memref<6x4xi32>
    %isLast = arith.cmpi eq, %x, %c3 : index
    %isOdd = gpu.subgroup_reduce xor %isLast : (i1) -> i1
    %parity = arith.extui %isOdd : i1 to i32
    memref.store %parity, %data[%c5, %x] : memref<6x4xi32>
    gpu.return
  }
}
}
