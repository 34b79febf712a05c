#!/usr/bin/env python3
"""Measures hlslres-compile against its peers, and prints a Markdown table.

docs/performance.md explains the rows. Nothing else should run meanwhile.
"""
import argparse
import re
import shlex
import shutil
import tempfile
from pathlib import Path

import chart
import growth
import kernels
import llvm_ir
import passes
import permutations
import production
import shader_list
from bench import ROOT, Bench

# The first two come early because a child's peak memory starts at its parent's, which the others raise.
PARTS = ["ir", "growth", "production", "permutations", "kernels", "passes"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"some of: {' '.join(PARTS)}")
    parser.add_argument("--compiler", type=Path, default=ROOT / "build/bin/hlslres-compile")
    parser.add_argument("--list", type=Path, help="a table of real shaders, in place of our nine kernels")
    parser.add_argument("--repositories", type=Path, default=Path(), help="the folder of the list's repositories")
    parser.add_argument("--flags", type=shlex.split, default=[], help="more flags for each shader of the list")
    parser.add_argument("--dxc", type=Path, help="a program that times DXC on a file of command lines")
    parser.add_argument("--glslang", default=shutil.which("glslang") or shutil.which("glslangValidator"))
    parser.add_argument("--ir", type=Path, help="a folder of .ll files, in place of our test shaders")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--write", action="store_true", help="update docs/performance.md and its chart")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    if arguments.write and set(arguments.parts) != set(PARTS):
        parser.error("--write needs all the parts")
    return arguments


def main() -> None:
    args = parse_arguments()
    shaders = shader_list.read(args.list, args.repositories, args.flags) if args.list else shader_list.own_kernels()
    table = "| Work | Result |\n|---|---|\n"
    print(table, end="")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.compiler.resolve(), Path(scratch), args.repeats, args.glslang)
        parts = {"production": production.rows(bench, shaders, args.dxc),
                 "permutations": permutations.rows(bench, shaders, args.dxc), "kernels": kernels.rows(bench),
                 "growth": growth.rows(bench), "ir": llvm_ir.rows(bench, args.ir), "passes": passes.rows(bench)}
        lines = dict.fromkeys(parts, "")
        for name in args.parts:
            for work, result in parts[name]:
                print(line := f"| {work} | {result} |", flush=True)
                lines[name] += line + "\n"
    if args.write:
        page = ROOT / "docs/performance.md"
        tables = (table + rows for rows in lines.values())  # The page has one for each part, in this order.
        page.write_text(re.sub(r"\| Work \| Result \|\n(\|.*\n)+", lambda _: next(tables), page.read_text()))
        speedups = dict(sorted(bench.speedups.items()))
        page.with_suffix(".svg").write_text(chart.draw("Times as fast as the peer", speedups))


if __name__ == "__main__":
    main()
