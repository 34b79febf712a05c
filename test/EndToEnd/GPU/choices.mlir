// Memrefs through selects, branches and loops. An argument that is only read stays read-only.
// RUN: cat %s | %{convert-and-run}
// JOB: dispatch 2 1 1
// JOB: StructuredBuffer k_arg0 t0 binding=0 : i32 1 2 3 4
// JOB: StructuredBuffer k_arg1 t1 binding=1 : i32 10 20 30 40
// JOB: RWStructuredBuffer k_arg2 u0 binding=2 : i32 0*6
// JOB: expect k_arg2 : i32 2 30 4  20 1 8

!Four = memref<4xi32>
!Tail = memref<?xi32, strided<[1], offset: ?>>
gpu.module @kernels {
  gpu.func @k(%a: !Four, %b: !Four, %out: memref<2x3xi32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %group = gpu.block_id x
    %isFirst = arith.cmpi eq, %group, %c0 : index

    %either = arith.select %isFirst, %a, %b : !Four
    %second = memref.load %either[%c1] : !Four
    memref.store %second, %out[%group, %c0] : memref<2x3xi32>

    %tail = scf.if %isFirst -> !Tail {
      %half = memref.subview %b[%c2] [%c2] [1] : !Four to !Tail
      scf.yield %half : !Tail
    } else {
      %whole = memref.cast %a : !Four to !Tail
      scf.yield %whole : !Tail
    }
    %head = memref.load %tail[%c0] : !Tail
    memref.store %head, %out[%group, %c1] : memref<2x3xi32>

    // The first turn reads the argument; after it, two variables take turns.
    %ping = memref.alloca() : !Four
    %pong = memref.alloca() : !Four
    %turns = arith.addi %group, %c2 : index
    %last:3 = affine.for %turn = 0 to 1 iter_args(%x = %a, %y = %ping, %z = %pong) -> (!Four, !Four, !Four) {
      %inner:3 = scf.for %i = %c0 to %turns step %c1 iter_args(%from = %x, %to = %ping, %spare = %pong) -> (!Four, !Four, !Four) {
        %value = memref.load %from[%c0] : !Four
        %twice = arith.addi %value, %value : i32
        memref.store %twice, %to[%c0] : !Four
        scf.yield %to, %spare, %to : !Four, !Four, !Four
      }
      affine.yield %inner#0, %inner#1, %inner#2 : !Four, !Four, !Four
    }
    %power = memref.load %last#0[%c0] : !Four
    memref.store %power, %out[%group, %c2] : memref<2x3xi32>
    gpu.return
  }
}
