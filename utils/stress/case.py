"""An input, and what must become of it."""
from collections.abc import Callable
from typing import NamedTuple

# The expectation of a case that may be compiled or refused, so long as it ends.
EITHER = None

OUT = "RWStructuredBuffer<float> Out;\n"


class Case(NamedTuple):
    name: str
    # The text of the input, or the files by name, with input.* among them. It is made late, as some are large.
    make: Callable[[], str | dict[str, str]]
    # A part of the first error, or "" if it must compile.
    error: str | None
    targets: tuple[str, ...] = ("dxil", "spirv")
    flags: tuple[str, ...] = ()


def shader(declarations: str, body: str = "") -> str:
    return f"{OUT}{declarations}\n[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {{ {body} }}\n"


def chain(first: str, step: str, count: int) -> str:
    """`first`, then `step` for each number from 1, as NEW, with the one before it as OLD."""
    return "\n".join([first, *(step.replace("NEW", str(n + 1)).replace("OLD", str(n)) for n in range(count))]) + "\n"
