"""Launches matrix products. The argument is the one of f16 that matrix-products.py has written."""
import sys
import unittest
from pathlib import Path

import hlslres
import numpy as np

SOURCE = Path(sys.argv.pop()).read_text()

# A group for each tile of c += a * transposed(b), in a loop over any depth.
BYTES = """
#rows = affine_map<(tile) -> (tile * 8)>
!In = memref<?x32xi8>
!Out = memref<?x16xi32>
gpu.module @kernels [#spirv.target_env<
    #spirv.vce<v1.6, [Shader, Int8, CooperativeMatrixKHR], [SPV_KHR_cooperative_matrix]>,
    #spirv.resource_limits<subgroup_size = 8, cooperative_matrix_properties_khr = [
      #spirv.coop_matrix_props_khr<m_size = 8, n_size = 8, k_size = 8, a_type = si8, b_type = si8, c_type = si32,
                                   result_type = si32, acc_sat = false, scope = <Subgroup>>]>>] {
  gpu.func @k(%a: !In, %b: !In, %c: !Out, %depth: index) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
    %0 = arith.constant 0 : index
    %8 = arith.constant 8 : index
    %byte = arith.constant 0 : i8
    %word = arith.constant 0 : i32
    %x = gpu.block_id x
    %y = gpu.block_id y
    %row = affine.apply #rows(%y)
    %column = affine.apply #rows(%x)
    %first = vector.transfer_read %c[%row, %column], %word {in_bounds = [true, true]} : !Out, vector<8x8xi32>
    %last = scf.for %k = %0 to %depth step %8 iter_args(%sum = %first) -> vector<8x8xi32> {
      %left = vector.transfer_read %a[%row, %k], %byte {in_bounds = [true, true]} : !In, vector<8x8xi8>
      %right = vector.transfer_read %b[%column, %k], %byte {in_bounds = [true, true]} : !In, vector<8x8xi8>
      %wide_left = arith.extsi %left : vector<8x8xi8> to vector<8x8xi32>
      %wide_right = arith.extsi %right : vector<8x8xi8> to vector<8x8xi32>
      %next = vector.contract {iterator_types = ["parallel", "parallel", "reduction"], indexing_maps = [
          affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]}
          %wide_left, %wide_right, %sum : vector<8x8xi32>, vector<8x8xi32> into vector<8x8xi32>
      scf.yield %next : vector<8x8xi32>
    }
    vector.transfer_write %last, %c[%row, %column] {in_bounds = [true, true]} : vector<8x8xi32>, !Out
    gpu.return
  }
}"""


def build(source):
    return hlslres.compile(source, name="product.mlir", flags="-fspv-target-env=vulkan1.3")


class Matrices(unittest.TestCase):
    def test_product(self):
        a, b = np.random.default_rng(0).integers(-8, 8, (2, 16, 16)).astype(np.float16)
        c = np.ones((16, 16), np.float32)
        shader = build(SOURCE)
        self.assertIn("cooperativeMatrix", shader.reflection["entryPoints"][0]["vulkan"]["features"])
        shader.launch(a, b, c, groups=(2, 2))
        np.testing.assert_array_equal(c, 1 + a.astype(np.float32) @ b.T)

    def test_contraction_of_bytes(self):
        a, b = np.random.default_rng(0).integers(-128, 128, (2, 16, 32)).astype(np.int8)
        c = np.full((16, 16), 5, np.int32)
        shader = build(BYTES)
        self.assertIn("cooperativeMatrix", shader.reflection["entryPoints"][0]["vulkan"]["features"])
        shader.launch(a, b, c, 24, groups=(2, 2))
        np.testing.assert_array_equal(c, 5 + a[:, :24].astype(np.int32) @ b[:, :24].T)

    def test_shape_that_the_device_lacks(self):
        with self.assertRaisesRegex(hlslres.LaunchError, "needs a 16x16x16 matrix product"):
            build(SOURCE.replace("matrix<8x8", "matrix<16x16")).launch()

    def test_group_that_is_no_whole_subgroup(self):
        with self.assertRaisesRegex(hlslres.LaunchError, "a subgroup size that divides its 12 threads"):
            build(SOURCE.replace("i32: 8, 1, 1", "i32: 12, 1, 1")).launch()


unittest.main()
