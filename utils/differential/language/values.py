"""Expressions and places. Each has its text, and computes its value for all active lanes at once."""
from dataclasses import dataclass
from typing import Callable, Generic, Sequence, TypeVar

from .datatypes import Numeric, Type, Value

T = TypeVar("T", bound=Type, covariant=True)
U = TypeVar("U", bound=Type)


@dataclass(eq=False)
class Lane:
    """A thread. Nothing is recursive and no name is used twice, so one table holds all its variables."""
    index: int
    variables: dict[str, Value]


Lanes = list[Lane]


@dataclass
class Expression(Generic[T]):
    """`sample` is a value that it is likely to have. It shows early what would be of no use."""
    text: str
    kind: T
    evaluate: Callable[[Lanes], list[Value]]
    sample: Value
    is_constant: bool = False
    is_narrow_bit_field: bool = False


Number = Expression[Numeric]


def constant(text: str, kind: U, value: Value) -> Expression[U]:
    return Expression(text, kind, lambda lanes: [value] * len(lanes), value, True)


def apply(text: str, kind: U, function: Callable[..., Value], *operands: Expression[Type],
          is_call: bool = False) -> Expression[U]:
    """Operands run from left to right, but the arguments of a call from right to left."""
    sample = function(*[operand.sample for operand in operands])
    if all(operand.is_constant for operand in operands):
        return constant(text, kind, sample)
    step = -1 if is_call else 1
    in_order = [operand.evaluate for operand in operands[::step]]
    return Expression(text, kind, lambda lanes: list(map(function, *[each(lanes) for each in in_order][::step])),
                      sample)


def call_text(name: str, arguments: Sequence[Expression[Type]]) -> str:
    return f"{name}({', '.join(argument.text for argument in arguments)})"


@dataclass
class Place(Generic[T]):
    """A part of a variable. `locate` says, for each lane, which of the variable's scalars it has."""
    text: str
    kind: T
    variable: str
    locate: Callable[[Lanes], list[Value]]
    sample: Value
    is_in_vector_or_matrix: bool = False

    def load(self, lanes: Lanes) -> list[Value]:
        return [tuple(map(lane.variables[self.variable].__getitem__, cells))
                for lane, cells in zip(lanes, self.locate(lanes))]

    def store(self, lanes: Lanes, values: list[Value], located: list[Value] | None = None) -> None:
        for lane, cells, value in zip(lanes, located or self.locate(lanes), values):
            whole = list(lane.variables[self.variable])
            for cell, scalar in zip(cells, value):
                whole[cell] = scalar
            lane.variables[self.variable] = tuple(whole)

    def read(self) -> Expression[T]:
        return Expression(self.text, self.kind, self.load, self.sample)


def variable(name: str, kind: U, sample: Value) -> Place[U]:
    cells = tuple(range(len(kind.scalars)))
    return Place(name, kind, name, lambda lanes: [cells] * len(lanes), sample)


@dataclass
class Selector(Generic[T]):
    """A member, swizzle or subscript. `pick` takes the whole's scalars and the value of `index`."""
    suffix: str
    kind: T
    pick: Callable[[Value, Value], Value]
    index: Number

    def of_value(self, whole: Expression[Type]) -> Expression[T]:
        return apply(whole.text + self.suffix, self.kind, self.pick, whole, self.index)

    def of_place(self, whole: Place[Type]) -> Place[T]:
        return Place(whole.text + self.suffix, self.kind, whole.variable,
                     lambda lanes: list(map(self.pick, whole.locate(lanes), self.index.evaluate(lanes))),
                     self.pick(whole.sample, self.index.sample), isinstance(whole.kind, Numeric))
