#!/usr/bin/env python3
"""Fails unless each labelled pattern has a lit test that fires it alone, and one where it declines.

Reads the output of `hlslres-opt --hlslres-list-patterns` from standard input. A family's test with
expect=each or expect=decline counts for all its patterns.
"""
import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

TESTED = re.compile(r"RUN:.*-hlslres-apply-pattern=[\"']label=(\S+) expect=(fire|each|decline)(?: with=\S+)?[\"']")


def find_missing(name: str, families: list[str], sizes: Counter[str], tested: set[tuple[str, str]]) -> Iterator[str]:
    labels = [name, *families]
    # That a family fires says nothing of one pattern, unless there is no other.
    if not any((label, "each") in tested or ((label, "fire") in tested and (label == name or sizes[label] == 1))
               for label in labels):
        yield f"'{name}' has no test with expect=fire" + (", nor its family with expect=each" if families else "")
    if not any((label, "decline") in tested for label in labels):
        yield f"'{name}' has no test with expect=decline"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path, help="the folder of lit tests")
    parser.add_argument("--set", action="append", help="check only the patterns of this set")
    args = parser.parse_args()

    tested = {match for path in args.tests.rglob("*") if path.suffix in (".mlir", ".test", ".ll")
              for match in TESTED.findall(path.read_text(encoding="utf-8", errors="replace"))}
    rows = [line.split("\t") for line in dict.fromkeys(sys.stdin.read().splitlines())]
    rows = [row for row in rows if not args.set or row[1] in args.set]
    sizes = Counter(family for row in rows for family in row[2:])
    faults = [fault for label, _, *families in rows if families or label not in sizes
              for fault in find_missing(label, families, sizes, tested)]
    labels = Counter(label for label, _ in {(row[0], row[1]) for row in rows})
    faults += [f"'{label}' is in two sets" for label in sorted(labels) if labels[label] > 1]
    if not labels:
        faults.append("no pattern was listed")
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
