"""Writes an input beyond each limit into the working folder."""
from pathlib import Path

OUT = "RWStructuredBuffer<float> Out;"
MAIN = "[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) { %s }"
CHAIN = ["float f0(float x) { return x; }", *(f"float f{n + 1}(float x) {{ return f{n}(x); }}" for n in range(20000))]
LLVM_MAIN = ['target triple = "spirv1.6-unknown-vulkan1.3-compute"', "@x = internal addrspace(3) global i32 undef",
             'attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }', "define void @main() #0 {"]
LOOPS, NODES = 1100, 1000000

FILES = {
    "doubling.hlsl": [OUT, "void f0() { Out[0] += 1; }",
                      *(f"void f{n + 1}() {{ f{n}(); f{n}(); }}" for n in range(40)), MAIN % "f40();"],
    "array.hlsl": [OUT, "static float Huge[100000][100000];", MAIN % "Huge[i][i] = 1; Out[0] = Huge[0][i];"],
    "signs.hlsl": [OUT, MAIN % f"Out[0] = {'- ' * 200000} 1;"],
    "macros.hlsl": ["#define M0 x", *(f"#define M{n + 1} M{n} M{n}" for n in range(40)), "M40"],
    "quotes.hlsl": ["#define M0(x) x", *(f"#define M{n + 1}(x) M{n}(#x #x)" for n in range(40)), "M40(a)"],
    **{f"{name}.hlsl": ["#define TEN(x)" + " x" * 10, "#define WIDE(x)" + use * 3000, "#define PASS(x) WIDE(x)",
                        "PASS(TEN(TEN(TEN(TEN(TEN(TEN(a)))))))"]
       for name, use in [("repeated", " x"), ("pasted", " x##1"), ("quoted", " #x")]},
    "queries.hlsl": [MAIN % "RayQuery<0> all[2][100000000];"],
    "copies.hlsl": [OUT, "Buffer<float> All[500000000];",
                    MAIN % "Buffer<float> own[500000000] = All; own[0] = All[1];"],
    "handles.hlsl": ["RWBuffer<float> One;", MAIN % "RWBuffer<float> all[4097]; all[0] = One; all[i][0] = 1;"],
    "itself.hlsl": ["#include __FILE__"] * 2,
    "condition.hlsl": [f"#if {'(' * 200000}", "#endif"],
    "deep-template.hlsl": ["template <int N> int f() { return f<N + 1>(); }", MAIN % "f<0>();"],
    "wide-template.hlsl": ["template <int N, int M> int f() { return f<N + 1, 2 * M>() + f<N + 1, 2 * M + 1>(); }",
                           MAIN % "f<0, 0>();"],
    "types.hlsl": ["struct S0 { int x; };", *(f"struct S{n + 1} {{ S{n} x; }};" for n in range(65))],
    "resources.hlsl": ["struct S { Buffer<int> b; };", "S all[1000][1000];", MAIN % ""],
    "calls.hlsl": [OUT, *CHAIN, MAIN % "Out[0] = f20000(i);"],
    "within.hlsl": [OUT, *CHAIN[:2701], MAIN % (f"Out[0] = {'(' * 4000} f0(i) {')' * 4000} {'+ i' * 4000};"
                                                f"{'{' * 4000} {'}' * 4000} Out[1] = f2700(i);")],
    "aliases.mlir": ["#a0 = [1]", *(f"#a{n + 1} = [#a{n}]" for n in range(5000))],
    "lanes.mlir": ["hlslres.entry_point compute @main threads [1, 1, 1]", "func.func @main() {",
                   "%0 = arith.constant dense<1> : vector<1000000000xi32>", "return }"],
    "metadata.ll": [*LLVM_MAIN, "ret void }", "!chain = !{!0}",
                    *(f"!{n} = !{{!{n + 1}}}" for n in range(NODES)), f"!{NODES} = !{{}}"],
    "loops.ll": [*LLVM_MAIN, "br label %head0",
                 *(f"head{n}:\nstore volatile i32 {n}, ptr addrspace(3) @x\nbr label %head{n + 1}"
                   for n in range(LOOPS)),
                 f"head{LOOPS}:\nbr label %latch{LOOPS}",
                 *(f"latch{n + 1}:\n%v{n} = load volatile i32, ptr addrspace(3) @x\n%c{n} = icmp eq i32 %v{n}, 1\n"
                   f"br i1 %c{n}, label %head{n}, label %latch{n}" for n in range(LOOPS)),
                 "latch0:", "ret void }"],
}
for name, lines in FILES.items():
    Path(name).write_text("\n".join(lines) + "\n")
