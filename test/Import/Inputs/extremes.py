"""Writes the LLVM IR named on the command line: small, but beyond one of the limits."""
import sys


def doubling() -> list[str]:
    lines = ["define internal void @f0() { ret void }"]
    for n in range(1, 41):
        call = f"call void @f{n - 1}()"
        lines.append(f"define internal void @f{n}() {{\n{call}\n{call}\nret void }}")
    return lines + ["define void @main() {\ncall void @f40()\nret void }"]


def brackets() -> list[str]:
    return ["@g = external global " + "[1 x " * 100000 + "i32" + "]" * 100000]


def structs(count: int, members: int) -> list[str]:
    lines = ["%s0 = type { i32 }"]
    for n in range(1, count + 1):
        lines.append(f"%s{n} = type {{ {', '.join([f'%s{n - 1}'] * members)} }}")
    return lines + [f"@g = external global %s{count}"]


INPUTS = {"doubling": doubling, "brackets": brackets,
          "chain": lambda: structs(10000, 1), "members": lambda: structs(40, 2)}
print('target triple = "dxil-pc-shadermodel6.5-library"', *INPUTS[sys.argv[1]](), sep="\n")
