"""Gives hlslres-compile, from $PATH, inputs at and beyond its limits, with 2 GB of memory.

A case fails if the compiler crashes, runs out of memory or time, or gives another answer than it must.
"""
import argparse
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import growth
import limits
from case import EITHER, Case

MEMORY_KIB = 2 << 20
TARGETS: dict[str, list[str]] = {"dxil": [], "spirv": ["-spirv", "-fspv-target-env=vulkan1.3"]}


def is_right(case: Case, status: int, error: str, has_output: bool) -> bool:
    if status == 0:
        return has_output and not case.error
    if status != 1 or has_output or not error or "out of memory" in error:
        return False
    if case.error is EITHER:
        return bool(re.search(r":\d+:\d+: error: ", error))
    return bool(case.error) and str(case.error) in error


def write(case: Case, folder: Path) -> None:
    made = case.make()
    for name, text in ({"input.hlsl": made} if isinstance(made, str) else made).items():
        (folder / name).write_text(text)


def run(case: Case, target: str, source: Path, seconds: int) -> bool:
    folder = source.parent
    output = folder / f"{target}.out"
    with (folder / "messages").open("w+", errors="replace") as messages:
        process = subprocess.Popen(["sh", "-c", f'ulimit -v {MEMORY_KIB}; ulimit -t {seconds}; exec "$@"', "sh",
                                    "hlslres-compile", source.name, "-T", "cs_6_6", *TARGETS[target], *case.flags,
                                    "-Fo", output], cwd=folder, stderr=messages)
        _, ending, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(ending)
        messages.seek(0)
        error = next((line.strip() for line in messages if "error: " in line), "")
    passes = is_right(case, process.returncode, error, output.exists())
    print(f"{'ok  ' if passes else 'FAIL'} {case.name}, {target}: {usage.ru_utime + usage.ru_stime:.1f} s, "
          f"{usage.ru_maxrss >> 10} MB, status {process.returncode} {error[:150]}", flush=True)
    return passes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a regular expression on the names of cases")
    parser.add_argument("--seconds", type=int, default=30, help="of CPU time for each run")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="takes the files of the last case")
    options = parser.parse_args()
    results = []
    for case in limits.CASES + growth.CASES:
        if not re.search(options.only, case.name):
            continue
        with TemporaryDirectory() as scratch:
            # A child starts with its parent's peak of memory, so large inputs are made in a process of their own.
            writer = multiprocessing.get_context("fork").Process(target=write, args=(case, Path(scratch)))
            writer.start()
            writer.join()
            source, = Path(scratch).glob("input.*")
            results += [run(case, target, source, options.seconds) for target in case.targets]
            if options.keep:
                shutil.copytree(scratch, options.keep, dirs_exist_ok=True)
    print(f"{sum(results)} passed, {len(results) - sum(results)} failed")
    return not results or not all(results)


sys.exit(main())
