"""Uses the package as its docs describe it."""
import pickle
import unittest
from concurrent.futures import ThreadPoolExecutor

import hlslres
import numpy as np

ADD = """
StructuredBuffer<float> In;
RWStructuredBuffer<float> Out;
cbuffer Settings { uint Count; float2 Line; }
[numthreads(4, 1, 1)] void main(uint i : SV_DispatchThreadID) {
  if (i < Count) Out[i] += In[i] * Line.x + Line.y;
}"""

KERNEL = """
gpu.module @kernels {
  gpu.func @scale(%in: memref<?x?xf32>, %out: memref<?x?xf32>, %factor: f32) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %x = gpu.block_id x
    %y = gpu.block_id y
    %value = memref.load %in[%y, %x] : memref<?x?xf32>
    %product = arith.mulf %value, %factor : f32
    memref.store %product, %out[%x, %y] : memref<?x?xf32>
    gpu.return
  }
}"""

DEAD = """
hlslres.global "private" static @unused : i32
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  return %same : i32
}"""


def compute(declarations, body, **options):
    return hlslres.compile(f"{declarations} [numthreads(1, 1, 1)] void main() {{ {body} }}", **options)


class Compile(unittest.TestCase):
    def test_both_targets(self):
        self.assertEqual(hlslres.compile(ADD).binary[:4], b"\x03\x02\x23\x07")
        shader = hlslres.compile(ADD, target="d3d12", profile="cs_6_6")
        self.assertEqual(shader.binary[:4], b"DXBC")
        self.assertEqual(shader.reflection["entryPoints"][0]["d3d12"]["shaderModel"], "6.6")
        self.assertEqual([resource["name"] for resource in shader.reflection["resources"]], ["In", "Out", "Settings"])

    def test_text_as_it_is_saved(self):
        for source in ("\ufeff" + ADD.replace("\n", "\r\n"), ADD.encode("utf-16"), "// Größe\n" + ADD):
            self.assertEqual(hlslres.compile(source).binary, hlslres.compile(ADD).binary)

    def test_error_has_its_place(self):
        with self.assertRaises(hlslres.CompileError) as caught:
            hlslres.compile("\n[numthreads(1, 1, 1)] void main() { missing(); }", name="é.hlsl")
        error = pickle.loads(pickle.dumps(caught.exception))
        first = error.diagnostics[0]
        self.assertEqual((first.severity, first.file, first.line, first.column), ("error", "é.hlsl", 2, 37))
        self.assertRegex(str(error), "^é.hlsl:2:37: error: .*'missing'")

    def test_warnings_stay_with_the_shader(self):
        shader = compute("RWStructuredBuffer<float> Out;", "Out[0] = float2(1, 2);")
        self.assertEqual([diagnostic.severity for diagnostic in shader.diagnostics], ["warning"])

    def test_flag_that_names_a_file(self):
        with self.assertRaisesRegex(hlslres.CompileError, "names an input or an output file"):
            hlslres.compile(ADD, flags=["-Fre", "x.json"])


class Passes(unittest.TestCase):
    def test_pipeline(self):
        for pipeline in ("canonicalize", "builtin.module(func.func(canonicalize))"):
            self.assertNotIn("addi", hlslres.run_pipeline(DEAD, pipeline))
        lowered = hlslres.run_pipeline(KERNEL, "convert-gpu-to-hlslres,hlslres-to-spirv-pipeline{vulkan=1.3}")
        self.assertIn("#spirv.vce<v1.6, [Shader], []>", lowered)

    def test_one_pattern(self):
        text = hlslres.apply_pattern(DEAD, "erase-dead-global", expect="fire")
        self.assertNotIn("@unused", text)
        self.assertIn("addi", text)
        with self.assertRaisesRegex(hlslres.CompileError, "did not fire"):
            hlslres.apply_pattern(text, "erase-dead-global", expect="fire")

    def test_refusals(self):
        with self.assertRaisesRegex(hlslres.CompileError, "no-such-pass"):
            hlslres.run_pipeline(DEAD, "no-such-pass")
        with self.assertRaisesRegex(hlslres.CompileError, "module.mlir:1:1"):
            hlslres.run_pipeline("nonsense", "canonicalize")


