#!/usr/bin/env python3
"""Runs clang-tidy over every C and C++ source of a build.

Usage: clang-tidy.py BUILD [FOLDER...]

Walking MLIR's headers takes ten times as long as walking one of our files, so the sources of each
target are checked as one translation unit, and the small libraries share one.
"""
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Entry = dict[str, str]
MOST_SOURCES_OF_SMALL_LIBRARY = 20


def split_unity(entry: Entry) -> list[Entry]:
    """One entry for each source that a unity build has joined."""
    path = Path(entry["file"])
    if path.parent.name != "Unity":
        return [entry]
    return [{**entry, "file": name} for name in re.findall(r'#include "(.*)"', path.read_text())]


def group_by_target(entries: list[Entry], folders: list[str]) -> list[list[Entry]]:
    targets: dict[str, list[Entry]] = defaultdict(list)
    for entry in (source for unit in entries for source in split_unity(unit)):
        if any(Path(entry["file"]).is_relative_to(ROOT / top) for top in folders):
            targets[entry["command"].rpartition(" -o ")[2].partition(".dir/")[0]].append(entry)
    return sorted(targets.values(), key=len, reverse=True)


def is_small_library(target: list[Entry]) -> bool:
    source = Path(target[0]["file"])
    # TableGen gives every dialect the same private names.
    return (len(target) <= MOST_SOURCES_OF_SMALL_LIBRARY and "-include-pch" in target[0]["command"]
            and source.is_relative_to(ROOT / "lib") and not source.is_relative_to(ROOT / "lib/Dialect"))


def group_into_units(targets: list[list[Entry]]) -> list[list[list[Entry]]]:
    small = [target for target in targets if is_small_library(target)]
    alone = [[target] for target in targets if not is_small_library(target)]
    return [small, *alone] if small else alone


def find_problems(entries: list[Entry]) -> str | None:
    commands = [shlex.split(entry["command"].rpartition(" -o ")[0])[1:] for entry in entries]
    definitions = sorted({word for command in commands for word in command if word.startswith("-D")})
    with tempfile.NamedTemporaryFile("w", suffix=Path(entries[0]["file"]).suffix) as unit:
        # A source can belong to two libraries.
        unit.writelines(dict.fromkeys(f'#include "{entry["file"]}"\n' for entry in entries))
        unit.flush()
        done = subprocess.run(
            ["clang-tidy-22", "--quiet", f"--config-file={ROOT}/.clang-tidy", unit.name, "--",
             *commands[0], *definitions],
            cwd=entries[0]["directory"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.stdout if done.returncode else None


def count_failures(targets: list[list[Entry]]) -> int:
    problems = find_problems([entry for target in targets for entry in target])
    if problems is None:
        return 0
    if len(targets) == 1:
        print(problems, flush=True)
        return 1
    # Two libraries may use one private name, so only a library alone can fail.
    print(f"clang-tidy: checking {len(targets)} libraries apart, which do not pass together", flush=True)
    return sum(count_failures([target]) for target in targets)


def main() -> int:
    entries = json.loads((Path(sys.argv[1]) / "compile_commands.json").read_text())
    targets = group_by_target(entries, sys.argv[2:] or ["lib", "tools", "test"])
    checked = {Path(entry["file"]) for target in targets for entry in target}
    # check-windows.sh has this one.
    checked_elsewhere = {ROOT / "lib/Support/Windows.cpp"}
    missed = [] if sys.argv[2:] else sorted(set(ROOT.glob("lib/**/*.cpp")) - checked - checked_elsewhere)
    for path in missed:
        print(f"{path}: error: the build does not compile it")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failed = sum(pool.map(count_failures, group_into_units(targets)))
    print(f"clang-tidy: {sum(map(len, targets))} files of {len(targets)} targets; {failed} targets failed")
    return 1 if failed or missed or not targets else 0


if __name__ == "__main__":
    sys.exit(main())
