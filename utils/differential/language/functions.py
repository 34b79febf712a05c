"""Functions, and how a call passes its arguments in and out."""
from dataclasses import dataclass, field
from typing import Iterator, Sequence

from .datatypes import Type, Value, declare
from .operators import conversion, convert
from .statements import Block, bind
from .values import Expression, Lanes, Place, U, constant, variable


@dataclass
class Parameter:
    name: str
    kind: Type
    # "", "out" or "inout".
    direction: str = ""
    default: Expression[Type] | None = None

    @property
    def text(self) -> str:
        return (f"{self.direction} {declare(self.kind, self.name)}".lstrip()
                + (f" = {self.default.text}" if self.default else ""))

    def place(self) -> Place[Type]:
        return variable(self.name, self.kind, (1,) * len(self.kind.scalars))


@dataclass
class Function:
    """Any statement of `body` can be left out. `sample` is a likely result."""
    name: str
    result: Type
    parameters: list[Parameter]
    start: Block = field(default_factory=lambda: Block([]))
    body: Block = field(default_factory=lambda: Block([]))
    ending: Block = field(default_factory=lambda: Block([]))
    sample: Value = ()
    # Then the first parameter is the object.
    is_method: bool = False

    def head(self, prefix: str = "") -> str:
        parameters = ", ".join(parameter.text for parameter in self.parameters[self.is_method:])
        return f"{self.result.name} {prefix}{self.name}({parameters})"

    def lines(self) -> Iterator[str]:
        yield self.head(f"{self.parameters[0].kind.name}::" * self.is_method) + " {"
        for block in (self.start, self.body, self.ending):
            yield from block.lines()
        yield "}"


def call(function: Function, result: U, arguments: Sequence[Expression[Type] | Place[Type]],
         name: str = "") -> Expression[U]:
    """Arguments run from right to left. All are copied in first, and those written are copied back last."""
    given = [*arguments, *(parameter.default for parameter in function.parameters[len(arguments):])]
    inputs: list[tuple[str, Expression[Type]]] = []
    outputs = []
    for parameter, argument in zip(function.parameters, given):
        assert argument
        if isinstance(argument, Place):
            outputs.append((parameter.name, argument, conversion(parameter.kind, argument.kind)))
            argument = argument.read()
        if parameter.direction == "out":
            argument = constant("", parameter.kind, (0,) * len(parameter.kind.scalars))
        inputs.insert(0, (parameter.name, convert(argument, parameter.kind)))

    def evaluate(lanes: Lanes) -> list[Value]:
        located = [place.locate(lanes) for _, place, _ in outputs]
        for parameter, values in [(parameter, argument.evaluate(lanes)) for parameter, argument in inputs]:
            bind(parameter, lanes, values)
        active = lanes
        for block in (function.start, function.body, function.ending):
            active = block.run(active, {"return": []})
        for (parameter, place, back), cells in zip(outputs, located):
            place.store(lanes, [back(lane.variables[parameter]) for lane in lanes], cells)
        return [lane.variables[function.name] for lane in lanes]
    texts = [argument.text for argument in arguments]
    callee = f"{texts.pop(0)}.{function.name}" if function.is_method else name or function.name
    return Expression(f"{callee}({', '.join(texts)})", result, evaluate, function.sample)
