"""HLSL that grows tenfold in one way at a time."""
from collections.abc import Callable, Iterable, Iterator

from bench import Bench, Row
from measure import compare, describe_growth

# By name. The shader is `main.hlsl`.
Files = dict[str, str]


def _shader(declarations: Iterable[str], body: Iterable[str]) -> Files:
    return {"main.hlsl": "RWStructuredBuffer<uint> Out;\n" + "".join(declarations)
            + "[numthreads(64, 1, 1)] void main(uint x : SV_GroupIndex) {\n" + "".join(body) + "  Out[0] = x;\n}\n"}


def _calls(n: int) -> Iterable[str]:
    return (f"  x = f{i}(x);\n" for i in range(n))


def _function(i: int) -> str:
    return f"uint f{i}(uint x) {{ if (x > {i}) return Out[x]; return x * x + {i}; }}\n"


def functions(n: int) -> Files:
    return _shader(map(_function, range(n)), _calls(n))


def statements(n: int) -> Files:
    forms = "  uint v{0} = Out[{0}];\n", "  x = x * v{1} + {0};\n", "  if (x > {0}) Out[{0}] = x;\n"
    return _shader([], (forms[i % 3].format(i, i - 1) for i in range(n)))


def macros(n: int) -> Files:
    return _shader((f"#define M{i}(a) ((a) * (a) + {i})\n" for i in range(n)), (f"  x = M{i}(x);\n" for i in range(n)))


def includes(n: int) -> Files:
    headers = {f"h{i}.hlsli": f'#pragma once\n#include "h{i // 2}.hlsli"\n' + _function(i) for i in range(n)}
    return headers | _shader((f'#include "{name}"\n' for name in headers), _calls(n))


def templates(n: int) -> Files:
    return _shader(["template <uint N> struct Step { uint apply(uint x) { return x * x + N; } };\n",
                    "template <typename T> uint take(T step, uint x) { return step.apply(x); }\n"],
                   (f"  x = take((Step<{i}>)0, x);\n" for i in range(n)))


def iterations(n: int) -> Files:
    return _shader([], [f"  [unroll] for (uint i = 0; i < {n}; ++i) x = x * Out[i] + i;\n"])


def resources(n: int) -> Files:
    return _shader((f"Buffer<uint> B{i};\n" for i in range(n)), (f"  x = B{i}[x];\n" for i in range(n)))


def members(n: int) -> Files:
    return _shader(["cbuffer Constants {\n", *(f"  uint4 m{i};\n" for i in range(n)), "}\n"],
                   (f"  x = x * m{i}.x + m{i}.y;\n" for i in range(n)))


WORKLOADS: list[tuple[Callable[[int], Files], int, str]] = [
    (functions, 500, "functions"), (statements, 2000, "statements"), (macros, 1000, "macros"),
    (includes, 300, "includes"), (templates, 500, "instances of templates"), (iterations, 500, "unrolled iterations"),
    (resources, 1000, "resources"), (members, 400, "members of a `cbuffer`")]


def rows(bench: Bench) -> Iterator[Row]:
    for generate, size, things in WORKLOADS:
        commands = []
        for count in size, 10 * size:
            folder = bench.scratch / f"{generate.__name__}-{count}"
            folder.mkdir()
            for name, text in generate(count).items():
                (folder / name).write_text(text)
            commands.append([str(bench.compiler), str(folder / "main.hlsl"), "-Tcs_6_5", f"-Fo{folder}/out"])
        dxil = compare(3 * bench.repeats, *commands)
        spirv = compare(3 * bench.repeats, *([*command, "-spirv"] for command in commands))
        yield (f"From {size:,} to {10 * size:,} {things}",
               f"DXIL {describe_growth(*dxil)}; SPIR-V {describe_growth(*spirv)}")
