"""Makes HLSL from a grammar and from real shaders, and checks what hlslres-compile, from $PATH, does with it."""
import argparse
import sys
import zlib
from collections import Counter
from pathlib import Path
from random import Random

import seeds
import sources
from judge import Judge, get_kind
from mutate import mutate
from reducer import reduce_all

BATCH_SIZE = 2000


def write_seeds(options: argparse.Namespace) -> int:
    seeds.write(options.folder, options.count, options.real)
    return 0


def preprocess(options: argparse.Namespace) -> int:
    options.folder.mkdir(parents=True, exist_ok=True)
    sources.preprocess_list(options.list, options.repositories, options.folder)
    return 0


def check(options: argparse.Namespace) -> int:
    originals = sorted(options.mutate.iterdir()) if options.mutate else []

    def make(random: Random) -> str:
        if originals:
            return mutate(random.choice(originals).read_text(errors="replace"), random)
        source = sources.derive_program(random)
        return mutate(source, random) if random.random() < 0.2 else source

    def keep(kind: str, source: str) -> Path:
        path: Path = options.folder / f"{zlib.crc32(kind.encode()):08x}.hlsl"
        path.write_text(source)
        return path

    options.folder.mkdir(parents=True, exist_ok=True)
    judge = Judge(options.checks)
    counts: Counter[str] = Counter()
    smallest: dict[str, str] = {}
    numbers = range(options.seed, options.seed + options.count)
    for start in range(0, len(numbers), BATCH_SIZE):
        batch = [make(Random(seed)) for seed in numbers[start:start + BATCH_SIZE]]
        for source, fault in zip(batch, judge.find_faults(batch)):
            if fault:
                kind = get_kind(fault)
                counts[kind] += 1
                smallest[kind] = min(smallest.get(kind, source), source, key=len)
                keep(kind, smallest[kind])
        print(*(f"{count} {what}," for what, count in sorted(judge.counts.items())), counts.total(), "faults",
              flush=True)
    if options.reduce:
        # Each trial of a crash may take all the time or memory that it is given.
        smallest |= reduce_all({kind: source for kind, source in smallest.items() if "crash" not in kind}, judge)
    for kind, source in sorted(smallest.items()):
        print(f"{keep(kind, source)}: {counts[kind]} times {kind}")
    return bool(counts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    command = commands.add_parser("seeds", help="writes programs, root signatures and containers for libFuzzer")
    command.set_defaults(run=write_seeds)
    command.add_argument("folder", type=Path)
    command.add_argument("--count", type=int, default=1000)
    command.add_argument("--real", type=Path, metavar="FOLDER", help="what `preprocess` has written")

    command = commands.add_parser("preprocess", help="writes the real shaders of a list, each as one file")
    command.set_defaults(run=preprocess)
    command.add_argument("folder", type=Path)
    command.add_argument("list", type=Path)
    command.add_argument("repositories", type=Path)

    command = commands.add_parser("check", help="compiles and validates, and keeps a source for each kind of fault")
    command.set_defaults(run=check)
    command.add_argument("folder", type=Path)
    command.add_argument("--seed", type=int, default=0)
    command.add_argument("--count", type=int, default=BATCH_SIZE)
    command.add_argument("--mutate", type=Path, metavar="FOLDER", help="changes these sources, and derives none")
    command.add_argument("--checks", type=Path, metavar="FOLDER", help="that of wine_dxc.py, which validates DXIL")
    command.add_argument("--reduce", action="store_true", help="shrinks the sources that it keeps")

    options = parser.parse_args()
    return int(options.run(options))


sys.exit(main())
