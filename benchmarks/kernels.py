"""Times the code that we write for nine compute kernels against glslang's, on a Vulkan device."""
import math
import random
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from batches import divide
from bench import Bench, Row

FOLDER = Path(__file__).resolve().with_name("kernels")
# glslang's WavePrefixSum includes the lane's own value.
WRONG_IN_GLSLANG = {"scan"}


def words(count: int) -> str:
    generator = random.Random(count)
    return "u32 " + " ".join(str(generator.getrandbits(32)) for _ in range(count))


def reals(count: int, low: float = 0, high: float = 1) -> str:
    generator = random.Random(count)
    return "f32 " + " ".join(f"{generator.uniform(low, high):.3f}" for _ in range(count))


def translation(x: float, y: float, z: float) -> str:
    return f"f32 1 0 0 0  0 1 0 0  0 0 1 0  {x} {y} {z} 1"


def one_to_one(kind: str, count: int, results: int, groups: int) -> str:
    return (f"{kind} In t0 binding=0 : {words(count)}\nRWStructuredBuffer Out u0 binding=1 : u32 0*{results}\n"
            f"dispatch {groups} 1 1\nprint Out u32\n")


def blur(size: int = 128) -> str:
    image = f"format=f32x4 size={size}x{size}"
    return (f"Texture2D Source t0 binding=0 {image} : {reals(size * size * 4)}\n"
            f"RWTexture2D Target u0 binding=1 {image} : f32 0*{size * size * 4}\n"
            f"ConstantBuffer Sizes b0 binding=2 : u32 {size}\ndispatch {size // 16} {size // 16} 1\nprint Target f32\n")


def matmul(tile: int, size: int = 256) -> str:
    return (f"StructuredBuffer A t0 binding=0 : {reals(size * size)}\n"
            f"StructuredBuffer B t1 binding=1 : {reals(size * size, 1, 2)}\n"
            f"RWStructuredBuffer C u0 binding=2 : f32 0*{size * size}\n"
            f"ConstantBuffer Sizes b0 binding=3 : u32 {size}\ndispatch {size // tile} {size // tile} 1\nprint C f32\n")


def nbody(count: int = 1024) -> str:
    return (f"StructuredBuffer Old t0 binding=0 : {reals(count * 8)}\n"
            f"RWStructuredBuffer New u0 binding=1 : f32 0*{count * 8}\n"
            f"ConstantBuffer Sizes b0 binding=2 : u32 {count}\ndispatch {count // 256} 1 1\nprint New f32\n")


def raymarch(size: int = 48, count: int = 8) -> str:
    shapes = " ".join(f"{translation(index - 3.5, index % 3 - 1, -6)} 0.5 0.4 0.3 0.2  0.9 0.5 0.1 u32 {index % 4}"
                      for index in range(count))
    return (f"StructuredBuffer Shapes t0 binding=0 : {shapes}\n"
            f"RWStructuredBuffer Image u0 binding=1 : f32 0*{size * size * 4}\n"
            f"ConstantBuffer View b0 binding=2 : {translation(0, 0, 0)} u32 {size} {count}\n"
            f"dispatch {size // 8} {size // 8} 1\nprint Image f32\n")


def skin(count: int = 16384) -> str:
    generator = random.Random(count)
    vertices = " ".join("f32 " + " ".join(f"{generator.random():.2f}" for _ in range(12))
                        + " u32 " + " ".join(str(generator.randrange(64)) for _ in range(4)) for _ in range(count))
    return (f"StructuredBuffer In t0 binding=0 : {vertices}\nRWStructuredBuffer Out u0 binding=1 : f32 0*{count * 8}\n"
            f"StructuredBuffer Bones t1 binding=2 : {reals(64 * 16)}\ndispatch {count // 128} 1 1\nprint Out f32\n")


JOBS: dict[str, Callable[[], str]] = {
    "bitonic": lambda: one_to_one("StructuredBuffer", 1 << 15, 1 << 15, 32),
    "blur": blur,
    "histogram": lambda: one_to_one("ByteAddressBuffer", 1 << 19, 256, 32),
    "matmul128": lambda: matmul(128),
    "matmul16": lambda: matmul(16),
    "nbody": nbody,
    "raymarch": raymarch,
    "scan": lambda: one_to_one("StructuredBuffer", 1 << 18, 1 << 18, 256),
    "skin": skin,
}


def agree(first: str, second: str) -> bool:
    """A ray that grazes an edge may go either way, so one value in a thousand may differ."""
    pairs = list(zip(first.split()[1:], second.split()[1:], strict=True))
    return sum(not math.isclose(float(a), float(b), rel_tol=0.01 if "." in a + b else 0, abs_tol=0.001)
               for a, b in pairs) <= len(pairs) // 1000


def time_kernel(bench: Bench, glslang: str, name: str) -> tuple[float, str]:
    """Our time over glslang's, and the device. Short runs in pairs meet the same load on the machine."""
    source, job = FOLDER / f"{name}.hlsl", bench.scratch / "job.txt"
    ours, theirs = bench.scratch / "ours.spv", bench.scratch / "theirs.spv"
    job.write_text(JOBS[name]())
    steps: list[list[str | Path]] = [
        [bench.compiler, source, "-T", "cs_6_5", "-spirv", "-fspv-target-env=vulkan1.1", "-Fo", ours],
        [glslang, "-D", "-V", "--target-env", "vulkan1.1", "-S", "comp", "-e", "main", source, "-o", theirs],
        ["spirv-opt", "-O", theirs, "-o", theirs]]
    for step in steps:
        subprocess.run(step, check=True, capture_output=True)

    def run(*shaders: Path) -> str:
        return subprocess.run([bench.compiler.with_name("hlslres-run"), job, *shaders, "--time"], check=True,
                              capture_output=True, text=True).stdout

    if name not in WRONG_IN_GLSLANG and not agree(*(run(shader).splitlines()[-1] for shader in (ours, theirs))):
        raise RuntimeError(f"{name} gives other values than with glslang")
    job.write_text(re.sub(r"^print .*\n", "", job.read_text(), flags=re.M))
    found = re.findall(r": ([\d.]+) ms on (.*)", run(*[ours, theirs] * 15 * bench.repeats))
    times = [float(milliseconds) for milliseconds, _ in found]
    return median(divide(times[::2], times[1::2])), found[0][1]


def rows(bench: Bench) -> Iterator[Row]:
    work = "Nine kernels: our time over that of `glslang -D` with `spirv-opt -O`"
    if not bench.glslang or not shutil.which("spirv-opt"):
        yield work, "Not measured: no glslang or no spirv-opt"
        return
    results = {name: time_kernel(bench, bench.glslang, name) for name in JOBS}
    device = results["skin"][1]
    yield work, ", ".join(f"{name} {ratio:.2f}" for name, (ratio, _) in results.items()) + f", on {device}"
