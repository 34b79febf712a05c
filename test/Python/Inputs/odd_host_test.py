"""Calls the package from small stacks, in a process that ignores SIGCHLD.

The arguments are sound bytecode, its DXIL, and bytecode that crashes MLIR's reader.
"""
import signal
import sys
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import hlslres

BYTECODE, DXIL, DAMAGED = (Path(name).read_bytes() for name in sys.argv[1:])
WITHIN, BEYOND = 4000, 5000


def on_small_stack(function, *arguments, **options):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *arguments, **options).result()


def parentheses(depth):
    return f"RWBuffer<uint> B; [numthreads(1, 1, 1)] void main() {{ B[0] = {'(' * depth}B[1]{')' * depth}; }}"


def brackets(depth):
    return f"module attributes {{test.deep = {'[' * depth}{']' * depth}}} {{}}"


def structs(depth):
    return ("struct S0 { float x; };" + "".join(f"struct S{n + 1} {{ S{n} x; }};" for n in range(depth))
            + f"RWStructuredBuffer<S{depth}> B; [numthreads(1, 1, 1)] void main() {{ B[0] = B[1]; }}")


class OddHost(unittest.TestCase):
    def test_deep_source_on_many_threads(self):
        for target in "vulkan", "d3d12":
            with ThreadPoolExecutor(4) as pool:
                shaders = [pool.submit(hlslres.compile, parentheses(WITHIN), target=target) for _ in range(4)]
            self.assertEqual({shader.result().binary for shader in shaders},
                             {hlslres.compile(parentheses(0), target=target).binary})

    def test_deep_module(self):
        self.assertIn("[" * WITHIN, on_small_stack(hlslres.run_pipeline, brackets(WITHIN), "canonicalize"))

    def test_deep_reflection(self):
        self.assertEqual(on_small_stack(hlslres.compile, structs(61)).reflection,
                         hlslres.compile(structs(61)).reflection)

    def test_nesting_beyond_the_limits(self):
        with self.assertRaisesRegex(hlslres.CompileError, "than 4096 deep"):
            on_small_stack(hlslres.compile, parentheses(BEYOND))
        with self.assertRaisesRegex(hlslres.CompileError, "than 4096 deep"):
            on_small_stack(hlslres.run_pipeline, brackets(BEYOND), "canonicalize")

    def test_bytecode(self):
        """It is first read in a child, whose exit status this host never learns."""
        self.assertEqual(on_small_stack(hlslres.compile, BYTECODE, target="d3d12", name="a.mlirbc").binary, DXIL)
        with self.assertRaisesRegex(hlslres.CompileError, "cannot read MLIR bytecode"):
            on_small_stack(hlslres.compile, DAMAGED, name="a.mlirbc")


signal.signal(signal.SIGCHLD, signal.SIG_IGN)
threading.stack_size(128 << 10)
unittest.main(argv=sys.argv[:1])
