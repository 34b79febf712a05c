#!/usr/bin/env python3
"""Measures hlslres-compile against llc -O0, and prints a Markdown table.

docs/performance.md explains the rows. Nothing else should run meanwhile.
"""
import argparse
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, median

import chart
import passes
from measure import Command, CommandFailed, compare, succeeds

ROOT = Path(__file__).resolve().parent.parent
LLVM = Path("/usr/lib/llvm-22/bin")
Row = tuple[str, str]


class Benchmark:
    def __init__(self, compiler: Path, scratch: Path, repeats: int) -> None:
        self.compiler, self.scratch, self.repeats = compiler, scratch, repeats
        self.speedups: dict[str, float] = {}

    def spirv(self, source: Path, output: str = "out") -> Command:
        return [self.compiler, source, "-spirv", "-o", self.scratch / output]

    def dxil(self, source: Path) -> Command:
        return [self.compiler, source, "-o", self.scratch / "out"]

    def batch(self, sources: list[Path], count: int) -> Command:
        jobs = self.scratch / f"jobs-{count}.txt"
        with jobs.open("w") as file:
            for index in range(count):
                job = self.spirv(sources[index % len(sources)], f"{index}.spv")
                print(shlex.join(map(str, job[1:])), file=file)
        return [self.compiler, f"--batch={jobs}"]

    def llc(self, source: Path) -> Command:
        return [LLVM / "llc", "-O0", "-filetype=obj", source, "-o", self.scratch / "out",
                "-spirv-ext=+SPV_EXT_descriptor_indexing,+SPV_EXT_shader_image_int64"]

    def clang(self, source: Path, output: Path) -> Command:
        return [LLVM / "clang", "--driver-mode=dxc", "-T", "cs_6_5", "-E", "main", "-O3", "-spirv",
                "-fspv-target-env=vulkan1.3", "-I", ROOT / "share/hlslres", "-Xclang", "-emit-llvm",
                source, "-Fc", output]

    def parse(self, source: Path) -> Command:
        return [LLVM / "llvm-as", "-disable-output", "-disable-verify", source]

    def generate(self, name: str, *numbers: int) -> Path:
        # In another process, because a child's peak memory starts at its parent's.
        path = self.scratch / f"{name}-{numbers[0]}.{'hlsl' if name == 'members' else 'll'}"
        with path.open("w") as file:
            subprocess.run([sys.executable, ROOT / "benchmarks/workloads.py", name, *map(str, numbers)],
                           stdout=file, check=True)
        return path

    def own_shaders(self) -> Iterator[tuple[Path, Path]]:
        """The project's shaders that clang 22 takes, each with its optimised IR."""
        for index, source in enumerate(sorted((ROOT / "test/EndToEnd").rglob("*.hlsl"))):
            if succeeds(self.clang(source, output := self.scratch / f"shader-{index}.ll")):
                yield source, output

    def small(self, folder: Path | None) -> Iterator[Row]:
        candidates = sorted(folder.rglob("*.ll")) if folder else [ir for _, ir in self.own_shaders()]
        files, costs, refused = [], [], 0
        for path in candidates:
            llc, spirv = self.llc(path), self.spirv(path)
            if not succeeds(llc):
                continue
            if not succeeds(spirv):
                refused += 1
                continue
            try:
                costs.append(compare(self.repeats, llc, spirv))
                files.append(path)
            except CommandFailed as failure:
                # On some input llc crashes only now and then.
                if failure.command != llc:
                    raise
        ratios = [peer.milliseconds / ours.milliseconds for peer, ours in costs]
        self.speedups["Small shaders, one process each"] = geometric_mean(ratios)
        yield (f"{len(files)} of the {len(files) + refused} shaders that `llc` compiles, one process each",
               f"{geometric_mean(ratios):.1f} times as fast, {min(ratios):.1f} at worst "
               f"(median {median(ours.milliseconds for _, ours in costs):.1f} ms); "
               f"{geometric_mean(ours.megabytes / peer.megabytes for peer, ours in costs):.2f} of the memory")

        batch = self.batch(files, len(files))
        one, two = compare(self.repeats * 3, [*batch, "-j1"], [*batch, "-j2"])
        speedup = sum(peer.milliseconds for peer, _ in costs) / one.milliseconds
        self.speedups["The same through --batch -j1"] = speedup
        yield ("The same through `--batch -j1`",
               f"{speedup:.1f} times as fast ({one.milliseconds / len(files):.2f} ms each); "
               f"`-j2` is {one.milliseconds / two.milliseconds:.2f} times `-j1`")

        few, many = compare(1, *([*self.batch(files, count), "-j1"] for count in (1000, 10000)))
        yield "From 1,000 to 10,000 such jobs", f"{few.megabytes:.0f} MB and {many.megabytes:.0f} MB"

        pairs = [compare(self.repeats, self.dxil(path), self.spirv(path))
                 for path in files if succeeds(self.dxil(path))]
        ratio = geometric_mean(dxil.milliseconds / spirv.milliseconds for dxil, spirv in pairs)
        yield f"DXIL, for {len(pairs)} of them", f"{ratio:.2f} times our SPIR-V time"

    def large(self) -> Iterator[Row]:
        nothing = self.scratch / "empty.ll"
        nothing.touch()
        for name, size in ("resources", 4000), ("branches", 1000):
            path = self.generate(name, size)
            peer, ours, dxil, parse, start = compare(self.repeats, self.llc(path), self.spirv(path),
                                                     self.dxil(path), self.parse(path), self.parse(nothing))
            speedup = self.speedups[f"{size:,} {name}"] = peer.milliseconds / ours.milliseconds
            yield (f"{size:,} {name}",
                   f"{speedup:.1f} times as fast ({ours.milliseconds:.0f} ms), "
                   f"{ours.megabytes / peer.megabytes:.2f} of the memory; "
                   f"{ours.milliseconds / (parse.milliseconds - start.milliseconds):.1f} times the limit; "
                   f"DXIL takes {dxil.milliseconds / ours.milliseconds:.2f} times as long")
        near, far = compare(self.repeats * 10, self.spirv(self.generate("far", 0, 0)),
                            self.spirv(self.generate("far", 2_000_000_000, 4_000_000_000)))
        yield ("Set 2,000,000,000, binding 4,000,000,000",
               f"{far.milliseconds / near.milliseconds:.2f} times the time and "
               f"{far.megabytes / near.megabytes:.2f} times the memory of set 0, binding 0")

    def growth(self) -> Iterator[Row]:
        for name, size in (("resources", 2000), ("branches", 1000), ("loops", 1000),
                           ("functions", 1000), ("returns", 100)):
            paths = self.generate(name, size), self.generate(name, size * 10)
            results = []
            for target, commands in ("SPIR-V", map(self.spirv, paths)), ("DXIL", map(self.dxil, paths)):
                base, tenfold = compare(self.repeats, *commands)
                results.append(f"{target} {tenfold.milliseconds / base.milliseconds:.1f} times the time, "
                               f"{tenfold.megabytes / base.megabytes:.1f} the memory")
            yield f"From {size:,} to {size * 10:,} {name}", "; ".join(results)

    def optimizer(self) -> Iterator[Row]:
        tool = self.compiler.with_name("hlslres-opt")
        stripped = passes.copy_for_valgrind(tool, self.scratch) if shutil.which("valgrind") else None
        for suffix, generate, size in passes.WORKLOADS:
            name = f"hlslres-{suffix}"
            sources = self.scratch / "base.mlir", self.scratch / "tenfold.mlir"
            for source, count in zip(sources, (size, size * 10)):
                source.write_text(generate(count))
            base, tenfold = passes.time_fastest(tool, name, sources, self.repeats)
            peer = ""
            # More rounds make no larger module.
            if generate is not passes.rounds:
                peer_base, peer_tenfold = passes.time_fastest(tool, "cse", sources, self.repeats)
                peer = f", where `cse` takes {peer_tenfold / peer_base:.1f} times"
            work = "No valgrind to count instructions"
            if stripped:
                few, many = (passes.count_instructions(stripped, name, source) for source in sources)
                work = f"{many / few:.1f} times the instructions"
            yield (f"`{name}`, from {size:,} to {size * 10:,} {generate.__name__}",
                   f"{work}; {tenfold / base:.1f} times the time ({tenfold * 1000:.0f} ms){peer}")

    def bindings(self) -> Iterator[Row]:
        for work, base, tenfold in self.cbuffers() + [self.locked_batches()]:
            few, many = compare(self.repeats, base, tenfold)
            yield work, (f"{many.milliseconds / few.milliseconds:.1f} times the time, "
                         f"{many.megabytes / few.megabytes:.1f} the memory")

    def cbuffers(self) -> list[tuple[str, Command, Command]]:
        sources = self.generate("members", 400), self.generate("members", 4000)
        small, large = ([*self.dxil(source), "-T", "cs_6_5"] for source in sources)
        work = "From 400 to 4,000 members of a `cbuffer`, HLSL to "
        return [(work + "SPIR-V", [*small, "-spirv"], [*large, "-spirv"]), (work + "DXIL", small, large)]

    def locked_batches(self) -> tuple[str, Command, Command]:
        """Each job adds two resources to a lock that starts empty."""
        text = self.generate("branches", 1).read_text()
        commands: list[Command] = []
        for count in 200, 2000:
            sources = [self.scratch / f"locked-{index}.ll" for index in range(count)]
            for index, source in enumerate(sources):
                source.write_text(text.replace("[3 x i8] c\"", f"[8 x i8] c\"j{index:04}"))
            commands.append(["sh", "-c", 'rm -f "$0" && exec "$@" --binding-lock="$0"',
                             self.scratch / "lock.json", *self.batch(sources, count), "-j1"])
        return "From 200 to 2,000 jobs that add to one lock", commands[0], commands[1]

    def hlsl(self) -> Iterator[Row]:
        ratios = []
        for source, ir in self.own_shaders():
            command = [*self.spirv(source), "-T", "cs_6_5", "-fspv-target-env=vulkan1.3"]
            if succeeds(command):
                peer, ours = compare(self.repeats, self.clang(source, ir), command)
                ratios.append(peer.milliseconds / ours.milliseconds)
        yield (f"HLSL to SPIR-V, for {len(ratios)} of our test shaders",
               f"{geometric_mean(ratios):.1f} times as fast as clang writes `-O3` IR, {min(ratios):.1f} at worst")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["small", "large", "growth", "passes", "bindings", "hlsl"])
    parser.add_argument("--compiler", type=Path, default=ROOT / "build/bin/hlslres-compile")
    parser.add_argument("--ir", type=Path, help="a folder of .ll files, in place of our test shaders")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--write", action="store_true", help="update docs/performance.md and its chart")
    args = parser.parse_args()

    table = "| Work | Result |\n|---|---|\n"
    print(table, end="")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(args.compiler, Path(scratch), args.repeats)
        parts = {"small": benchmark.small(args.ir), "large": benchmark.large(),
                 "growth": benchmark.growth(), "passes": benchmark.optimizer(),
                 "bindings": benchmark.bindings(), "hlsl": benchmark.hlsl()}
        for name in args.parts:
            for work, result in parts[name]:
                print(line := f"| {work} | {result} |", flush=True)
                table += line + "\n"
    if args.write:
        page = ROOT / "docs/performance.md"
        page.write_text(re.sub(r"\| Work \| Result \|\n(\|.*\n)+", table, page.read_text()))
        page.with_suffix(".svg").write_text(chart.draw("Times as fast as llc -O0", benchmark.speedups))


if __name__ == "__main__":
    main()
