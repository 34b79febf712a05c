"""A program, which can print itself as HLSL and write the job that checks it."""
from dataclasses import dataclass, field
from typing import Iterator

from .datatypes import FLOAT, INT, UINT, Dialect, Struct, Value, numeric, vector
from .functions import Function
from .observer import Observer
from .statements import Block
from .values import Lane, Lanes

# What each thread reads at its start, so that the compiler cannot know it.
INPUTS = {"small": numeric(INT, vector(4)), "wide": numeric(UINT, vector(4)), "real": numeric(FLOAT, vector(4))}
# Enough for any type, in either target's layout.
SCRATCH_WORDS = 256


@dataclass
class Program:
    """After each statement of `body`, every thread stores its hash. So the first wrong value names a statement."""
    seed: int
    dialect: Dialect
    flags: list[str]
    observer: Observer
    inputs: list[dict[str, Value]]
    # The lines in each struct.
    structs: dict[Struct, list[str]] = field(default_factory=dict)
    declarations: list[str] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    statics: dict[str, Value] = field(default_factory=dict)
    start: Block = field(default_factory=lambda: Block([]))
    body: Block = field(default_factory=lambda: Block([]))

    def blocks(self) -> Iterator[Block]:
        yield from self.body.walk()
        for function in reversed(self.functions):
            yield from function.body.walk()

    def source(self) -> str:
        threads = len(self.inputs)
        lines = [f"// Seed {self.seed}: {' '.join(self.flags)}",
                 "RWStructuredBuffer<uint> Out : register(u0);",
                 f"struct Input {{ {' '.join(f'{kind.name} {name};' for name, kind in INPUTS.items())} }};",
                 "StructuredBuffer<Input> In : register(t1);",
                 "static uint thread;",
                 *(f"static {kind.name} {name};" for name, kind in INPUTS.items()),
                 *self.observer.declarations(),
                 *(f"struct {kind.name} {{ {' '.join(members)} }};" for kind, members in self.structs.items()),
                 *self.declarations,
                 *(line for function in self.functions for line in function.lines()),
                 f"[numthreads({threads}, 1, 1)] void main(uint index : SV_GroupIndex) {{",
                 f"  thread = index; {' '.join(f'{name} = In[index].{name};' for name in INPUTS)}",
                 *self.start.lines()]
        for number, statement in enumerate(self.body.statements):
            lines += [*Block([statement]).lines(), f"  Out[{number * threads} + index] = hash;"]
        return "\n".join(lines) + "\n}\n"

    def new_lanes(self) -> Lanes:
        return [Lane(index, {"hash": (1,), "thread": (index,)} | inputs | self.statics)
                for index, inputs in enumerate(self.inputs)]

    def run(self) -> list[int]:
        lanes = self.start.run(self.new_lanes(), {})
        return [lane.variables["hash"][0] for statement in self.body.statements for lane in statement.run(lanes, {})]

    def job(self, hashes: list[int]) -> str:
        data = " ".join(f"{job_type} {' '.join(map(str, inputs[name]))}" for inputs in self.inputs
                        for name, job_type in zip(INPUTS, ("i32", "u32", "f32")))
        lines = ["wave-size 4", f"RWStructuredBuffer Out u0 : u32 0*{len(hashes)}", f"StructuredBuffer In t1 : {data}",
                 f"RWStructuredBuffer Scratch u2 : u32 0*{SCRATCH_WORDS * len(self.inputs)}", "print Out u32",
                 f"expect Out : u32 {' '.join(map(str, hashes))}"]
        return "".join(f"// JOB: {line}\n" for line in lines)
