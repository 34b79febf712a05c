#!/usr/bin/env python3
"""Fails unless each labelled pattern has a lit test that fires it alone, and one where it declines.

Reads the output of `hlslres-opt --hlslres-list-patterns` from standard input.
"""
import argparse
import re
import sys
from pathlib import Path

TESTED = re.compile(r"RUN:.*-hlslres-apply-pattern=[\"']label=(\S+) expect=(fire|decline)[\"']")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path, help="the folder of lit tests")
    parser.add_argument("--set", action="append", help="check only the patterns of this set")
    args = parser.parse_args()

    tested = {match for path in args.tests.rglob("*") if path.suffix in (".mlir", ".test", ".ll")
              for match in TESTED.findall(path.read_text(encoding="utf-8", errors="replace"))}
    patterns = [line.rstrip("\n").split("\t") for line in sys.stdin]
    labels = [label for label, name in patterns if not args.set or name in args.set]
    faults = [f"'{label}' has no test with expect={expect}" for label in labels
              for expect in ("fire", "decline") if (label, expect) not in tested]
    faults += [f"'{label}' is in two sets" for label in sorted(set(labels)) if labels.count(label) > 1]
    if not labels:
        faults.append("no pattern was listed")
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
