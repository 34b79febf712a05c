"""Makes random HLSL programs, compiles and runs them, and checks what they compute.

It needs hlslres-compile, hlslres-dxil-run and hlslres-vulkan-run on PATH, and lavapipe as the
Vulkan driver. Exit status: 0 if every program passed.
"""
import argparse
import sys
from pathlib import Path

import language.command
import resources.command


def main() -> int:
    parser = argparse.ArgumentParser(prog="differential", description=__doc__)
    kinds = parser.add_subparsers(required=True)
    for name, command in (("language", language.command), ("resources", resources.command)):
        kind = kinds.add_parser(name, help=command.__doc__, description=command.__doc__)
        kind.set_defaults(run=command.run)
        add = kind.add_argument
        add("work", type=Path, help="where the files of failing programs are left")
        add("--seed", type=int, default=0, help="of the first program; the others count up")
        add("--count", type=int, default=100)
        add("--minutes", type=float, default=float("inf"), help="start no new batch after this long")
        add("--max-failures", type=int, default=3, metavar="N", help="start no new batch after N (default 3)")
        add("--reduce", action="store_true", help="shrink each failing program")
        command.add_arguments(kind)
    args = parser.parse_args()
    passed, failed = args.run(args)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
