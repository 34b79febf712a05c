"""Programs about types, operators, calls and waves, which DXC can compile too."""
import argparse
import shutil
import sys
import time
from collections import Counter
from pathlib import Path

from reducer import reduce

from .datatypes import Unusable
from .generator import generate
from .program import Program
from .toolchain import ROUTES, Toolchain, Trial

BATCH_SIZE = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--route", action="append", choices=list(ROUTES), help="may be repeated; default: all that can be taken")
    add("--dxc", metavar="PROGRAM", help="DXC with a --batch flag, for the route dxc and to validate DXIL")
    add("--no-validation", action="store_true", help="run the outputs without validating them")
    add("--flag", action="append", default=[], help="one more for hlslres-compile, as in --flag=-Gis")


def _write(program: Program, hashes: list[int], source: Path, routes: list[str]) -> list[Trial]:
    source.write_text(program.source() + program.job(hashes))
    return [Trial(program, hashes, source, route) for route in routes if route != "dxc" or program.dialect.suits_dxc]


def _shrink(tools: Toolchain, failed: Trial) -> None:
    program, source = failed.program, failed.source.with_suffix(".reduced.hlsl")

    def still_fails() -> bool:
        try:
            trials = _write(program, program.run(), source, [failed.route]) if program.body.statements else []
        except Unusable:
            return False
        tools.check(trials)
        return any(trial.stage == failed.stage for trial in trials)
    reduce(program.blocks, still_fails)
    _write(program, program.run(), source, [])
    print(f"  reduced to {source}", flush=True)


def _check_batch(tools: Toolchain, seeds: range, routes: list[str]) -> list[list[Trial]]:
    """Gives the trials of each program that takes a route. Only the files of those that fail stay."""
    sources = [tools.work / f"{seed}.hlsl" for seed in seeds]
    programs = [_write(*generate(seed), source, routes) for seed, source in zip(seeds, sources)]
    tools.check([trial for trials in programs for trial in trials])
    for source, trials in zip(sources, programs):
        if all(trial.stage == "done" for trial in trials):
            for file in (source, *(trial.binary for trial in trials)):
                file.unlink()
    return [trials for trials in programs if trials]


def run(args: argparse.Namespace) -> tuple[int, int]:
    routes = args.route or [route for route in ROUTES if route != "dxc" or args.dxc]
    if "dxc" in routes and not args.dxc:
        sys.exit("error: the route dxc needs --dxc")
    for name in ("hlslres-compile", "hlslres-dxil-run", "hlslres-vulkan-run", *filter(None, [args.dxc])):
        if not shutil.which(name):
            sys.exit(f"error: cannot find {name}")
    args.work.mkdir(parents=True, exist_ok=True)
    tools = Toolchain(args.work.resolve(), args.dxc, not args.no_validation, args.flag)
    seeds = range(args.seed, args.seed + args.count)
    passed = failed = 0
    taken: Counter[str] = Counter()
    right: Counter[str] = Counter()
    deadline = time.monotonic() + 60 * args.minutes
    while seeds and failed < args.max_failures and time.monotonic() < deadline:
        for trials in _check_batch(tools, seeds[:BATCH_SIZE], routes):
            taken.update(trial.route for trial in trials)
            right.update(trial.route for trial in trials if trial.stage == "done")
            wrong = [trial for trial in trials if trial.stage != "done"]
            passed, failed = passed + (not wrong), failed + bool(wrong)
            if wrong:
                first = wrong[0]
                print(f"FAIL seed {first.program.seed} -HV {first.program.dialect.version} "
                      f"{','.join(trial.route for trial in wrong)} [{first.stage}] {first.message}", flush=True)
                if args.reduce:
                    _shrink(tools, first)
        seeds = seeds[BATCH_SIZE:]
    for route in routes:
        print(f"{route}: {right[route]} of {taken[route]} right")
    if not (tools.validates and tools.dxc):
        print(f"{'DXIL was' if tools.validates else 'DXIL and SPIR-V were'} NOT validated")
    return passed, failed
