#!/usr/bin/env python3
"""Checks each #include against the rule of which layer may use which.

Usage: check-layers.py ROOT
"""
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Layer(NamedTuple):
    uses: set[str]
    banned_upstream: tuple[str, ...] = ()


SPIRV = ("mlir/Dialect/SPIRV/",)
LLVM = ("mlir/Dialect/LLVMIR/",)
PASSES = ("mlir/Pass/",)
OPTIONS = ("llvm/Support/CommandLine.h",)
# These headers in lib are open to other layers, but not installed.
SHARED_HEADERS = ("Analysis/", "Support/", "Utils/", "Bindings/Locks/LockEditor.h", "Transforms/Resolve/Inline.h",
                  "Transforms/Legalize/LowerSCF.h", "Target/Debug/", "Target/DXIL/Container/Parts.h",
                  "Target/DXIL/MetadataTags.h")
SYSTEM_HEADERS = ("dlfcn.h", "fcntl.h", "malloc.h", "poll.h", "pthread.h", "spawn.h", "sys/", "unistd.h", "windows.h")
SYSTEM_FILES = ("lib/Support/Posix.cpp", "lib/Support/Windows.cpp")
DIALECT = {"Dialect/HLSLRes"}
ANALYSIS = DIALECT | {"Analysis"}
UTILS = ANALYSIS | {"Utils"}

LAYERS = {
    "Support": Layer(set(), ("mlir/",)),
    "Dialect/HLSLRes": Layer(set(), SPIRV + LLVM + PASSES),
    "Dialect/DXIL": Layer(DIALECT, SPIRV + PASSES),
    "Dialect/SPIRVExt": Layer(DIALECT, LLVM + PASSES),
    "Frontend": Layer(UTILS | {"RootSignature", "Support"}, SPIRV + LLVM + PASSES),
    "Import": Layer(UTILS | {"RootSignature", "Support"}, SPIRV),
    "Analysis": Layer(DIALECT, SPIRV + LLVM + PASSES),
    "Utils": Layer(ANALYSIS, SPIRV + LLVM + PASSES),
    "RootSignature": Layer(ANALYSIS, SPIRV + LLVM + PASSES),
    "Transforms": Layer(UTILS, SPIRV + LLVM),
    "Bindings": Layer(UTILS | {"RootSignature"}, SPIRV + LLVM),
    "Conversion/GPUToHLSLRes": Layer(UTILS | {"Transforms"}, LLVM),
    "Conversion/HLSLResToDXIL": Layer(UTILS | {"Dialect/DXIL"}, SPIRV),
    "Conversion/HLSLResToSPIRV": Layer(UTILS | {"Dialect/SPIRVExt"}, LLVM),
    "Target/Debug": Layer(DIALECT, SPIRV + LLVM + PASSES),
    "Target/DXIL": Layer(DIALECT | {"Dialect/DXIL", "Target/Debug"}, SPIRV + PASSES),
    "Target/SPIRV": Layer(DIALECT | {"Dialect/SPIRVExt", "Target/Debug"}, LLVM + PASSES),
    "Target/Reflection": Layer(ANALYSIS | {"RootSignature"}, SPIRV + LLVM + PASSES),
}
LAYERS["Pipelines"] = Layer({name for name in LAYERS if not name.startswith(("Frontend", "Import", "Target/"))})
LAYERS["Driver"] = Layer(set(LAYERS), OPTIONS)
LAYERS["CAPI"] = Layer(set(LAYERS), OPTIONS)
LAYERS["DXCompiler"] = Layer({"CAPI", "Dialect/DXIL", "Support", "Target/DXIL"}, OPTIONS)
LAYERS["Offload"] = Layer(set(LAYERS))
LAYERS["TransformOps"] = Layer(LAYERS["Pipelines"].uses)
LAYERS["Reducer"] = Layer(set())
LAYERS["Runtime"] = Layer(set(), ("mlir/",))


def find_layer(path: str) -> str | None:
    """The layer of a path below the root."""
    if path == "include/HLSLRes-c/Launch.h":
        return "Runtime"
    if path.startswith("include/HLSLRes-c/"):
        return "CAPI"
    if path == "include/HLSLRes/InitAll.h":
        return "Pipelines"
    if path == "include/HLSLRes/Analysis/RootSignature.h":
        return "RootSignature"
    inner = re.sub("^(lib|include/HLSLRes)/", "", path)
    return next((name for name in LAYERS if inner.startswith(name + "/")), None)


def check_include(path: str, layer: str, header: str, root: Path) -> str | None:
    if header.startswith(SYSTEM_HEADERS) and path not in SYSTEM_FILES:
        return f"{header} belongs behind lib/Support/Platform.h"
    if header.startswith(LAYERS[layer].banned_upstream):
        return f"{layer} may not include {header}"
    # The launch API reports as the compiler's does, which takes only declarations.
    if (path, header) == ("include/HLSLRes-c/Launch.h", "HLSLRes-c/Compile.h"):
        return None
    is_shared = header.startswith(SHARED_HEADERS)
    if is_shared and not path.startswith("lib/"):
        return f"lib/{header} is private"
    if is_shared or header.startswith("HLSLRes"):
        used = find_layer(("lib/" if is_shared else "include/") + header)
        return None if used == layer or used in LAYERS[layer].uses else f"{layer} may not use {used or header}"
    if (root / "lib" / header).exists():
        is_own = path.startswith("lib/") and find_layer("lib/" + header) == layer
        return None if is_own else f"lib/{header} is private"
    neighbour = os.path.normpath(os.path.join(os.path.dirname(path), header))
    if (root / neighbour).exists() and neighbour.startswith("lib/"):
        if find_layer(neighbour) != layer or not path.startswith("lib/"):
            return f"{neighbour} is private"
    return None


def check_file(path: str, root: Path) -> Iterator[str]:
    layer = find_layer(path)
    if layer is None:
        yield f"{path}: belongs to no layer"
        return
    for number, line in enumerate((root / path).read_text().splitlines(), 1):
        include = re.match(r'\s*#?\s*include\s*["<]([^">]+)', line)
        if include and (fault := check_include(path, layer, include[1], root)):
            yield f"{path}:{number}: {fault}"


def main() -> int:
    root = Path(sys.argv[1])
    paths = sorted(file.relative_to(root).as_posix() for folder in ("include", "lib")
                   for file in (root / folder).rglob("*") if file.suffix in (".h", ".cpp", ".td"))
    faults = [fault for path in paths for fault in check_file(path, root)]
    print(*faults, f"{len(paths)} files, {len(faults)} faults", sep="\n")
    return 1 if faults or not paths else 0


if __name__ == "__main__":
    sys.exit(main())
