"""Short inputs that stand for vast ones: what doubles forty times, and arrays of half a billion elements."""
from functools import partial

from case import EITHER, Case, chain, shader

STEPS = 40


def doubled(first: str, step: str, declarations: str = "", body: str = "") -> str:
    return shader(chain(first, step, STEPS) + declarations, body).replace("LAST", str(STEPS))


def includes() -> dict[str, str]:
    return {"input.hlsl": shader(f'#include "{STEPS}.h"'), "0.h": "\n",
            **{f"{n + 1}.h": f'#include "{n}.h"\n' * 2 for n in range(STEPS)}}


EMPTY_PAIRS = ("struct S0 {};", "struct SNEW { SOLD a, b; };")
TEMPLATE_PAIRS = ("template <typename A, typename B> struct P { int x; }; typedef int T0;",
                  "typedef P<TOLD, TOLD> TNEW;")

# The arguments of `doubled`.
DOUBLINGS: dict[str, tuple[str, ...]] = {
    "macros": ("#define M0 ;", "#define MNEW MOLD MOLD", "MLAST"),
    "empty macros": ("#define M0", "#define MNEW MOLD MOLD", "MLAST"),
    "macros in a condition": ("#define M0 + 1", "#define MNEW MOLD MOLD", "#if MLAST\n#endif"),
    "arguments of macros": ("#define M0(x) x", "#define MNEW(x) MOLD(x x)", "MLAST(;)"),
    "nested macros": ("#define M0(x) x x", "#define MNEW(x) MOLD(MOLD(x))", "MLAST(;)"),
    "pasted names": ("#define M0(x) x", "#define MNEW(x) MOLD(x##x)", "int MLAST(a);"),
    "quoted strings": ("#define M0(x) x", "#define MNEW(x) MOLD(#x #x)", "string s = MLAST(a);"),
    "a root signature": ('#define M0 "RootFlags(0),"', "#define MNEW MOLD MOLD", "[RootSignature(MLAST)]"),
    "calls": ("void f0() { Out[0] += 1; }", "void fNEW() { fOLD(); fOLD(); }", "", "fLAST();"),
    "empty calls": ("void f0() {}", "void fNEW() { fOLD(); fOLD(); }", "", "fLAST();"),
    "default arguments": ("int f0(int x = 1) { return x; }", "int fNEW(int x = fOLD() + fOLD()) { return x; }", "",
                          "Out[0] = fLAST();"),
    "constants": ("static const uint c0 = 1;", "static const uint cNEW = cOLD + cOLD;", "", "Out[0] = cLAST;"),
    "constant calls": ("uint f0() { return 1; }", "uint fNEW() { return fOLD() + fOLD(); }", "static int a[fLAST()];"),
    "constant lists": ("static const int c0[] = {1};", "static const int cNEW[] = {cOLD, cOLD};", "",
                       "Out[0] = cLAST[i];"),
    "lists": ("static int c0[] = {1};", "static int cNEW[] = {cOLD, cOLD};", "", "Out[0] = cLAST[i];"),
    "structs": ("struct S0 { int x; };", "struct SNEW { SOLD a, b; };"),
    "empty structs in a variable": (*EMPTY_PAIRS, "static SLAST s;", "SLAST t = s; s = (SLAST)0; Out[0] = sizeof(s);"),
    "empty structs in a buffer": (*EMPTY_PAIRS, "struct T { SLAST s; float x; }; StructuredBuffer<T> In;",
                                  "Out[0] = In[0].x;"),
    "empty structs in constants": (*EMPTY_PAIRS, "cbuffer C { SLAST s; float x; }", "Out[0] = x;"),
    "empty structs in a signature": (*EMPTY_PAIRS, "#define i j : SV_GroupID, SLAST s"),
    "empty structs in a list": (*EMPTY_PAIRS, "struct T { SLAST s; float x; };", "T t = {i}; Out[0] = (float)t;"),
    "empty structs beside a resource": (*EMPTY_PAIRS, "struct T { SLAST s; Buffer<float> b; }; T t;",
                                        "T u = t; Out[0] = u.b[0];"),
    "empty structs in bytes": (*EMPTY_PAIRS, "struct T { SLAST s; float x; }; RWByteAddressBuffer B;",
                               "B.Store(0, B.Load<T>(4));"),
    "base structs": ("struct S0 {};", "struct SNEW : SOLD { SOLD a; };", "static SLAST s;", "s.missing;"),
    "namespaces": ("namespace n0 { int x; }", "namespace nNEW { using namespace nOLD; using namespace nOLD; }", "",
                   "Out[0] = nLAST::missing;"),
    "arguments of templates": (*TEMPLATE_PAIRS, "static TLAST t;", "Out[0] = t.x;"),
    "arguments of templates in a buffer": (*TEMPLATE_PAIRS, "StructuredBuffer<TLAST> In;", "Out[0] = In[0].x;"),
    "instances of functions": ("template <uint64_t N> int f0() { return N; }",
                               "template <uint64_t N> int fNEW() { return fOLD<2 * N>() + fOLD<2 * N + 1>(); }", "",
                               "Out[0] = fLAST<1>();"),
    "instances of structs": ("template <uint64_t N> struct S0 {};",
                             "template <uint64_t N> struct SNEW { SOLD<2 * N> a; SOLD<2 * N + 1> b; };", "SLAST<1> s;"),
    "aliases": ("template <typename T> using A0 = T;", "template <typename T> using ANEW = AOLD<AOLD<T> >;",
                "static ALAST<int> a;"),
}

