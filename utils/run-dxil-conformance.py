#!/usr/bin/env python3
"""Executes the DXIL of a conformance suite's cases and compares their buffers.

The suite's own harness compiles each case, validates it if $DXV is set, and judges the buffers;
hlslres-dxil-run, from $HLSLRES_BIN or PATH, computes them. Exit status: 0 if no case failed.
"""
import sys
from concurrent.futures import ThreadPoolExecutor

from conformance_jobs import Suite, make_parser


def main() -> int:
    args = make_parser(__doc__).parse_intermixed_args()
    suite = Suite(args, "hlslres-dxil-run")
    with ThreadPoolExecutor(args.jobs) as pool:
        return suite.report(suite.rows, pool.map(suite.judge, suite.rows),
                            f"executed on the CPU, {'' if suite.runner.dxv else 'NOT '}validated")


if __name__ == "__main__":
    sys.exit(main())
