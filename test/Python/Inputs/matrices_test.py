"""Launches the product of f16 matrices that matrix-products.py has written."""
import sys
import unittest
from pathlib import Path

import hlslres
import numpy as np

SOURCE = Path(sys.argv.pop()).read_text()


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

    def test_shape_that_the_device_lacks(self):
        with self.assertRaisesRegex(hlslres.LaunchError, "needs a 16x16x16 matrix product"):
            build(SOURCE.replace("matrix<8x8", "matrix<16x16")).launch()

    def test_group_that_is_no_whole_subgroup(self):
        with self.assertRaisesRegex(hlslres.LaunchError, "a subgroup size that divides its 12 threads"):
            build(SOURCE.replace("i32: 8, 1, 1", "i32: 12, 1, 1")).launch()


unittest.main()
