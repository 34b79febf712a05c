"""HLSL's types. A value of any type is the flat tuple of its scalars, a matrix's by rows."""
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple, Union

Value = tuple[Any, ...]


class Unusable(Exception):
    """HLSL refuses what was about to be made, or leaves its value open."""


@dataclass(eq=False)
class Scalar:
    name: str
    bits: int
    is_float: bool = False
    is_unsigned: bool = False
    is_literal: bool = False
    is_minimum: bool = False

    @cached_property
    def is_integer(self) -> bool:
        return not self.is_float and self.bits > 1

    @cached_property
    def range(self) -> range:
        least = 0 if self.is_unsigned else -(1 << self.bits - 1)
        return range(least, least + (1 << self.bits))


BOOL = Scalar("bool", 1)
LITERAL_INT = Scalar("literal int", 64, is_literal=True)
MIN16INT = Scalar("min16int", 16, is_minimum=True)
MIN16UINT = Scalar("min16uint", 16, is_unsigned=True, is_minimum=True)
INT16, UINT16 = Scalar("int16_t", 16), Scalar("uint16_t", 16, is_unsigned=True)
INT, UINT = Scalar("int", 32), Scalar("uint", 32, is_unsigned=True)
INT64, UINT64 = Scalar("int64_t", 64), Scalar("uint64_t", 64, is_unsigned=True)
LITERAL_FLOAT = Scalar("literal float", 64, is_float=True, is_literal=True)
MIN16FLOAT = Scalar("min16float", 16, is_float=True, is_minimum=True)
HALF = Scalar("half", 16, is_float=True)
# `half` without -enable-16bit-types.
WIDE_HALF = Scalar("half", 32, is_float=True)
FLOAT, DOUBLE = Scalar("float", 32, is_float=True), Scalar("double", 64, is_float=True)


class Shape(NamedTuple):
    """`rank` is 0 for a scalar, 1 for a vector and 2 for a matrix."""
    rank: int
    rows: int
    columns: int

    @property
    def size(self) -> int:
        return self.rows * self.columns


SCALAR = Shape(0, 1, 1)


def vector(count: int) -> Shape:
    return Shape(1, 1, count)


def matrix(rows: int, columns: int) -> Shape:
    return Shape(2, rows, columns)


class Numeric:
    """A scalar, vector or matrix. `numeric` makes each once."""

    def __init__(self, scalar: Scalar, shape: Shape) -> None:
        self.scalar, self.shape = scalar, shape
        self.name = scalar.name + ("", str(shape.columns), f"{shape.rows}x{shape.columns}")[shape.rank]
        self.scalars = (scalar,) * shape.size


@cache
def numeric(scalar: Scalar, shape: Shape, /) -> Numeric:
    if scalar.is_literal and shape.rank:
        raise Unusable
    return Numeric(scalar, shape)


class Array:
    def __init__(self, element: Union[Numeric, "Struct"], count: int) -> None:
        self.element, self.count = element, count
        self.name: str = f"{element.name}[{count}]"
        self.scalars: tuple[Scalar, ...] = element.scalars * count


class Struct:
    def __init__(self, name: str, members: list["Type"]) -> None:
        self.name, self.members = name, members
        self.scalars: tuple[Scalar, ...] = sum((member.scalars for member in members), ())


Type = Union[Numeric, Array, Struct]


def declare(kind: Type, name: str) -> str:
    return f"{kind.element.name} {name}[{kind.count}]" if isinstance(kind, Array) else f"{kind.name} {name}"


@dataclass
class Dialect:
    """The language that a program's flags choose, and the scalars that it uses."""
    version: str
    has_16_bits: bool
    scalars: list[Scalar]
    # Whether the program keeps clear of what DXC is known to get wrong.
    suits_dxc: bool

    def avoid(self, fault_of_dxc: str, is_met: bool) -> None:
        if is_met and self.suits_dxc:
            raise Unusable(fault_of_dxc)

    @property
    def is_modern(self) -> bool:
        return self.version >= "2021"

    @property
    def has_typed_literals(self) -> bool:
        return self.version == "202x"
