"""Measures the compiler on real HLSL, against DXC and glslang."""
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

import dxil_code
from batches import Timer, Times, divide, remove_outputs, take_turns, time_dxc, time_ours
from bench import Bench, Row
from measure import Command, compare, run_once, succeeds
from shader_list import Shader

AS_DXC = ["--binding-policy=dxc", "-Wno-binding-overlap", "-Wno-non-uniform-index", "-Wno-lost-bindings"]
FOR_VULKAN = ["-fspv-target-env=vulkan1.3", "-fvk-use-dx-layout"]
GLSLANG_STAGES = {"vs": "vert", "ps": "frag", "cs": "comp", "gs": "geom", "hs": "tesc", "ds": "tese"}
NO_DXC = "Not compared: no DXC was given"


def dxil_job(shader: Shader, output: Path) -> Command:
    return [*shader.arguments, *AS_DXC, "-Fo", output]


def spirv_job(shader: Shader, output: Path) -> Command:
    return [*dxil_job(shader, output), "-spirv", *FOR_VULKAN]


def job_for_both(shader: Shader, output: Path) -> Command:
    return [*dxil_job(shader, output), *FOR_VULKAN, "-Fspv", output.with_suffix(".spv")]


def glslang_job(shader: Shader, output: Path) -> Command:
    flags = [before + word if before in ("-D", "-I") else word
             for before, word in zip(["", *shader.flags], shader.flags)]
    return ["-D", "-V", "--auto-map-bindings", "--auto-map-locations", "--target-env", "vulkan1.1",
            "-S", GLSLANG_STAGES.get(shader.profile[:2], ""), "-e", shader.entry, shader.path, "-o", output,
            *(flag for flag in flags if flag[:2] in ("-D", "-I") and len(flag) > 2)]


def describe_speedup(ratios: list[float], ours: Times) -> str:
    return (f"{geometric_mean(ratios):.1f} times as fast, {min(ratios):.1f} at worst "
            f"({geometric_mean(ours):.1f} ms)")


class Production:
    def __init__(self, bench: Bench, shaders: list[Shader], dxc: Path | None) -> None:
        self.bench, self.dxc, self.output = bench, dxc, bench.scratch / "out"
        self.shaders = [shader for shader in shaders if succeeds([bench.compiler, *dxil_job(shader, self.output)])]
        self.title = f"{len(self.shaders):,} of {len(shaders):,} shaders"
        self.jobs = [dxil_job(shader, self.get_output("ours", index)) for index, shader in enumerate(self.shaders)]
        self.portable = [shader for shader in self.shaders
                         if succeeds([bench.compiler, *job_for_both(shader, self.output)])]

    def get_output(self, name: str, index: int) -> Path:
        return self.bench.scratch / f"{name}-{index}.out"

    def against_dxc(self) -> Iterator[Row]:
        peaks = []

        def one_process_each() -> Times:
            remove_outputs(self.jobs)
            costs = [run_once([self.bench.compiler, *job]) for job in self.jobs]
            peaks.append(max(cost.megabytes for cost in costs))
            return [cost.milliseconds for cost in costs]

        timers: dict[str, Timer] = {"`--batch -j1`": time_ours(self.bench, "dxil", self.jobs),
                                    "one process each": one_process_each}
        if self.dxc:
            timers["DXC"] = time_dxc(self.bench, self.dxc, "dxc", [
                [*shader.arguments, "-Fo", self.get_output("dxc", index)] for index, shader in enumerate(self.shaders)])
        times = take_turns(self.bench.repeats, timers)
        peer = times.pop("DXC", None)
        for way, ours in times.items():
            work = f"HLSL to DXIL, {way}: {self.title}, against DXC inside its process"
            if not peer:
                yield work, f"{NO_DXC}. Ours take {geometric_mean(ours):.1f} ms"
                continue
            self.bench.speedups[f"HLSL to DXIL, {way.replace('`', '')} (DXC)"] = geometric_mean(divide(peer, ours))
            yield work, describe_speedup(divide(peer, ours), ours)
        yield "The most memory that one of them takes", f"{max(peaks):.0f} MB"

    def targets(self) -> Iterator[Row]:
        times = take_turns(self.bench.repeats, {
            make.__name__: time_ours(self.bench, make.__name__, [
                make(shader, self.get_output("target", index)) for index, shader in enumerate(self.portable)])
            for make in (dxil_job, spirv_job, job_for_both)})
        dxil, spirv, both = times.values()
        yield (f"HLSL to SPIR-V, in a batch: {len(self.portable):,} shaders",
               f"{geometric_mean(divide(spirv, dxil)):.2f} times our time for DXIL")
        yield "Both targets in one run", f"{geometric_mean(divide(both, dxil)):.2f} times our time for DXIL"

    def against_glslang(self) -> Iterator[Row]:
        work = "HLSL to SPIR-V, one process each, against `glslang -D`"
        if not self.bench.glslang:
            yield work, "Not compared: no glslang was found"
            return
        pairs = [([self.bench.glslang, *glslang_job(shader, self.output)],
                  [self.bench.compiler, *spirv_job(shader, self.output)]) for shader in self.portable]
        costs = [compare(1, *pair) for pair in pairs if succeeds(pair[0])]
        peer, ours = ([cost.milliseconds for cost in side] for side in zip(*costs))
        self.bench.speedups["HLSL to SPIR-V, one process each (glslang -D)"] = geometric_mean(divide(peer, ours))
        yield f"{work}, on the {len(costs):,} that it takes", describe_speedup(divide(peer, ours), ours)

    def long_batches(self) -> Iterator[Row]:
        one, two = compare(self.bench.repeats, *(self.bench.batch("dxil", self.jobs, threads) for threads in (1, 2)))
        yield "`-j2`, by the clock", f"{one.elapsed / two.elapsed:.2f} times as fast as `-j1`"
        many = run_once(self.bench.batch("many", (
            dxil_job(self.shaders[index % len(self.shaders)], self.get_output("many", index))
            for index in range(10000))))
        yield (f"Memory of a batch, from {len(self.jobs):,} to 10,000 jobs",
               f"{one.megabytes:.0f} MB and {many.megabytes:.0f} MB")

    def code(self) -> Iterator[Row]:
        """Reads what `against_dxc` has written."""
        if not self.dxc:
            yield "The DXIL that we write", NO_DXC
            return
        ours, theirs = ([dxil_code.count(dxil_code.disassemble(self.get_output(name, index)))
                         for index in range(len(self.shaders))] for name in ("ours", "dxc"))
        ratios = [a.instructions / b.instructions for a, b in zip(ours, theirs)]
        yield "DXIL instructions", f"{geometric_mean(ratios):.3f} times DXC's, {max(ratios):.3f} at worst"
        for column, name in enumerate(dxil_code.Counts._fields[1:], start=1):
            pairs = [(a[column], b[column]) for a, b in zip(ours, theirs)]
            yield (f"DXIL {name.replace('_', ' ')}, in all",
                   f"{sum(a for a, _ in pairs):,} against DXC's {sum(b for _, b in pairs):,}; "
                   f"fewer in {sum(a < b for a, b in pairs)} shaders, more in {sum(a > b for a, b in pairs)}")


def rows(bench: Bench, shaders: list[Shader], dxc: Path | None) -> Iterator[Row]:
    production = Production(bench, shaders, dxc)
    yield from production.against_dxc()
    yield from production.targets()
    yield from production.against_glslang()
    yield from production.long_batches()
    yield from production.code()
