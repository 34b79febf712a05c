#!/usr/bin/env python3
"""Synthetic shaders as the LLVM IR that clang 22 emits. Usage: workloads.py NAME NUMBER...

Both `llc` and `hlslres-compile` read this form, so they can be measured on the same bytes.
"""
import sys
from collections.abc import Callable, Iterable

BUFFER = 'target("spirv.VulkanBuffer", [0 x i32], 12, 1)'


def _handle(i: int, space: int = 0, binding: int | None = None) -> str:
    call = (f"handlefromimplicitbinding(i32 {i}, i32 {space}" if binding is None
            else f"handlefrombinding(i32 {space}, i32 {binding}")
    return f"  %h{i} = call {BUFFER} @llvm.spv.resource.{call}, i32 1, i32 0, ptr @.n{i})\n"


def _pointer(name: str, buffer: int, index: int) -> str:
    return (f"  %{name}.at = call ptr addrspace(11) "
            f"@llvm.spv.resource.getpointer({BUFFER} %h{buffer}, i32 {index})\n")


def _load(name: str, buffer: int, index: int) -> str:
    return _pointer(name, buffer, index) + f"  %{name} = load i32, ptr addrspace(11) %{name}.at\n"


def _store(name: str, buffer: int, index: int) -> str:
    return _pointer(f"{name}.to", buffer, index) + f"  store i32 %{name}, ptr addrspace(11) %{name}.to.at\n"


def _module(buffers: int, body: Iterable[str]) -> str:
    names = "".join(f'@.n{i} = private unnamed_addr constant [{len(str(i)) + 2} x i8] c"b{i}\\00", align 1\n'
                    for i in range(buffers))
    return (f'target triple = "spirv1.6-unknown-vulkan1.3-compute"\n{names}\n'
            f'define void @main() #0 {{\nentry:\n{"".join(body)}  ret void\n}}\n\n'
            'attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }\n')


def resources(n: int) -> str:
    """Sums one element of n buffers; every third binding is explicit."""
    body = [_handle(i, binding=i if i % 3 == 0 else None) + _load(f"v{i}", i, 0)
            + f"  %s{i} = add i32 {f'%s{i - 1}' if i else 0}, %v{i}\n" for i in range(n)]
    return _module(n, [*body, _store(f"s{n - 1}", 0, 1)])


def branches(n: int) -> str:
    """n if-statements in a row over two buffers."""
    return _module(2, [_handle(0), _handle(1), *(
        _load(f"v{i}", 0, i) + f"  %c{i} = icmp sgt i32 %v{i}, {i}\n  br i1 %c{i}, label %t{i}, label %e{i}\n"
        f"t{i}:\n  %m{i} = mul i32 %v{i}, 3\n" + _store(f"m{i}", 1, i) + f"  br label %e{i}\ne{i}:\n"
        for i in range(n))])


def far(space: int, binding: int) -> str:
    """One explicit binding at (space, binding) and one implicit binding in the same space."""
    return _module(2, [_handle(0, space, binding), _handle(1, space), _load("v", 0, 0), _store("v", 1, 0)])


GENERATORS: list[Callable[..., str]] = [resources, branches, far]

if __name__ == "__main__":
    generate = {generator.__name__: generator for generator in GENERATORS}[sys.argv[1]]
    print(generate(*map(int, sys.argv[2:])), end="")
