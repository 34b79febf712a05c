// RUN: cat %s | %{convert-and-run}
// JOB: StructuredBuffer k_arg0 t0 binding=0 : i32 1 2 3 4  5 6 7 8  9 10 11 12
// JOB: RWStructuredBuffer k_arg1 u0 binding=1 : i32 0*48
// JOB: ConstantBuffer k_constants b0 binding=2 : u32 1 0 0 0
// JOB: expect k_arg1 : i32
// JOB:   6 7 8 0  10 11 12 0           # a block
// JOB:   7 11 -1 -1  8 12 -1 -1        # transposed, past the edge
// JOB:   5 5 5 5  -1 -1 -1 -1          # a masked column, broadcast
// JOB:   6 -1 8 9  6 -1 7 8            # masked; expanded
// JOB:   9 -1 7 6  6 8 9 0             # gathered; compressed
// JOB:   9 8 0 6  6 0 8 9              # scattered; masked

!In = memref<3x4xi32>
!Out = memref<12x4xi32>
!Lanes = vector<4xi32>
!Mask = vector<4xi1>
gpu.module @kernels {
  gpu.func @k(%in: !In, %out: !Out, %one: index) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c5 = arith.constant 5 : index
    %c6 = arith.constant 6 : index
    %c7 = arith.constant 7 : index
    %c8 = arith.constant 8 : index
    %c9 = arith.constant 9 : index
    %c10 = arith.constant 10 : index
    %c11 = arith.constant 11 : index
    %padding = arith.constant -1 : i32
    %paddings = arith.constant dense<-1> : !Lanes

    %block = vector.load %in[%one, %one] : !In, vector<2x3xi32>
    vector.store %block, %out[%c0, %c0] : !Out, vector<2x3xi32>

    %turned = vector.transfer_read %in[%one, %c2], %padding {permutation_map = affine_map<(i, j) -> (j, i)>}
        : !In, vector<2x4xi32>
    vector.transfer_write %turned, %out[%c2, %c0] : vector<2x4xi32>, !Out

    %rows = vector.create_mask %one : vector<2xi1>
    %column = vector.mask %rows {
      vector.transfer_read %in[%one, %c0], %padding {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (0, i)>}
          : !In, vector<4x2xi32>
    } : vector<2xi1> -> vector<4x2xi32>
    vector.transfer_write %column, %out[%c4, %c0] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<4x2xi32>, !Out

    %numbers = vector.step : vector<4xindex>
    %ones = vector.broadcast %one : index to vector<4xindex>
    %mask = arith.cmpi ne, %numbers, %ones : vector<4xindex>
    %offsets = arith.constant dense<[3, 2, 1, 0]> : !Lanes
    %flat = memref.collapse_shape %in [[0, 1]] : !In into memref<12xi32>
    %masked = vector.maskedload %flat[%c5], %mask, %paddings : memref<12xi32>, !Mask, !Lanes into !Lanes
    %expanded = vector.expandload %flat[%c5], %mask, %paddings : memref<12xi32>, !Mask, !Lanes into !Lanes
    %gathered = vector.gather %flat[%c5][%offsets], %mask, %paddings : memref<12xi32>, !Lanes, !Mask, !Lanes into !Lanes
    vector.store %masked, %out[%c6, %c0] : !Out, !Lanes
    vector.store %expanded, %out[%c7, %c0] : !Out, !Lanes
    vector.store %gathered, %out[%c8, %c0] : !Out, !Lanes
    vector.compressstore %out[%c9, %c0], %mask, %masked : !Out, !Mask, !Lanes
    vector.scatter %out[%c10, %c0][%offsets], %mask, %masked : !Out, !Lanes, !Mask, !Lanes
    vector.maskedstore %out[%c11, %c0], %mask, %masked : !Out, !Mask, !Lanes
    gpu.return
  }
}
