"""Runs the cases of a conformance suite as jobs, for the scripts that execute their DXIL."""
import argparse
import importlib
import os
import re
import shlex
import shutil
import struct
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Iterator, NamedTuple, Optional

Row = dict[str, str]
ADDRESS_MODES = ["repeat", "mirror", "clamp", "border", "mirroronce"]
COMPARISONS = ["never", "less", "equal", "lessequal", "greater", "notequal", "greaterequal",
               "always"]
SAMPLER_OPTIONS = {"min": ("MinFilter", "Linear"), "mag": ("MagFilter", "Linear"),
                   "address": ("Address", "Clamp"), "compare": ("ComparisonOp", "Never"),
                   "min-lod": ("MinLOD", "0"), "max-lod": ("MaxLOD", "1000"),
                   "bias": ("MipLODBias", "0")}
TILE_BYTES = 65536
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


class RootSignature:
    """The RTS0 part of a container, which places what no descriptor table binds."""

    def __init__(self, container: bytes) -> None:
        count, = struct.unpack_from("<I", container, 28)
        self.part = next((container[at + 8:]
                          for at in struct.unpack_from(f"<{count}I", container, 32)
                          if container[at:at + 4] == b"RTS0"), bytes(24))

    def parameter_binding(self, index: int) -> dict[str, int]:
        _, count, table = struct.unpack_from("<3I", self.part)
        if index >= count:
            raise LookupError(f"the container has no root parameter {index}")
        _, _, payload = struct.unpack_from("<3I", self.part, table + 12 * index)
        register, space = struct.unpack_from("<2I", self.part, payload)
        return {"Register": register, "Space": space}

    def sampler_lines(self) -> Iterator[str]:
        version, _, _, count, table = struct.unpack_from("<5I", self.part)
        for index in range(count):
            bits, u, v, w, bias, _, comparison, _, low, high, register, space = struct.unpack_from(
                "<4If3I2f2I", self.part, table + index * (56 if version >= 3 else 52))
            words = [f"{name}={'linear' if bits & bit else 'nearest'}"
                     for name, bit in (("mip", 1), ("mag", 4), ("min", 16))]
            words += [f"{axis}={ADDRESS_MODES[mode - 1]}" for axis, mode in zip("uvw", (u, v, w))]
            yield (f"Sampler Static{index} s{register} space={space} {' '.join(words)} bias={bias} "
                   f"min-lod={low} max-lod={high} compare={COMPARISONS[comparison - 1]}")


class Job:
    """A case's pipeline as a job that prints every writable buffer."""

    def __init__(self, harness: Harness, pipeline: Any, root: RootSignature) -> None:
        self.codes: dict[str, str] = harness.pipeline.CODES
        self.buffers = {spec["Name"]: harness.pipeline.Buffer(spec) for spec in pipeline["Buffers"]}
        self.samplers = {spec["Name"]: spec for spec in pipeline.get("Samplers", [])}
        self.outputs: list[tuple[list[bytes], int]] = []
        groups = pipeline.get("DispatchParameters", {}).get("DispatchGroupCount", ["1"] * 3)
        self.lines = ["dispatch " + " ".join(groups), *root.sampler_lines()]
        for descriptor_set in pipeline["DescriptorSets"]:
            for resource in descriptor_set["Resources"]:
                self.add(resource)
        settings = pipeline.get("RuntimeSettings", {}).get("DirectX", {})
        for index, parameter in enumerate(settings.get("RootParameters", [])):
            if parameter["Kind"] != "DescriptorTable":
                resource = parameter.get("Resource") or {**parameter, "Kind": "ConstantBuffer"}
                self.add({**resource, "DirectXBinding": root.parameter_binding(index)})

    def add(self, resource: Any) -> None:
        name, kind = resource["Name"], resource["Kind"]
        letter = ("u" if kind.startswith("RW") else "s" if kind.startswith("Sampler")
                  else "b" if kind == "ConstantBuffer" else "t")
        first = int(resource.get("HeapIndex", 0))
        place = ("heap" if "HeapIndex" in resource
                 else letter + "{Register} space={Space}".format_map(resource["DirectXBinding"]))
        if letter == "s":
            self.lines.append(f"Sampler {name}[{first}] {place} " + " ".join(
                f"{option}={self.samplers[name].get(*key).lower()}"
                for option, key in SAMPLER_OPTIONS.items()))
            return
        buffer = self.buffers[name]
        options = self.view_options(kind, buffer)
        if "TilesMapped" in resource:
            options += f" mapped={int(resource['TilesMapped']) * TILE_BYTES}"
        for index, block in enumerate(buffer.blocks):
            element = f"{name}[{first + index}]"
            data = " ".join(map(str, block))
            self.lines.append(f"{kind} {element} {place} {options} : u8 {data}")
            if letter == "u":
                self.print(element, buffer.blocks, index)
            if resource.get("HasCounter") == "true":
                buffer.counters.append(b"")
                self.print(f"{element}.counter", buffer.counters, index)

    def view_options(self, kind: str, buffer: Any) -> str:
        if kind.removeprefix("RW") not in ("Buffer", "Texture2D"):
            return ""
        letter = {"F": "f", "D": "f", "I": "i"}.get(buffer.format[0], "u")
        bits = 8 * struct.calcsize(self.codes[buffer.format])
        options = f"format={letter}{bits}x{buffer.channels}"
        if "Texture" in kind:
            image = buffer.image
            options += f" size={image['Width']}x{image['Height']} mips={image.get('MipLevels', 1)}"
        return options

    def print(self, name: str, blocks: list[bytes], index: int) -> None:
        self.lines.append(f"print {name} u8")
        self.outputs.append((blocks, index))

    def read_back(self, printed: str) -> None:
        for line, (blocks, index) in zip(printed.splitlines(), self.outputs, strict=True):
            blocks[index] = bytes(map(int, line.split()[1:]))


class Verdict(NamedTuple):
    """A case passed if it has neither."""
    failure: Optional[str] = None
    left_out: Optional[str] = None


def find_reason_to_leave_out(case: Any) -> Optional[str]:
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

    def execute(self, case: Any, directory: Path, *directives: str) -> Optional[str]:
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

    def report(self, rows: list[Row], verdicts: Iterable[Verdict], method: str, folder: Optional[Path] = None) -> int:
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
