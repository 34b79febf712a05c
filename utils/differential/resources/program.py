"""A program, which can both print itself as HLSL and compute its own results."""
import copy
from dataclasses import dataclass, field
from typing import Any, Callable, Iterator, Optional

from nesting import NestingBlock, NestingStatement

from .datatypes import Type


@dataclass
class Buffer:
    """What one descriptor refers to."""
    value: Any
    counter: int


@dataclass
class Resource:
    name: str
    kind: str
    content: Type
    buffers: list[Buffer]
    is_array: bool = False
    is_dead: bool = False


@dataclass
class State:
    """`variables` maps names to values; a handle is a Buffer, an array of them a list."""
    variables: dict[str, Any]
    globals: dict[str, Any]

    def scope_of(self, name: str) -> dict[str, Any]:
        return self.variables if name in self.variables else self.globals


@dataclass
class Expression:
    """It has no side effect, so that no order of evaluation matters."""
    text: str
    evaluate: Callable[[State], Any]


@dataclass
class Jump:
    """A `break`, `continue` or `return` on its way out."""
    keyword: str
    value: Any = None


@dataclass
class Statement(NestingStatement):
    """`texts` has the text before each block and after the last.

    Variables are declared ahead of all statements, so any statement can be left out.
    """
    texts: list[str]
    run: Callable[[State], Optional[Jump]]
    blocks: list["Block"] = field(default_factory=list)


@dataclass
class Block(NestingBlock):
    statements: list[Statement]

    def run(self, state: State) -> Optional[Jump]:
        for statement in self.statements:
            if jump := statement.run(state):
                return jump
        return None


@dataclass
class Function:
    head: str
    declarations: Block
    body: Block
    ending: Block

    def lines(self) -> Iterator[str]:
        yield self.head + " {"
        for block in (self.declarations, self.body, self.ending):
            yield from block.lines()
        yield "}"

    def call(self, state: State) -> Any:
        jump = self.declarations.run(state) or self.body.run(state) or self.ending.run(state)
        return jump.value if jump else None


@dataclass
class Program:
    """The last function is the entry point. Each thread writes only its own elements."""
    seed: int
    threads: int
    flags: list[str]
    vulkan_layout: str
    declarations: list[str] = field(default_factory=list)
    resources: list[Resource] = field(default_factory=list)
    statics: dict[str, Any] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)

    def blocks(self) -> Iterator[Block]:
        return (block for function in reversed(self.functions) for block in function.body.walk())

    def source(self) -> str:
        lines = [f"// Seed {self.seed}: {' '.join(self.flags)} {self.vulkan_layout}".rstrip()]
        lines += self.declarations
        lines += [line for function in self.functions for line in function.lines()]
        return "\n".join(lines) + "\n"

    def results(self) -> list[Resource]:
        resources = copy.deepcopy(self.resources)
        handles = {resource.name: resource.buffers if resource.is_array else resource.buffers[0]
                   for resource in resources}
        for thread in range(self.threads):
            self.functions[-1].call(State({"index": thread}, copy.deepcopy(self.statics) | handles))
        return resources
