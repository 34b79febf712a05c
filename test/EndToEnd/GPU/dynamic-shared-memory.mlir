// The size comes from the launch, and without it from the views.
// RUN: cat %s | %{convert-and-run}
// RUN: grep 'groupshared.*array<16 x i32>' %t.mlir
// RUN: sed 's/dynamic_shared_memory_size %%bytes//' %s | %{convert-and-run}
// RUN: grep 'groupshared.*array<6 x i32>' %t.mlir
// JOB: dispatch 2 1 1
// JOB: RWStructuredBuffer k_arg0 u0 binding=0 : i32 1 2 3  10 20 30
// JOB: expect k_arg0 : i32 5 3 1  32 21 10

!Bytes = memref<?xi8, #gpu.address_space<workgroup>>
!Words = memref<3xi32, #gpu.address_space<workgroup>>
!Floats = memref<3xf32, #gpu.address_space<workgroup>>
module attributes {gpu.container_module} {
  func.func @host(%data: memref<6xi32>) {
    %one = arith.constant 1 : index
    %two = arith.constant 2 : index
    %three = arith.constant 3 : index
    %bytes = arith.constant 64 : i32
    gpu.launch_func @kernels::@k blocks in (%two, %one, %one) threads in (%three, %one, %one)
        dynamic_shared_memory_size %bytes args(%data : memref<6xi32>)
    return
  }

  // Reverses each group's values, and adds the number of the thread that had them.
  gpu.module @kernels {
    func.func @words() -> !Words {
      %start = arith.constant 0 : index
      %memory = gpu.dynamic_shared_memory : !Bytes
      %words = memref.view %memory[%start][] : !Bytes to !Words
      return %words : !Words
    }
    gpu.func @k(%data: memref<6xi32>) kernel {
      %two = arith.constant 2 : index
      %twelve = arith.constant 12 : index
      %x = gpu.thread_id x
      %global = gpu.global_id x
      %memory = gpu.dynamic_shared_memory : !Bytes
      %floats = memref.view %memory[%twelve][] : !Bytes to !Floats
      %written = func.call @words() : () -> !Words
      %value = memref.load %data[%global] : memref<6xi32>
      memref.store %value, %written[%x] : !Words
      %id = arith.index_cast %x : index to i32
      %number = arith.sitofp %id : i32 to f32
      memref.store %number, %floats[%x] : !Floats
      gpu.barrier
      %mirror = arith.subi %two, %x : index
      %read = func.call @words() : () -> !Words
      %other = memref.load %read[%mirror] : !Words
      %owner = memref.load %floats[%mirror] : !Floats
      %whole = arith.fptosi %owner : f32 to i32
      %sum = arith.addi %other, %whole : i32
      memref.store %sum, %data[%global] : memref<6xi32>
      gpu.return
    }
  }
}
