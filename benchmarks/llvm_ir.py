"""Measures the compiler on LLVM IR, against llc -O0."""
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, median

from bench import ROOT, Bench, Row
from measure import Command, CommandFailed, compare, describe_growth, succeeds

LLVM = Path("/usr/lib/llvm-22/bin")


class FromIR:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.compiler, self.scratch, self.repeats = bench, bench.compiler, bench.scratch, bench.repeats

    def spirv(self, source: Path, output: str = "out") -> Command:
        return [self.compiler, source, "-spirv", "-o", self.scratch / output]

    def batch(self, sources: list[Path], count: int) -> Command:
        return self.bench.batch(f"ir-{count}", (self.spirv(sources[index % len(sources)], f"{index}.spv")[1:]
                                                for index in range(count)))

    def llc(self, source: Path) -> Command:
        return [LLVM / "llc", "-O0", "-filetype=obj", source, "-o", self.scratch / "out",
                "-spirv-ext=+SPV_EXT_descriptor_indexing,+SPV_EXT_shader_image_int64"]

    def clang(self, source: Path, output: Path) -> Command:
        return [LLVM / "clang", "--driver-mode=dxc", "-T", "cs_6_5", "-E", "main", "-O3", "-spirv",
                "-fspv-target-env=vulkan1.3", "-I", ROOT / "share/hlslres", "-Xclang", "-emit-llvm",
                source, "-Fc", output]

    def generate(self, name: str, *numbers: int) -> Path:
        # In another process, because a child's peak memory starts at its parent's.
        path = self.scratch / f"{name}-{numbers[0]}.ll"
        with path.open("w") as file:
            subprocess.run([sys.executable, ROOT / "benchmarks/workloads.py", name, *map(str, numbers)],
                           stdout=file, check=True)
        return path

    def own_shaders(self) -> Iterator[Path]:
        """The optimised IR of the project's shaders that clang 22 takes."""
        for index, source in enumerate(sorted((ROOT / "test/EndToEnd").rglob("*.hlsl"))):
            if succeeds(self.clang(source, output := self.scratch / f"shader-{index}.ll")):
                yield output

    def small(self, folder: Path | None) -> Iterator[Row]:
        candidates = sorted(folder.rglob("*.ll")) if folder else list(self.own_shaders())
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
        self.bench.speedups["LLVM IR, one process each (llc -O0)"] = geometric_mean(ratios)
        yield (f"LLVM IR to SPIR-V, one process each: {len(files)} of the {len(files) + refused} that `llc -O0` takes",
               f"{geometric_mean(ratios):.1f} times as fast, {min(ratios):.1f} at worst "
               f"(median {median(ours.milliseconds for _, ours in costs):.1f} ms); "
               f"{geometric_mean(ours.megabytes / peer.megabytes for peer, ours in costs):.2f} of the memory")

        [batch] = compare(self.repeats * 3, self.batch(files, len(files)))
        speedup = sum(peer.milliseconds for peer, _ in costs) / batch.milliseconds
        self.bench.speedups["LLVM IR, in a batch (llc -O0)"] = speedup
        yield "The same in a batch", f"{speedup:.1f} times as fast ({batch.milliseconds / len(files):.2f} ms each)"

    def large(self) -> Iterator[Row]:
        for name, size in ("resources", 4000), ("branches", 1000):
            path = self.generate(name, size)
            peer, ours = compare(self.repeats, self.llc(path), self.spirv(path))
            yield (f"LLVM IR with {size:,} {name}", f"{peer.milliseconds / ours.milliseconds:.1f} times as fast "
                   f"as `llc -O0`, {ours.megabytes / peer.megabytes:.2f} of the memory")
        near, far = compare(self.repeats * 10, self.spirv(self.generate("far", 0, 0)),
                            self.spirv(self.generate("far", 2_000_000_000, 4_000_000_000)))
        yield ("Set 2,000,000,000, binding 4,000,000,000",
               f"{far.milliseconds / near.milliseconds:.2f} times the time and "
               f"{far.megabytes / near.megabytes:.2f} times the memory of set 0, binding 0")

    def locked_batches(self) -> Iterator[Row]:
        """Each job adds two resources to a lock that starts empty."""
        text = self.generate("branches", 1).read_text()
        commands: list[Command] = []
        for count in 200, 2000:
            sources = [self.scratch / f"locked-{index}.ll" for index in range(count)]
            for index, source in enumerate(sources):
                source.write_text(text.replace("[3 x i8] c\"", f"[8 x i8] c\"j{index:04}"))
            commands.append(["sh", "-c", 'rm -f "$0" && exec "$@" --binding-lock="$0"',
                             self.scratch / "lock.json", *self.batch(sources, count)])
        yield "From 200 to 2,000 jobs that add to one lock", describe_growth(*compare(self.repeats, *commands))


def rows(bench: Bench, folder: Path | None) -> Iterator[Row]:
    from_ir = FromIR(bench)
    yield from from_ir.small(folder)
    yield from from_ir.large()
    yield from from_ir.locked_batches()