# Each is put around the one before.
NESTINGS = {"unrolled loops": "[unroll] for (int n = 0; n < 2; ++n) { # }",
            "short loops": "for (int n = 0; n < 2; ++n) { # }", "casts": "(float)(#)",
            "template arguments": "sizeof(f<(#)>())", "swizzles": "(#).xx.y", "assignments": "(Out[#] += 1)",
            "comparisons": "i < (#)"}


def nested(pattern: str) -> str:
    is_statement = "{" in pattern
    text = "Out[i]++;" if is_statement else "1"
    for _ in range(STEPS):
        text = pattern.replace("#", text)
    return shader("template <int N> int f() { return N; }", text if is_statement else f"Out[0] = {text};")


# The declarations and the body, with N for the length.
VAST_ARRAYS = {
    "zeros": ("", "float a[N] = (float[N])0; Out[0] = a[i];"),
    "constant zeros": ("static const float a[N] = (float[N])0;", "Out[0] = a[i];"),
    "constant ones": ("struct S { float a[N]; }; static const S s = (S)1;", "Out[0] = s.a[i];"),
    "copy": ("static float a[N], b[N];", "a[i] = 1; b = a; Out[0] = b[i + 1];"),
    "conversion": ("static float a[N];", "int b[N] = (int[N])a; Out[0] = b[i];"),
    "list": ("static float a[N];", "int b[N] = {a}; Out[0] = b[i];"),
    "truncation": ("static float a[N];", "Out[0] = (float)a;"),
    "argument": ("static float a[N]; void f(inout float b[N], uint i) { b[i]++; }", "f(a, i); Out[0] = a[0];"),
    "groupshared": ("groupshared float a[N];", "a[i] = 1; Out[0] = a[0];"),
    "constant buffer": ("cbuffer C { float a[N]; }", "Out[0] = a[i];"),
    "element": ("struct S { float a[N]; }; RWStructuredBuffer<S> B;", "B[0] = B[1];"),
    "bytes": ("struct S { float a[N]; }; RWByteAddressBuffer B;", "B.Store(0, B.Load<S>(i));"),
    "bit fields": ("struct S { uint x : 3; }; static S a[N];", "a = (S[N])1; Out[0] = a[i].x;"),
    "empty structs": ("struct S {}; static S a[N][N], b[N][N];", "a = b; Out[0] = sizeof(a);"),
    "input": ("#define i j : SV_GroupID, float a[N]", ""),
    "queries": ("", "RayQuery<0> q[N];"),
    "static queries": ("static RayQuery<0> q[N];", "Out[0] = q[i].Proceed();"),
    "resources": ("Buffer<float> all[N];", "Out[0] = all[i][0];"),
    "copy of resources": ("Buffer<float> all[N];", "Buffer<float> own[N] = all; own[0] = all[1]; Out[0] = own[i][0];"),
    "static resources": ("Buffer<float> one; static Buffer<float> all[N];", "all[0] = one; Out[0] = all[i][0];"),
    "structs of resources": ("struct S { Buffer<float> b; }; S all[N];", "Out[0] = all[i].b[0];"),
    "unrolled loop": ("", "[unroll] for (int n = 0; n < N; ++n) Out[n] = n;"),
}


def vast(declarations: str, body: str, length: int) -> str:
    return f"#define N {length}\n" + shader(declarations, body)


CASES = [
    Case("doubling includes", includes, "more than 100000"),
    *(Case(f"doubling {name}", partial(doubled, *parts), EITHER) for name, parts in DOUBLINGS.items()),
    *(Case(f"nested {name}", partial(nested, pattern), EITHER) for name, pattern in NESTINGS.items()),
    *(Case(f"vast {name}: {length:,}", partial(vast, *parts, length), EITHER)
      for name, parts in VAST_ARRAYS.items() for length in (200_000, 16_000_000, 500_000_000)),
]
