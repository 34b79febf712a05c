#!/usr/bin/env python3
"""Compiles different shaders again and again in one process, and fails if its memory grows.

It does so through the Python package, and so the C API, and then through libdxcompiler.so. Every fifth shader has an
error. The memory after the first fifth of them is compared with that at the end.
"""
import argparse
import ctypes
import importlib
import resource
import sys
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Whether a source compiles, for Vulkan or not.
Compiler = Callable[[str, bool], bool]


def is_sound(number: int) -> bool:
    return number % 5 != 4


def make_source(number: int) -> str:
    """Its names, types and constants are its own, so that whatever keeps those grows."""
    return f"""struct Item{number} {{ float4 values[{1 + number % 100}]; }};
        RWStructuredBuffer<Item{number}> Items{number};
        template <typename T> T scale{number}(T x) {{ return x * {number}.5; }}
        [numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) {{
          for (uint n = 0; n < i; ++n) Items{number}[n].values[0] += scale{number}(Items{number}[i].values[0]);
          {"" if is_sound(number) else "missing();"}
        }}"""


def load_package(build: Path) -> Compiler:
    sys.path.insert(0, str(build / "lib/python3/dist-packages"))
    package = importlib.import_module("hlslres")

    def compiles(source: str, for_vulkan: bool) -> bool:
        try:
            return bool(package.compile(source, target="vulkan" if for_vulkan else "d3d12"))
        except package.CompileError:
            return False
    return compiles


class Buffer(ctypes.Structure):
    _fields_ = [("data", ctypes.c_char_p), ("size", ctypes.c_size_t), ("code_page", ctypes.c_uint32)]


def call_method(instance: ctypes.c_void_p, index: int, *arguments: object) -> None:
    table = ctypes.cast(instance, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
    if ctypes.CFUNCTYPE(ctypes.c_int32)(table[index])(instance, *arguments) < 0:
        raise RuntimeError(f"method {index} failed")


def load_dxcompiler(build: Path) -> Compiler:
    library = ctypes.CDLL(str(build / "lib/libdxcompiler.so"))
    compiler_class, compiler_interface, result_interface = (uuid.UUID(text).bytes_le for text in (
        "73E22D93-E6CE-47F3-B5BF-F0664F39C1B0", "228B4687-5A6A-4730-900C-9702B2203F54",
        "58346CDA-DDE7-4497-9461-6F87AF5E0659"))
    release, run, get_status = 2, 3, 3

    def compiles(source: str, for_vulkan: bool) -> bool:
        compiler, result, status = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_int32()
        if library.DxcCreateInstance(compiler_class, compiler_interface, ctypes.byref(compiler)) < 0:
            raise RuntimeError("there is no compiler")
        words = ["-T", "cs_6_5", *(["-spirv"] if for_vulkan else [])]
        call_method(compiler, run, ctypes.byref(Buffer(source.encode(), len(source), 0)),
                    (ctypes.c_wchar_p * len(words))(*words), len(words), None, result_interface, ctypes.byref(result))
        call_method(result, get_status, ctypes.byref(status))
        call_method(result, release)
        call_method(compiler, release)
        return status.value >= 0
    return compiles


def get_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def repeat(compiles: Compiler, numbers: range, threads: int) -> None:
    def work(first: int) -> None:
        for number in numbers[first::threads]:
            if compiles(make_source(number), number % 2 == 0) != is_sound(number):
                raise RuntimeError(f"shader {number} has the wrong outcome")

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, range(threads)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--count", type=int, default=10000)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--megabytes", type=float, default=4, help="the growth that passes")
    options = parser.parse_args()
    has_grown = False
    for name, load in ("Python", load_package), ("libdxcompiler.so", load_dxcompiler):
        compiles, fifth = load(options.build.resolve()), options.count // 5
        repeat(compiles, range(fifth), options.threads)
        early = get_megabytes()
        repeat(compiles, range(fifth, options.count), options.threads)
        print(f"{name}: {early:.1f} MB after {fifth} compilations, {get_megabytes():.1f} MB after {options.count}")
        has_grown |= get_megabytes() - early > options.megabytes
    return has_grown


sys.exit(main())
