#!/usr/bin/env python3
"""Runs a conformance suite's cases on vkd3d's Direct3D 12, with DXC as the measure.

vkd3d lacks much of Direct3D, so a case counts if it runs right from DXC's container. It must then
run right from ours. hlslres-vkd3d-run comes from $HLSLRES_BIN or PATH. Exit status: 0 if no case failed.
"""
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from conformance_suite import Row, Suite, make_parser


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--dxc", type=Path, required=True, help="runs DXC on each line of `--batch FILE`")
    args = parser.parse_intermixed_args()
    suite = Suite(args, "hlslres-vkd3d-run")
    folder: Path = suite.runner.work / "dxc-vkd3d"
    suite.compile_with_dxc(args.dxc, suite.rows, folder)

    def runs_from_dxc(row: Row) -> bool:
        directory = folder / row["case"]
        return (directory / "case.dxil").exists() and not suite.execute(suite.load(row), directory)

    with ThreadPoolExecutor(args.jobs) as pool:
        rows = [row for row, counts in zip(suite.rows, pool.map(runs_from_dxc, suite.rows)) if counts]
        return suite.report(rows, pool.map(suite.judge, rows),
                            f"vkd3d runs {len(rows)} of {len(suite.rows)} cases right from DXC's containers")


if __name__ == "__main__":
    sys.exit(main())
