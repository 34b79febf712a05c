"""Each limit of docs/supported.md, from both sides."""
from collections.abc import Callable, Iterator
from functools import partial

from case import Case, chain, shader

MAIN = "hlslres.entry_point compute @main threads [1, 1, 1]\n"


def module(declarations: str, body: str = "") -> dict[str, str]:
    return {"input.mlir": f"{declarations}\n{MAIN}func.func @main() {{\n{body}\nreturn }}\n"}


def tokens(count: int) -> str:
    return shader("#define NOTHING(x)\n" + f"NOTHING({'; ' * 995})\n" * (count // 1000))


def includes(count: int) -> dict[str, str]:
    return {"input.hlsl": shader('#include "empty.h"\n' * count), "empty.h": "\n"}


def calls(depth: int) -> str:
    return shader(chain("float f0(float x) { return x; }", "float fNEW(float x) { return fOLD(x); }", depth // 3),
                  f"Out[0] = f{depth // 3}(i);")


def instances(count: int) -> str:
    return shader("template <int N> struct S { int x; };\n" + "".join(f"typedef S<{n}> T{n}; static T{n} v{n};\n"
                                                                      for n in range(count)))


def instance_depth(depth: int) -> str:
    return shader("template <int N> int f() { return f<N - 1>(); }\ntemplate <> int f<0>() { return 1; }",
                  f"Out[0] = f<{depth}>();")


def operations(count: int) -> str:
    """A statement has six. The compiler counts the nodes of the source too, so its limit is not sharp."""
    return shader(f"void f(inout uint x) {{ {'x += x >> 3; ' * 1000} }}", "f(i); " * (count // 6000) + "Out[0] = i;")


def response_files(count: int) -> dict[str, str]:
    return {"input.hlsl": shader(""), **{f"{n}.rsp": f"@{n + 1}.rsp" for n in range(1, count)}, f"{count}.rsp": "-Od"}


def contraction(depth: int) -> dict[str, str]:
    return module("", f"""%a = arith.constant dense<1.0> : vector<64x{depth}xf32>
        %c = arith.constant dense<1.0> : vector<64x64xf32>
        %p = vector.contract {{indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>,
            affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}} %a, %a, %c
            : vector<64x{depth}xf32>, vector<64x{depth}xf32> into vector<64x64xf32>""")


def inlined(count: int) -> dict[str, str]:
    barriers, many = "hlslres.barrier group_memory\n" * 1000, "call @f() : () -> ()\n" * (count // 1000)
    return module(f"func.func private @f() {{ {barriers} return }}", many)


def handles(count: int) -> str:
    return shader("RWBuffer<float> A, B;", f"RWBuffer<float> all[{count}]; all[0] = A; all[1] = B; all[i][0] = 1;")


def both_sides(name: str, make: Callable[[int], str | dict[str, str]], within: int, beyond: int, error: str,
               targets: tuple[str, ...] = ("dxil", "spirv"), flags: tuple[str, ...] = ()) -> Iterator[Case]:
    yield Case(f"{name}: {within:,}", partial(make, within), "", targets, flags)
    yield Case(f"{name}: {beyond:,}", partial(make, beyond), error, targets, flags)


CASES = [
    *both_sides("tokens", tokens, 16_700_000, 16_900_000, "more than 16777216 tokens"),
    *both_sides("tokens of a condition", lambda n: shader(f"#if 1{' + 1' * (n // 2 - 1)}\n#endif"), 16_380, 16_390,
                "more than 16384 tokens"),
    *both_sides("includes", includes, 100_000, 100_001, "more than 100000"),
    *both_sides("parentheses", lambda n: shader("", f"Out[0] = {'(' * n}i{')' * n};"), 4090, 4097, "than 4096 deep"),
    *both_sides("operators", lambda n: shader("", f"Out[0] = i{' + i' * n};"), 4090, 4097, "than 4096 deep"),
    *both_sides("blocks", lambda n: shader("", "{" * n + "}" * n), 4090, 4097, "than 4096 deep"),
    *both_sides("ifs", lambda n: shader("", "if (Out[i]++) " * n + ";"), 4090, 4097, "than 4096 deep", ("dxil",)),
    *both_sides("nesting through calls", calls, 8180, 8200, "than 8192 deep"),
    *both_sides("nesting of types", lambda n: shader(chain("struct S0 { int x; };", "struct SNEW { SOLD x; };", n - 1),
                                                     f"S{n - 1} s = (S{n - 1})i; Out[0] = (int)s;"), 64, 65, "64 deep"),
    *both_sides("scalars in a type", lambda n: shader(f"typedef float T[{n}];"), 2**29 - 1, 2**29, "536870912 scalars"),
    *both_sides("resources", lambda n: shader(f"struct S {{ Buffer<int> b; }}; S all[{n - 1}];"), 200_000, 200_001,
                "more than 200000 resources"),
    *both_sides("instances", instances, 50_000, 50_001, "more than 50000 instances"),
    *both_sides("nesting of instances", instance_depth, 256, 257, "more than 256 deep"),
    *both_sides("operations", operations, 1_990_000, 2_400_000, "more than 2000000 operations"),
    *both_sides("bytes of the input", lambda n: shader("").ljust(n), 128 << 20, (128 << 20) + 1, "128 MiB"),
    *both_sides("response files", response_files, 100, 101, "response files", flags=("@1.rsp",)),
    *both_sides("brackets", lambda n: module(f"#a = {'[' * n}{']' * n}"), 4096, 4097, "more than 4096 deep"),
    *both_sides("components", lambda n: module("", f"%0 = arith.constant dense<1> : vector<{n}xi32>"), 4096, 4097,
                "more than 4096 components"),
    *both_sides("products", contraction, 64, 65, "more than 4096"),
    *both_sides("inlined operations", inlined, 1_990_000, 2_010_000, "2000000"),
    *both_sides("handles", handles, 4096, 4097, "at most 4096"),
    *both_sides("bytes of an element", lambda n: shader(f"struct S {{ double x[{n // 8 - 1}]; double y; }};"
                                                        "StructuredBuffer<S> In;", "Out[0] = In[0].x[i];"),
                2**32 - 8, 2**32, "fewer than", ("spirv",)),
    *both_sides("last register", lambda n: shader(f"Buffer<float> In[2] : register(t{n - 1});", "Out[0] = In[i][0];"),
                2**32 - 1, 2**32, "4294967295", ("dxil",)),
    *both_sides("scalars in a variable", lambda n: shader(f"static float A[{n}];", "A[i] = 1; Out[0] = A[i + 1];"),
                2**24, 2**24 + 1, "16777216", ("dxil",)),
    *both_sides("nesting of control flow", lambda n: shader("", "if (Out[i]++) { " * n + "} Out[1]++;" * n), 1023, 1025,
                "1023 levels", ("spirv",)),
]
