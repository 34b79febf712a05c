// RUN: cat %s | %{convert-and-run}
// JOB: StructuredBuffer k_arg0 t0 binding=0 : i32 1 2 3  4 5 6
// JOB: RWStructuredBuffer k_arg1 u0 binding=1 : i32 0*6
// JOB: RWStructuredBuffer k_arg2 u1 binding=2 : i32 0*4
// JOB: ConstantBuffer k_constants b0 binding=3 : u32 2 3 1 0
// JOB: expect k_arg1 : i32 1 4  2 5  3 6
// JOB: expect k_arg2 : i32 3 5 1 1

!Matrix = memref<?x?xi32>
!Turned = memref<?x?xi32, strided<[1, ?]>>
!Row = memref<2xi32, strided<[1], offset: ?>>
gpu.module @kernels {
  gpu.func @k(%0: !Matrix, %1: memref<3x2xi32>, %facts: memref<4xindex>, %one: index) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %in, %out = memref.distinct_objects %0, %1 : !Matrix, memref<3x2xi32>
    memref.prefetch %in[%c0, %c0], read, locality<3>, data : !Matrix
    %turned = memref.transpose %in (i, j) -> (j, i) : !Matrix to !Turned
    memref.alloca_scope {
      %copy = memref.alloca() : memref<3x2xi32>
      memref.copy %turned, %copy : !Turned to memref<3x2xi32>
      memref.copy %copy, %out : memref<3x2xi32> to memref<3x2xi32>
    }

    %columns = memref.dim %in, %one : !Matrix
    memref.store %columns, %facts[%c0] : memref<4xindex>
    %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %in
        : !Matrix -> memref<i32>, index, index, index, index, index
    %row = memref.reinterpret_cast %base to offset: [%strides#0], sizes: [2], strides: [1] : memref<i32> to !Row
    %middle = memref.load %row[%one] : !Row
    %wide = arith.index_cast %middle : i32 to index
    memref.store %wide, %facts[%one] : memref<4xindex>
    %place:2 = affine.delinearize_index %columns into (4, 2) : index, index
    scf.forall (%i) in (2) {
      %at = index.add %i, %c2
      %part = arith.muli %place#0, %place#1 : index
      memref.store %part, %facts[%at] : memref<4xindex>
    }
    gpu.return
  }
}