class Launch(unittest.TestCase):
    shader = hlslres.compile(ADD)

    def add(self, source, target, **others):
        self.shader.launch(**{"groups": 2, "In": source, "Out": target, "Count": 5, "Line": (2, 1), **others})

    def test_arrays_of_any_stride(self):
        whole = np.zeros(10, np.float32)
        self.add(np.arange(5, dtype=np.float32)[::-1], whole[1::2])
        np.testing.assert_array_equal(whole, [0, 9, 0, 7, 0, 5, 0, 3, 0, 1])

    def test_one_array_twice(self):
        data = np.ones(5, np.float32)
        self.add(data, data)
        np.testing.assert_array_equal(data, [4] * 5)

    def test_many_threads(self):
        def work(number):
            result = np.zeros(5, np.float32)
            for _ in range(20):
                self.add(np.full(5, number, np.float32), result)
            return result[4]
        self.assertEqual(list(ThreadPoolExecutor(4).map(work, range(8))), [40 * n + 20 for n in range(8)])

    def test_kernel_with_dynamic_sizes(self):
        source, target = np.arange(6, dtype=np.float32).reshape(2, 3), np.zeros((3, 2), np.float32)
        hlslres.compile(KERNEL, name="scale.mlir").launch(source, target, 10, groups=(3, 2))
        np.testing.assert_array_equal(target, 10 * source.T)

    def test_counter_size_and_push_constants(self):
        shader = compute("AppendStructuredBuffer<uint> Out; ByteAddressBuffer In; struct P { int Extra; };"
                         "[[vk::push_constant]] P Pushed;",
                         "uint size; In.GetDimensions(size); Out.Append(size + Pushed.Extra);")
        out, counter = np.zeros(3, np.uint32), np.ones(1, np.uint32)
        shader.launch(Out=out, In=np.zeros(20, np.uint8), Extra=-3, **{"Out.counter": counter})
        self.assertEqual((list(out), counter[0]), ([0, 17, 0], 2))

    def test_mistakes(self):
        good, frozen = np.zeros(8, np.float32), np.zeros(8, np.float32)
        frozen.flags.writeable = False
        for message, arguments, others in [
                ("'In' holds float.*float64", (np.zeros(8), good), {}),
                ("'In' holds float.*int32", (np.zeros(8, np.int32), good), {}),
                ("'In' takes a NumPy array", ([1.0], good), {}),
                ("'Out' takes a writable", (good, frozen), {}),
                ("overlaps", (good[1:], good), {}),
                ("'Count' takes uint, not 1.5", (good, good), {"Count": 1.5}),
                ("'Count' takes uint", (good, good), {"Count": 2**32}),
                ("'Line' takes float2", (good, good), {"Line": 1}),
                ("0 to 65535 groups", (good, good), {"groups": 10**6}),
                ("one to three counts", (good, good), {"groups": -1})]:
            with self.subTest(message), self.assertRaisesRegex(hlslres.LaunchError, message):
                self.add(*arguments, **others)
        with self.assertRaisesRegex(hlslres.LaunchError, "no value for 'In'"):
            self.shader.launch()

    def test_padded_elements(self):
        shader = compute("RWStructuredBuffer<float3> Out;", "Out[1] = 7;")
        with self.assertRaisesRegex(hlslres.LaunchError, "each in 16 bytes"):
            shader.launch(Out=np.zeros((4, 3), np.float32))
        shader.launch(Out=(out := np.zeros((2, 4), np.float32)))
        np.testing.assert_array_equal(out[1], [7, 7, 7, 0])

    def test_what_cannot_be_launched(self):
        with self.assertRaisesRegex(hlslres.LaunchError, "compiled for Vulkan"):
            hlslres.compile(ADD, target="d3d12").launch()
        with self.assertRaisesRegex(hlslres.LaunchError, "'Out' is a RWTexture2D"):
            compute("RWTexture2D<float> Out;", "Out[uint2(0, 0)] = 1;").launch()
        with self.assertRaisesRegex(hlslres.LaunchError, "'A' and 'B' share a binding"):
            compute("[[vk::binding(0)]] RWStructuredBuffer<int> A; [[vk::binding(0)]] RWStructuredBuffer<int> B;",
                    "A[0] = B[1];").launch()

    def test_renamed_entry_point_and_loose_matrix(self):
        shader = compute("RWStructuredBuffer<float> Out; float4x4 M;", "Out[0] = M[0][1];",
                         flags="-fspv-entrypoint-name=other")
        shader.launch(Out=(out := np.zeros(1, np.float32)), M=np.arange(16, dtype=np.float32))
        self.assertEqual(out[0], 4)


unittest.main()
