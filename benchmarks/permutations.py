"""Compiles 200 permutations of a large shader, as an engine's build does."""
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import geometric_mean

from batches import divide, take_turns, time_dxc, time_ours
from bench import Bench, Row
from production import NO_DXC, describe_speedup, dxil_job
from shader_list import Shader

COUNT = 200


def set_values(flags: list[str], switches: dict[str, int]) -> list[str]:
    return ([flag for flag in flags if flag[2:].partition("=")[0] not in switches]
            + [f"-D{name}={value}" for name, value in switches.items()])


def define_chosen(flags: list[str], switches: dict[str, int]) -> list[str]:
    return flags + [f"-D{name}" for name, value in switches.items() if value]


# A file's name, and eight of the macros that its project's build varies.
SHADERS: list[tuple[str, Callable[[list[str], dict[str, int]], list[str]], list[str]]] = [
    ("objectPS.hlsl", define_chosen,
     ["PLANARREFLECTION", "PARALLAXOCCLUSIONMAPPING", "ANISOTROPIC", "SHEEN", "CLEARCOAT", "CARTOON", "TRANSPARENT",
      "TERRAINBLENDED"]),
    ("ffx_fsr2_accumulate_pass.hlsl", set_values,
     [f"FFX_FSR2_OPTION_{name}" for name in (
         "REPROJECT_USE_LANCZOS_TYPE", "HDR_COLOR_INPUT", "LOW_RESOLUTION_MOTION_VECTORS", "JITTERED_MOTION_VECTORS",
         "INVERTED_DEPTH", "APPLY_SHARPENING", "UPSAMPLE_SAMPLERS_USE_DATA_HALF",
         "ACCUMULATE_SAMPLERS_USE_DATA_HALF")])]


def rows(bench: Bench, shaders: list[Shader], dxc: Path | None) -> Iterator[Row]:
    for name, apply, macros in SHADERS:
        work = f"{COUNT} permutations of `{name}` in a batch, against DXC"
        base = next((shader for shader in shaders if shader.path.name == name), None)
        if not base:
            yield work, "Not measured: the list lacks it"
            continue
        choices = [{macro: index >> bit & 1 for bit, macro in enumerate(macros)} for index in range(COUNT)]
        variants = [base._replace(flags=apply(base.flags, switches)) for switches in choices]
        timers = {"ours": time_ours(bench, "permutations", [
            dxil_job(shader, bench.scratch / f"permutation-{index}.out") for index, shader in enumerate(variants)])}
        if dxc:
            timers["DXC"] = time_dxc(bench, dxc, "dxc", [shader.arguments for shader in variants])
        times = take_turns(min(bench.repeats, 2), timers)
        if not dxc:
            yield work, f"{NO_DXC}. Ours take {geometric_mean(times['ours']):.1f} ms"
            continue
        ratios = divide(times["DXC"], times["ours"])
        bench.speedups[f"Permutations of {name.removeprefix('ffx_')} (DXC)"] = geometric_mean(ratios)
        yield work, describe_speedup(ratios, times["ours"])
