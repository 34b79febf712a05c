// Every pattern of each family fires alone, once the kernel's arguments are views.
// RUN: hlslres-opt %s --mlir-very-unsafe-disable-verifier-on-parsing --hlslres-apply-pattern=label=gpu-function -o %t
// RUN: hlslres-opt %t --hlslres-apply-pattern="label=gpu-access expect=each" -o /dev/null
// RUN: hlslres-opt %t --hlslres-apply-pattern="label=gpu-allocation expect=each" -o /dev/null
// RUN: hlslres-opt %t --hlslres-apply-pattern="label=gpu-dot expect=each" -o /dev/null
// RUN: hlslres-opt %t --hlslres-apply-pattern="label=gpu-id expect=each" -o /dev/null
// RUN: hlslres-opt %t --hlslres-apply-pattern="label=gpu-matrix expect=each" -o /dev/null
// RUN: hlslres-opt %t --hlslres-apply-pattern="label=gpu-subgroup expect=each" -o /dev/null
// RUN: hlslres-opt %t --hlslres-apply-pattern="label=gpu-vector-access expect=each" -o /dev/null
// RUN: hlslres-opt %t --hlslres-apply-pattern="label=gpu-view expect=each" -o /dev/null
// RUN: hlslres-opt %t --hlslres-apply-pattern="label=gpu-workgroup expect=each" -o /dev/null
// The casts that ask for a memref's parts come from the other two.
// RUN: hlslres-opt %t --hlslres-apply-pattern="label=gpu-choice expect=each with=gpu-choice/arith.select" -o /dev/null
// RUN: hlslres-opt %S/../Inputs/waves.mlir --hlslres-apply-pattern="label=gpu-dot expect=decline" -o /dev/null
// RUN: hlslres-opt %S/../Inputs/arithmetic.mlir --hlslres-apply-pattern="label=gpu-matrix expect=decline" -o /dev/null

!Grid = memref<8x8xf32>
!Line = memref<64xf32>
!Mask = vector<4xi1>
!Four = vector<4xf32>
!Left = !gpu.mma_matrix<8x8xf32, "AOp">
!Right = !gpu.mma_matrix<8x8xf32, "BOp">
!Sum = !gpu.mma_matrix<8x8xf32, "COp">

memref.global "private" constant @table : memref<2xf32> = dense<1.0>

gpu.func @k(%grid: !Grid, %line: !Line, %bytes: memref<8xi8>, %words: memref<2xi32>, %i: index, %x: f32, %n: i32,
            %c: i1, %mask: !Mask, %four: !Four, %small: vector<4xi8>, %steps: vector<4xi32>) kernel
    attributes {known_block_size = array<i32: 8, 1, 1>} {
  %loaded = memref.load %line[%i] : !Line
  memref.store %x, %line[%i] : !Line
  memref.copy %line, %line : !Line to !Line
  memref.prefetch %line[%i], read, locality<3>, data : !Line
  %added = memref.atomic_rmw addi %n, %words[%i] : (i32, memref<2xi32>) -> i32
  %swapped = memref.generic_atomic_rmw %words[%i] : memref<2xi32> {
  ^bb0(%old: i32):
    memref.atomic_yield %n : i32
  }

  %local = memref.alloca() : memref<2xf32>
  %heap = memref.alloc() : memref<2xf32>
  %table = memref.get_global @table : memref<2xf32>
  memref.dealloc %heap : memref<2xf32>
  memref.alloca_scope {
  }

  %wide = arith.extui %small : vector<4xi8> to vector<4xi32>
  %squares = arith.muli %wide, %wide : vector<4xi32>
  %length = vector.reduction <add>, %squares : vector<4xi32> into i32
  %dot = vector.contract {iterator_types = ["reduction"],
      indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]}
      %small, %small, %n : vector<4xi8>, vector<4xi8> into i32

  %thread = gpu.thread_id x
  %block = gpu.block_id x
  %global = gpu.global_id x
  %lane = gpu.lane_id
  %size = gpu.subgroup_size : index
  %subgroup = gpu.subgroup_id : index
  %subgroups = gpu.num_subgroups : index

  %left = gpu.subgroup_mma_load_matrix %grid[%i, %i] {leadDimension = 8 : index} : !Grid -> !Left
  %right = gpu.subgroup_mma_constant_matrix %x : !Right
  %start = gpu.subgroup_mma_constant_matrix %x : !Sum
  %sum = gpu.subgroup_mma_compute %left, %right, %start : !Left, !Right -> !Sum
  %twice = gpu.subgroup_mma_elementwise addf %sum, %sum : (!Sum, !Sum) -> !Sum
  %own = gpu.subgroup_mma_extract_thread_local %twice[%i] : !Sum -> f32
  %changed = gpu.subgroup_mma_insert_thread_local %own, %sum[%i] : f32, !Sum -> !Sum
  %either = arith.select %c, %changed, %sum : !Sum
  gpu.subgroup_mma_store_matrix %either, %grid[%i, %i] {leadDimension = 8 : index} : !Sum, !Grid

  %reduced = gpu.subgroup_reduce add %x : (f32) -> f32
  %first = gpu.subgroup_broadcast %x, first_active_lane : f32
  %shuffled, %is_shuffled = gpu.shuffle xor %x, %n, %n : f32
  %rotated, %is_rotated = gpu.rotate %x, 1, 4 : f32
  gpu.barrier
  %all = gpu.all_reduce add %x {} : (f32) -> f32

  %v0 = vector.load %line[%i] : !Line, !Four
  vector.store %four, %line[%i] : !Line, !Four
  %v1 = vector.maskedload %line[%i], %mask, %four : !Line, !Mask, !Four into !Four
  vector.maskedstore %line[%i], %mask, %four : !Line, !Mask, !Four
  %v2 = vector.gather %line[%i][%steps], %mask, %four : !Line, vector<4xi32>, !Mask, !Four into !Four
  vector.scatter %line[%i][%steps], %mask, %four : !Line, vector<4xi32>, !Mask, !Four
  %v3 = vector.expandload %line[%i], %mask, %four : !Line, !Mask, !Four into !Four
  vector.compressstore %line[%i], %mask, %four : !Line, !Mask, !Four
  %v4 = vector.transfer_read %line[%i], %x : !Line, !Four
  vector.transfer_write %four, %line[%i] : !Four, !Line

  %cast = memref.cast %line : !Line to memref<?xf32>
  %moved = memref.memory_space_cast %line : !Line to memref<64xf32, 1>
  %aligned = memref.assume_alignment %line, 16 : !Line
  %part = memref.subview %line[0] [4] [1] : !Line to memref<4xf32, strided<[1]>>
  %view = memref.view %bytes[%i][] : memref<8xi8> to memref<1xf32>
  %again = memref.reinterpret_cast %line to offset: [0], sizes: [4], strides: [1] : !Line to memref<4xf32>
  %rows = memref.expand_shape %line [[0, 1]] output_shape [8, 8] : !Line into !Grid
  %flat = memref.collapse_shape %grid [[0, 1]] : !Grid into !Line
  %turned = memref.transpose %grid (i, j) -> (j, i) : !Grid to memref<8x8xf32, strided<[1, 8]>>
  %dim = memref.dim %grid, %i : !Grid
  %rank = memref.rank %grid : !Grid
  %parts:4 = memref.extract_strided_metadata %line : !Line -> memref<f32>, index, index, index
  %apart = memref.distinct_objects %line : !Line

  %chosen = arith.select %c, %line, %line : !Line
  cf.br ^next(%line : !Line)
^next(%passed: !Line):
  gpu.return
}
