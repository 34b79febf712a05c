"""Selects, compiles, executes and judges the cases of a conformance suite, for the scripts that run their DXIL."""
import argparse
import importlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from conformance_jobs import Job, RootSignature

Row = dict[str, str]
VULKAN_ONLY = re.compile(r"REQUIRES: Vulkan|UNSUPPORTED: (!Vulkan|(\w+ \|\| )*DirectX)\s*$", re.MULTILINE)


class Harness:
    """The modules in the suite's `harness` folder."""

    def __init__(self, suite: Path) -> None:
        sys.dont_write_bytecode = True
        sys.path.insert(0, str(suite))
        self.package: Any = importlib.import_module("harness")
        self.case, self.compare, self.manifest, self.pipeline, self.stages = (
            importlib.import_module(f"harness.{name}")
            for name in ("case", "compare", "manifest", "pipeline", "stages"))


class Verdict(NamedTuple):
    """A case passed if it has neither."""
    failure: str | None = None
    left_out: str | None = None


def find_reason_to_leave_out(case: Any) -> str | None:
    if VULKAN_ONLY.search(case.path.read_text(encoding="utf-8")):
        return "states its result for Vulkan only"
    if not case.pipeline.get("Results") and not case.checks_output:
        return "states no expected buffer"
    return None


def make_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add("suite", type=Path, help="the folder with cases/, harness/ and manifest.tsv")
    add("filters", nargs="*", metavar="NAME", help="run the cases whose path contains any NAME")
    add("--group", action="append", help="may be repeated")
    add("--clang", metavar="PATH", help="makes the LLVM IR that is compiled (default clang-22)")
    add("--from-hlsl", dest="compiler", action="store_const", const="from-hlsl", default="hlslres",
        help="compile the source instead")
    add("--opt", default="O3", choices=["O0", "O3"])
    add("-j", "--jobs", type=int, default=os.cpu_count())
    add("--work", type=Path, metavar="DIR", help="where each case's files are kept")
    return parser


class Suite:
    """The selected cases, and the program that executes their containers."""

    def __init__(self, args: argparse.Namespace, program: str, eligible_only: bool = True) -> None:
        executor = shutil.which(program, path=os.environ.get("HLSLRES_BIN") or None)
        if not executor:
            sys.exit(f"error: cannot find {program}; set HLSLRES_BIN to its folder")
        self.executor = os.path.abspath(executor)
        if not (args.suite / "harness").is_dir():
            sys.exit(f"error: {args.suite} has no harness folder")
        self.harness = harness = Harness(args.suite)
        try:
            self.runner = harness.stages.Runner(
                args.suite / "cases", args.work or harness.stages.default_work(), args.compiler, "dxil",
                args.clang, args.opt)
            self.rows: list[Row] = [
                row for row in harness.manifest.read(args.suite / "manifest.tsv")
                if (not eligible_only or harness.manifest.is_eligible(row, self.runner))
                and (not args.group or row["group"] in args.group)
                and (not args.filters or any(name in row["case"] for name in args.filters))]
        except harness.package.SetupError as error:
            sys.exit(f"error: {error}")
        if not self.rows:
            sys.exit("error: no case is selected")

    def load(self, row: Row) -> Any:
        return self.harness.case.load(self.runner.cases_dir / row["case"])

    def run_tool(self, command: list[str], directory: Path) -> str:
        done = subprocess.run(command, cwd=directory, capture_output=True, text=True, errors="replace",
                              timeout=self.runner.timeout)
        if done.returncode:
            errors = [line for line in done.stderr.splitlines() if "error" in line]
            raise ChildProcessError(errors[0] if errors else f"status {done.returncode}")
        return done.stdout

    def compile_with_dxc(self, dxc: Path, rows: list[Row], folder: Path, *flags: str) -> None:
        """Writes case.dxil into each case's subfolder, unless DXC rejects the case."""
        lines = []
        for row in rows:
            case, directory = self.load(row), folder / row["case"]
            directory.mkdir(parents=True, exist_ok=True)
            (directory / "case.hlsl").write_text(case.source, encoding="utf-8")
            (directory / "case.dxil").unlink(missing_ok=True)
            lines.append(shlex.join([f"{directory}/case.hlsl", *case.neutral_flags, *flags,
                                     "-Fo", f"{directory}/case.dxil"]))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "jobs.txt").write_text("\n".join(lines) + "\n")
        with (folder / "log.txt").open("w") as log:
            subprocess.run([dxc.absolute(), "--batch", folder / "jobs.txt"], check=True, stdout=log)

    def execute(self, case: Any, directory: Path, *directives: str) -> str | None:
        """What is wrong with the results of the folder's case.dxil, if anything is."""
        harness = self.harness
        try:
            job = Job(harness, case.pipeline, RootSignature((directory / "case.dxil").read_bytes()))
            (directory / "case.job").write_text("\n".join([*directives, *job.lines]) + "\n")
            job.read_back(self.run_tool([self.executor, "case.job", "case.dxil"], directory))
            (directory / "buffers.txt").write_text(harness.compare.render(job.buffers))
            harness.compare.check_results(case.pipeline.get("Results", []), job.buffers)
            if case.checks_output:
                self.run_tool([self.runner.filecheck, str(case.path), "--input-file=buffers.txt"], directory)
        except (harness.package.Failure, ChildProcessError, LookupError, subprocess.TimeoutExpired) as error:
            return str(error)
        return None

    def judge(self, row: Row) -> Verdict:
        """Compiles the case with hlslres-compile, and executes it."""
        case = self.load(row)
        if reason := find_reason_to_leave_out(case):
            return Verdict(left_out=reason)
        compiled, = self.runner.run_all([row["case"]], 1)
        failure = (self.execute(case, Path(compiled.directory)) if compiled.stage == "pass"
                   else f"[{compiled.stage}] {compiled.message}")
        if failure and (defect := self.harness.manifest.ir_defect(row, self.runner)):
            return Verdict(left_out=f"wrong in clang's IR: {defect}")
        return Verdict(failure)

    def report(self, rows: list[Row], verdicts: Iterable[Verdict], method: str, folder: Path | None = None) -> int:
        """Prints what did not pass and the sums, and returns the exit status."""
        counts: Counter[str] = Counter()
        reasons: Counter[str] = Counter()
        for row, verdict in zip(rows, verdicts):
            outcome = "FAIL" if verdict.failure else "LEFT OUT" if verdict.left_out else "PASS"
            counts[outcome] += 1
            if verdict.left_out:
                reasons[verdict.left_out.partition(":")[0]] += 1
            if outcome != "PASS":
                print(outcome, row["case"], verdict.failure or verdict.left_out, flush=True)
        print(f"files: {folder or self.runner.directory}")
        print(f"{method}; {counts['LEFT OUT']} left out")
        for reason, count in reasons.most_common():
            print(f"{count:5} {reason}")
        print(f"{counts['PASS']} passed, {counts['FAIL']} failed")
        return 1 if counts["FAIL"] or not counts["PASS"] else 0
