#!/usr/bin/env python3
"""Shows that twin runs can fail: builds the compiler with one fault at a time, and looks for a row that finds it.

The sources stay as they are. FOLDER must hold the witnesses that a run of `utils/twin` on LIST has left.
"""
import argparse
import json
import random
import shlex
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from builds import build_candidates
from rows import Row, read_rows
from runs import run_row

ROOT = Path(__file__).resolve().parents[2]
ROWS_AT_ONCE = 40


class Fault(NamedTuple):
    name: str
    route: str
    file: str
    right: str
    wrong: str


def build_compiler(fault: Fault, build: Path, scratch: Path) -> Path:
    """The linker takes the changed file's definitions, since they come first."""
    source = ROOT / "lib" / fault.file
    text = source.read_text()
    if fault.right not in text:
        sys.exit(f"{source} no longer holds '{fault.right}'")
    changed, program = scratch / source.name, scratch / "hlslres-compile"
    changed.write_text(text.replace(fault.right, fault.wrong))
    units = json.loads((build / "compile_commands.json").read_text())
    unit = next(own for own in units if str(source) in own["file"] + Path(own["file"]).read_text())
    words = shlex.split(unit["command"])
    subprocess.run([*words[:words.index("-o")], "-w", f"-I{source.parent}", "-c", changed, "-o", f"{changed}.o"],
                   cwd=build, check=True)
    listed = subprocess.check_output(["ninja", "-t", "commands", "-s", "bin/hlslres-compile"], cwd=build, text=True)
    linker, *flags = listed.split("&&")[1].split()
    subprocess.run([linker, f"{changed}.o", "-Wl,--allow-multiple-definition", *flags, "-o", program],
                   cwd=build, check=True)
    return program


def find_changed_rows(rows: list[Row], route: str, compilers: list[Path], folders: list[Path]) -> Iterator[Row]:
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = sorted(rows[start:start + ROWS_AT_ONCE], key=lambda row: row.number)
        for compiler, folder in zip(compilers, folders):
            build_candidates(some, compiler, folder, route.startswith("spirv"))
        for row in some:
            files = [folder / f"{row.number}.ours.{route}" for folder in folders]
            if all(map(Path.exists, files)) and len(set(map(Path.read_bytes, files))) > 1:
                yield row


def is_found(fault: Fault, rows: list[Row], build: Path, folder: Path, scratch: Path) -> bool:
    """A row counts only if the right compiler passes it."""
    for witness in folder.glob("*.dxc.*"):
        (scratch / witness.name).symlink_to(witness)
    compilers = [build / "bin/hlslres-compile", build_compiler(fault, build, scratch)]
    count = 0
    for count, row in enumerate(find_changed_rows(rows, fault.route, compilers, [folder, scratch]), 1):
        verdicts = (run_row(row, [str(build / "bin/hlslres-twin")], place, [fault.route], 60)[fault.route].verdict
                    for place in (scratch, folder))
        if next(verdicts) == "different" and next(verdicts) == "same":
            print(f"{fault.name}: found by changed shader {count}, {row}", flush=True)
            return True
    print(f"{fault.name}: NOT FOUND in {count} changed shaders", flush=True)
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("list", "repositories", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--only", default="", help="a part of a fault's name")
    options = parser.parse_args()
    rows = read_rows(options.list, options.repositories)
    random.Random(0).shuffle(rows)
    found = []
    records = tomllib.loads(Path(__file__).with_name("faults.toml").read_text())["fault"]
    for fault in (Fault(**record) for record in records if options.only in record["name"]):
        with TemporaryDirectory() as scratch:
            found.append(is_found(fault, rows, options.build.resolve(), options.folder.resolve(), Path(scratch)))
    print(f"{sum(found)} of {len(found)} faults found")
    return int(not found or not all(found))


if __name__ == "__main__":
    sys.exit(main())
