"""`see(x)` mixes a value into a thread's hash. Each overload does so differently, so a wrong type shows too."""
from typing import Any, Iterator

from .arithmetic import bits_of
from .datatypes import DOUBLE, FLOAT, SCALAR, Array, Dialect, Numeric, Scalar, Struct, Type, Unusable, numeric
from .selectors import element, member
from .statements import Statement, simple
from .values import Expression, Lanes, Number

_WORD = 0xFFFFFFFF
# DXC cannot choose between overloads for `int` and `int1`, or for `int4` and `int2x2`.
_NAMES = ("see", "seeVector", "seeMatrix")


def _word(scalar: Scalar, value: Any) -> int:
    """The sign of a float comes from a comparison, since a zero may have either."""
    if scalar is DOUBLE:
        bits = bits_of(scalar, value)
        return (bits >> 32) * 2 + bits * 7 + int(value < 0)
    if scalar.is_float:
        return bits_of(FLOAT, value) * 2 + int(value < 0)
    return int(value + (value >> 32) * 7 if scalar.bits == 64 else value)


def _word_text(scalar: Scalar) -> str:
    if scalar is DOUBLE:
        return "high * 2u + low * 7u + (uint)(x < 0)"
    if scalar.is_float:
        return "asuint((float)x) * 2u + (uint)(x < 0)"
    return "(uint)x + (uint)(x >> 32) * 7u" if scalar.bits == 64 else "(uint)x"


def _numbers_in(value: Expression[Type]) -> Iterator[Number]:
    kind = value.kind
    if isinstance(kind, Struct):
        for number in range(len(kind.members)):
            yield from _numbers_in(member(kind, number).of_value(value))
    elif isinstance(kind, Array):
        for number in range(kind.count):
            yield from _numbers_in(element(kind, number).of_value(value))
    else:
        yield Expression(value.text, kind, value.evaluate, value.sample)


class Observer:
    def __init__(self, dialect: Dialect) -> None:
        self.factors: dict[Scalar, int] = {}
        self.kinds: dict[Numeric, None] = {}
        for scalar in dialect.scalars:
            self._declare(numeric(scalar, SCALAR))

    def _declare(self, kind: Numeric) -> None:
        self.factors.setdefault(kind.scalar, 31 + 2 * len(self.factors))
        self.kinds |= {numeric(kind.scalar, SCALAR): None, kind: None}

    def see(self, value: Expression[Type]) -> Statement:
        """A struct or an array is evaluated once for each of its numbers."""
        numbers = list(_numbers_in(value))
        for number in numbers:
            if number.kind.scalar.is_literal:
                raise Unusable
            self._declare(number.kind)

        def mix(lanes: Lanes) -> None:
            for number in numbers:
                scalar = number.kind.scalar
                factor = self.factors[scalar]
                for lane, scalars in zip(lanes, number.evaluate(lanes)):
                    mixed, = lane.variables["hash"]
                    for each in scalars:
                        mixed = mixed * factor + _word(scalar, each) & _WORD
                    lane.variables["hash"] = (mixed,)
        return simple(" ".join(f"{_NAMES[number.kind.shape.rank]}({number.text});" for number in numbers), mix)

    def declarations(self) -> Iterator[str]:
        yield "static uint hash = 1;"
        for kind in self.kinds:
            rank, rows, columns = kind.shape
            if rank == 0:
                body = ("uint low, high; asuint(x, low, high); " * (kind.scalar is DOUBLE)
                        + f"hash = hash * {self.factors[kind.scalar]}u + {_word_text(kind.scalar)};")
            else:
                body = " ".join(f"see(x{f'[{row}]' * (rank == 2)}[{column}]);"
                                for row in range(rows) for column in range(columns))
            yield f"void {_NAMES[rank]}({kind.name} x) {{ {body} }}"
