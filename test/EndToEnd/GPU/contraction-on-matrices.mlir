// A contraction that all lanes make alike goes to the hardware that the target lists.
// RUN: hlslres-compile %s -spirv -WX -Fo %t.spv -Fc - | FileCheck %s
// RUN: %if newer-lavapipe %{ %{build}/conda/bin/spirv-val --target-env vulkan1.3 %t.spv && %{on-newer-lavapipe} hlslres-run %s %t.spv %}
// RUN: hlslres-run %s -enable-16bit-types --on=cpu
// CHECK: spirv.KHR.CooperativeMatrixMulAdd {{.*}}8x8xf16{{.*}} -> !spirv.coopmatrix<8x8xf32

// Not if each thread has its own, nor for another kind of sum or another shape.
// RUN: sed 's/gpu.block_id/gpu.thread_id/' %s | hlslres-opt --convert-gpu-to-hlslres | FileCheck %s --check-prefix=PLAIN
// RUN: sed 's/vector.contract {/&kind = #vector.kind<maxnumf>, /' %s | hlslres-opt --convert-gpu-to-hlslres | FileCheck %s --check-prefix=PLAIN
// RUN: sed 's/k_size = 8/k_size = 16/' %s | hlslres-opt --convert-gpu-to-hlslres | FileCheck %s --check-prefix=PLAIN
// PLAIN-NOT: wave_matrix
// PLAIN: vector.contract
// PLAIN-NOT: wave_matrix

// JOB: StructuredBuffer k_arg0 t0 binding=0 : f16
// JOB:    -2  -1   0   1   2  -2  -1   0
// JOB:     1   2  -2  -1   0   1   2  -2
// JOB:    -1   0   1   2  -2  -1   0   1
// JOB:     2  -2  -1   0   1   2  -2  -1
// JOB:     0   1   2  -2  -1   0   1   2
// JOB:    -2  -1   0   1   2  -2  -1   0
// JOB:     1   2  -2  -1   0   1   2  -2
// JOB:    -1   0   1   2  -2  -1   0   1
// JOB: StructuredBuffer k_arg1 t1 binding=1 : f16
// JOB:    -3  -2   1  -1  -1   1  -2  -3
// JOB:    -2  -1   2   0   0   2  -1  -2
// JOB:    -1   0   3   1   1   3   0  -1
// JOB:     0   1  -3   2   2  -3   1   0
// JOB:     1   2  -2   3   3  -2   2   1
// JOB:     2   3  -1  -3  -3  -1   3   2
// JOB:     3  -3   0  -2  -2   0  -3   3
// JOB:    -3  -2   1  -1  -1   1  -2  -3
// JOB: RWStructuredBuffer k_arg2 u0 binding=2 : f32 0*64
// JOB: expect k_arg2 : f32
// JOB:     3   7  -9  18  18  -9   7   3
// JOB:     9  -4  -1 -10 -10  -1  -4   9
// JOB:    -5  -5   2   2   2   2  -5  -5
// JOB:     1  14 -10  -1  -1 -10  14   1
// JOB:    -8 -12  18  -9  -9  18 -12  -8
// JOB:     3   7  -9  18  18  -9   7   3
// JOB:     9  -4  -1 -10 -10  -1  -4   9
// JOB:    -5  -5   2   2   2   2  -5  -5

gpu.module @kernels [#spirv.target_env<
    #spirv.vce<v1.6, [Shader, Float16, StorageBuffer16BitAccess, CooperativeMatrixKHR], [SPV_KHR_cooperative_matrix]>,
    #spirv.resource_limits<subgroup_size = 8, cooperative_matrix_properties_khr = [
      #spirv.coop_matrix_props_khr<m_size = 8, n_size = 8, k_size = 8, a_type = f16, b_type = f16, c_type = f32,
                                   result_type = f32, acc_sat = false, scope = <Subgroup>>]>>] {
  gpu.func @k(%a: memref<8x8xf16>, %b: memref<8x8xf16>, %c: memref<8x8xf32>) kernel
      attributes {known_block_size = array<i32: 8, 1, 1>} {
    %0 = arith.constant 0 : index
    %padding = arith.constant 0.0 : f16
    %zeros = arith.constant dense<0.0> : vector<8x8xf32>
    %tile = gpu.block_id x
    %row = affine.apply affine_map<(tile) -> (tile * 8)>(%tile)
    %left = vector.transfer_read %a[%row, %0], %padding {in_bounds = [true, true]} : memref<8x8xf16>, vector<8x8xf16>
    %right = vector.transfer_read %b[%0, %0], %padding {in_bounds = [true, true]} : memref<8x8xf16>, vector<8x8xf16>
    %wide_left = arith.extf %left : vector<8x8xf16> to vector<8x8xf32>
    %wide_right = arith.extf %right : vector<8x8xf16> to vector<8x8xf32>
    %product = vector.contract {iterator_types = ["parallel", "parallel", "reduction"], indexing_maps = [
        affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]}
        %wide_left, %wide_right, %zeros : vector<8x8xf32>, vector<8x8xf32> into vector<8x8xf32>
    vector.transfer_write %product, %c[%row, %0] {in_bounds = [true, true]} : vector<8x8xf32>, memref<8x8xf32>
    gpu.return
  }
}
