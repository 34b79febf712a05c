"""Programs about buffers, handles and bindings, from HLSL and from clang's IR. $DXV validates DXIL."""
import argparse
import os
import shutil
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Iterator

from reducer import reduce

from .generator import Generator, Limits
from .jobs import Failure
from .program import Program
from .toolchain import ROUTES, RUNNERS, Output, Toolchain

BATCH_SIZE = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--clang", default="clang-22", help="for every route but hlsl")
    add("--route", action="append", choices=ROUTES, help="may be repeated; default: all")
    add("--api", action="append", choices=list(RUNNERS), help="may be repeated; default: both")
    add("--divergent-arrays", action="store_true",
        help="let threads index resource arrays differently, which needs a recent lavapipe")


def check_batch(tools: Toolchain, programs: list[Program], work: Path
                ) -> Iterator[tuple[Program, Failure | None]]:
    failures: dict[int, Failure | None] = {}
    outputs: list[Output] = []
    for program in programs:
        try:
            outputs += list(tools.build(program, work / str(program.seed)))
        except Failure as failure:
            failures[program.seed] = failure
    try:
        tools.execute(outputs)
    except Failure as failure:
        singly = {program.seed: tools.check(program, work / str(program.seed))
                  for program in programs if program.seed not in failures}
        failures |= singly if any(singly.values()) else dict.fromkeys(singly, failure)
    return ((program, failures.get(program.seed)) for program in programs)


def shrink(tools: Toolchain, program: Program, failure: Failure, folder: Path) -> None:
    tools = replace(tools, routes=[failure.route], apis=[failure.api])

    def still_fails() -> bool:
        found = tools.check(program, folder)
        return found is not None and found.stage == failure.stage
    reduce(program.blocks, still_fails)
    print(f"  reduced to {folder}: {tools.check(program, folder)}", flush=True)


def run(args: argparse.Namespace) -> tuple[int, int]:
    tools = Toolchain(args.clang, args.route or ROUTES, args.api or list(RUNNERS),
                      os.environ.get("DXV"))
    for name in (*[tools.clang] * (tools.routes != ["hlsl"]), "hlslres-compile", *map(RUNNERS.__getitem__, tools.apis)):
        if not shutil.which(name):
            sys.exit(f"error: cannot find {name}")
    limits = Limits(tools.uses_clang22(), args.divergent_arrays)
    seeds = range(args.seed, args.seed + args.count)
    passed = failed = 0
    deadline = time.monotonic() + 60 * args.minutes
    while seeds and failed < args.max_failures and time.monotonic() < deadline:
        programs = [Generator(seed, limits).generate() for seed in seeds[:BATCH_SIZE]]
        seeds = seeds[BATCH_SIZE:]
        for program, failure in check_batch(tools, programs, args.work):
            folder = args.work / str(program.seed)
            if not failure:
                passed += 1
                shutil.rmtree(folder)
                continue
            failed += 1
            print(f"FAIL seed {program.seed} {failure.route} {failure.api} {failure}", flush=True)
            if args.reduce and failure.route:
                shrink(tools, program, failure, folder / "reduced")
    print(f"DXIL was {'' if tools.dxv else 'NOT '}validated")
    return passed, failed
