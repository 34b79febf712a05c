#!/usr/bin/env python3
"""Executes the DXIL of a conformance suite's cases and compares their buffers.

The suite's own harness compiles each case, validates it if $DXV is set, and judges the buffers;
hlslres-dxil-run, from $HLSLRES_BIN or PATH, computes them. With --dxc the containers are DXC's, for
every case of the suite, so the executor is what is tested. Exit status: 0 if no case failed.
"""
import argparse
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from conformance_suite import Row, Suite, Verdict, find_reason_to_leave_out, make_parser

DXC_IS_EXPECTED_TO_FAIL = re.compile(r"XFAIL: DXC( && DirectX)?\s*$", re.MULTILINE)
# DXC leaves the non-uniform mark off an index that differs between lanes. The buffers are still judged.
UNMARKED_BY_DXC = {"Feature/LocalResources/local_resource_array_dynamic_index.test",
                   "Feature/ResourceControlFlow/divergent-dynamic.test"}
CRASHES_UNOPTIMISED_DXC = "Feature/ResourceArrays/multi-dim-array-subset.test"


def run_our_containers(args: argparse.Namespace) -> int:
    suite = Suite(args, "hlslres-dxil-run")
    with ThreadPoolExecutor(args.jobs) as pool:
        return suite.report(suite.rows, pool.map(suite.judge, suite.rows),
                            f"executed on the CPU, {'' if suite.runner.dxv else 'NOT '}validated")


def run_dxc_containers(args: argparse.Namespace) -> int:
    suite = Suite(args, "hlslres-dxil-run", eligible_only=False)
    folder: Path = suite.runner.work / f"dxc-cpu-{args.opt}"
    present = [row for row in suite.rows if (suite.runner.cases_dir / row["case"]).exists()]
    suite.compile_with_dxc(args.dxc, present, folder, "-Od" if args.opt == "O0" else "-O3")

    def judge(row: Row) -> Verdict:
        if row not in present:
            return Verdict(left_out=f"has no file in the suite: {row['excluded']}")
        case, directory = suite.load(row), folder / row["case"]
        if reason := find_reason_to_leave_out(case):
            return Verdict(left_out=reason)
        if not (directory / "case.dxil").exists():
            # Only a known rejection is excused, or a broken DXC would go unnoticed.
            if row["dxil_dxc"] == "compile" or (args.opt, row["case"]) == ("O0", CRASHES_UNOPTIMISED_DXC):
                return Verdict(left_out="is rejected by DXC")
            return Verdict("DXC wrote no container; see log.txt")
        failure = suite.execute(case, directory, *["allow-unmarked-indices"] * (row["case"] in UNMARKED_BY_DXC))
        if failure and DXC_IS_EXPECTED_TO_FAIL.search(case.path.read_text(encoding="utf-8")):
            return Verdict(left_out=f"is marked as failing with DXC: {failure}")
        return Verdict(failure)

    with ThreadPoolExecutor(args.jobs) as pool:
        return suite.report(suite.rows, pool.map(judge, suite.rows), "DXC's containers, executed on the CPU", folder)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--dxc", type=Path, metavar="PATH", help="runs DXC on each line of `--batch FILE`")
    args = parser.parse_intermixed_args()
    return run_dxc_containers(args) if args.dxc else run_our_containers(args)


if __name__ == "__main__":
    sys.exit(main())
