"""Compiles each row of a list with DXC and with hlslres-compile, and compares what the results write.

Prints each row that differs or was not compared, and then the totals. See docs/twin-runs.md.
"""
import argparse
import re
import sys
import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

from builds import LEVELS, build_candidates, build_second_witness, build_witnesses
from rows import Row, read_rows
from runs import Result, run_row


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="utils/twin", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("list", type=Path, help="a table with the columns repo, path, profile, entry and args")
    parser.add_argument("repositories", type=Path)
    parser.add_argument("folder", type=Path, help="takes the compiled files; one for each list")
    parser.add_argument("--dxc", type=Path, required=True, help="a program that takes --batch FILE")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="the folder of hlslres-twin")
    parser.add_argument("--compiler", type=Path, help="in place of the hlslres-compile there")
    parser.add_argument("--targets", default="dxil,spirv")
    parser.add_argument("--only", default="", help="a regular expression on a row's number, path, profile and entry")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="takes every Nth row")
    parser.add_argument("--seeds", type=int, default=6)
    parser.add_argument("--seconds", type=int, default=60, help="the time limit of one row")
    parser.add_argument("--at-least", type=float, default=0, metavar="PERCENT",
                        help="the share of rows that each route must compare")
    parser.add_argument("-j", type=int, default=1, dest="jobs")
    return parser.parse_args()


def find_cause(row: Row, route: str) -> str | None:
    known = tomllib.loads(Path(__file__).with_name("known.toml").read_text())["difference"]
    return next((own["cause"] for own in known
                 if route.split(".")[0] in own["targets"] and re.search(f"/({own['shaders']})", str(row))), None)


def report_route(route: str, results: list[tuple[Row, Result]]) -> float:
    """Returns the percentage of rows that were compared."""
    compared = [(row, result) for row, result in results if result.is_compared]
    tried, done = Counter(row.stage for row, _ in results), Counter(row.stage for row, _ in compared)
    explained = sum((Counter(result.explained) for _, result in compared), Counter[str]())
    print(f"{route}: {dict(Counter(result.verdict for _, result in results))}")
    print("  compared:", ", ".join(f"{stage} {done[stage]}/{tried[stage]}" for stage in sorted(tried)))
    if compared:
        values = sum(result.values for _, result in compared)
        reach = mean(result.reached_percent for _, result in compared)
        print(f"  {values} values, of which these differ for a reason: {dict(explained)}")
        print(f"  the data reach {reach:.0f}% of a shader's operations, on average")
    return 100 * len(compared) / len(results)


def main() -> int:
    options = parse_arguments()
    folder, targets = options.folder.resolve(), options.targets.split(",")
    folder.mkdir(parents=True, exist_ok=True)
    rows = [row for row in read_rows(options.list, options.repositories) if re.search(options.only, str(row))]
    rows = rows[::options.every]
    build_witnesses(rows, options.dxc.resolve(), folder)
    build_candidates(rows, (options.compiler or options.bin / "hlslres-compile").resolve(), folder, "spirv" in targets)
    twin = [str(options.bin / "hlslres-twin"), f"--seeds={options.seeds}"]

    def run(row: Row) -> dict[str, Result]:
        routes = [f"{target}.{level}" for target in targets for level in LEVELS
                  if target == "dxil" or row.runs_on_vulkan]
        results = run_row(row, twin, folder, routes, options.seconds)
        different = [route for route in routes if results[route].verdict == "different"]
        if different and build_second_witness(row, options.dxc.resolve(), folder):
            results |= run_row(row, twin, folder, different, options.seconds)
        for route in different:
            if results[route].verdict == "different" and (cause := find_cause(row, route)):
                results[route].verdict, results[route].remarks = "known", [cause]
        return results

    by_route: dict[str, list[tuple[Row, Result]]] = {}
    with ThreadPoolExecutor(options.jobs) as pool:
        for row, results in zip(rows, pool.map(run, rows)):
            for route, result in results.items():
                by_route.setdefault(route, []).append((row, result))
                if result.verdict != "same":
                    print(row, route, result.verdict, *result.remarks[:2], sep="\t", flush=True)
    shares = [report_route(route, results) for route, results in by_route.items()]
    differs = any(result.verdict == "different" for results in by_route.values() for _, result in results)
    return int(differs or not shares or min(shares) < options.at_least)


if __name__ == "__main__":
    sys.exit(main())
