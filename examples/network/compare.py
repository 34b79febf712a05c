#!/usr/bin/env python3
"""Runs a program of tosa or linalg on Vulkan and, by stock passes alone, on the CPU.

It fails unless both print the same numbers.
"""
import argparse
import math
import re
import subprocess
import sys
from pathlib import Path

FOR_CPU = """builtin.module(
  func.func(tosa-to-linalg-named, tosa-to-linalg, tosa-to-arith{include-apply-rescale}, tosa-to-tensor),
  convert-elementwise-to-linalg, canonicalize,
  one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops
                     function-boundary-type-conversion=identity-layout-map},
  convert-linalg-to-loops, expand-strided-metadata, lower-affine, arith-expand, convert-math-to-libm,
  convert-scf-to-cf, convert-to-llvm, reconcile-unrealized-casts)"""


def output_of(*command: str | Path, given: str = "") -> str:
    done = subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{command[0]} has failed")
    return done.stdout


def run(program: str, llvm: Path, *libraries: Path) -> list[float]:
    """The numbers of the memrefs that the program prints."""
    libraries += (llvm / "lib/libmlir_runner_utils.so", llvm / "lib/libmlir_c_runner_utils.so")
    printed = output_of(llvm / "bin/mlir-runner", "--entry-point-result=void",
                        *(f"--shared-libs={library}" for library in libraries), given=program)
    return [float(word) for word in re.findall(r"[^\s\[\],]+", re.sub(r"Unranked.*", "", printed))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="where HLSLRes is installed, or its build folder")
    parser.add_argument("program", type=Path, nargs="?", default=Path(__file__).with_name("network.mlir"))
    parser.add_argument("--llvm", type=Path, default=Path("/usr/lib/llvm-22"))
    args = parser.parse_args()

    on_gpu = run(output_of(args.prefix / "bin/hlslres-opt", args.program, "--hlslres-runner-pipeline"),
                 args.llvm, args.prefix / "lib/libhlslres-vulkan-runtime.so")
    on_cpu = run(output_of(args.llvm / "bin/mlir-opt", args.program, "-p", " ".join(FOR_CPU.split())), args.llvm)
    if not on_cpu or len(on_gpu) != len(on_cpu):
        sys.exit(f"the GPU has printed {len(on_gpu)} numbers, and the CPU {len(on_cpu)}")
    for index, (ours, theirs) in enumerate(zip(on_gpu, on_cpu)):
        if not math.isclose(ours, theirs, rel_tol=1e-4, abs_tol=1e-6):
            sys.exit(f"number {index} is {ours} on the GPU, but {theirs} on the CPU")
    print(f"the GPU and the CPU agree on all {len(on_cpu)} numbers")


if __name__ == "__main__":
    main()
