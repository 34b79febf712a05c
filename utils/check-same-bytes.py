#!/usr/bin/env python3
"""Checks that shaders compile to the same bytes in every way of running the compiler.

The first compiler runs once for each shader, and in batches from other folders on one and on four
threads. Each further compiler, such as a debug build, runs one batch.
"""
import argparse
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

Outputs = dict[str, bytes]
TARGETS: dict[str, list[str]] = {"dxil": [], "spv": ["-spirv", "-fspv-target-env=vulkan1.3"]}


def compile_all(compiler: Path, shaders: list[Path], threads: int | None) -> Outputs:
    """Starts one process for each shader if `threads` is None."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "out").mkdir()
        jobs: list[list[str]] = []
        for index, shader in enumerate(shaders):
            if shader.suffix == ".hlsl":
                source = [str(shader.resolve()), "-Tcs_6_6"]
            else:
                source = [Path(shutil.copy(shader, folder / f"{index}.ll")).name]
            for suffix, flags in TARGETS.items():
                output = f"out/{index}.{suffix}"
                jobs.append([*source, *flags, "-Fo", output, "-Fre", f"{output}.json"])
        (folder / "jobs").write_text("".join(shlex.join(job) + "\n" for job in jobs))
        runs: list[list[str]] = [["--batch=jobs", f"-j{threads}"]] if threads else jobs
        for arguments in runs:
            done = subprocess.run([compiler.resolve(), *arguments], cwd=folder, capture_output=True, text=True)
            # A refused shader has no output, which must be so every time.
            if done.returncode not in (0, 1) or "Sanitizer" in done.stderr:
                sys.exit(f"{compiler} crashed:\n{done.stderr[-4000:]}")
        return {path.name: path.read_bytes() for path in (folder / "out").iterdir()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compilers", type=Path, nargs="+")
    parser.add_argument("--ir", type=Path, nargs="+", default=[], help="folders of .ll files")
    parser.add_argument("--hlsl", type=Path, nargs="+", default=[], help="folders of compute shaders")
    args = parser.parse_args()
    shaders = sorted(path for folder in args.ir for path in folder.rglob("*.ll"))
    shaders += sorted(path for folder in args.hlsl for path in folder.rglob("*.hlsl"))
    first, *others = args.compilers
    expected = compile_all(first, shaders, None)
    differences = 0
    for compiler, threads in [(first, 1), (first, 4), *((other, 2) for other in others)]:
        actual = compile_all(compiler, shaders, threads)
        for name in sorted(expected.keys() | actual.keys()):
            if expected.get(name) != actual.get(name):
                differences += 1
                print(f"{compiler} -j{threads} differs: {name} of {shaders[int(name.partition('.')[0])]}")
    print(f"{len(shaders)} shaders, {len(expected)} outputs, {differences} differences")
    return 1 if differences or not expected else 0


if __name__ == "__main__":
    sys.exit(main())
