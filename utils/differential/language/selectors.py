"""Members, subscripts and swizzles."""
import random
from typing import Sequence

from .datatypes import INT, SCALAR, Array, Numeric, Struct, Type, numeric, vector
from .rules import rebuilt
from .values import Number, Selector, U, constant


def _fixed(number: int) -> Number:
    return constant(str(number), numeric(INT, SCALAR), (number,))


def _cells(suffix: str, kind: U, cells: Sequence[int]) -> Selector[U]:
    return Selector(suffix, kind, lambda whole, _: tuple([whole[cell] for cell in cells]), _fixed(0))


def _subscript(kind: U, index: Number | int) -> Selector[U]:
    size = len(kind.scalars)
    number = _fixed(index) if isinstance(index, int) else index
    return Selector(f"[{number.text}]", kind, lambda whole, at: whole[at[0] * size:(at[0] + 1) * size], number)


def member(kind: Struct, number: int) -> Selector[Type]:
    start = sum(len(earlier.scalars) for earlier in kind.members[:number])
    return _cells(f".m{number}", kind.members[number], range(start, start + len(kind.members[number].scalars)))


def element(kind: Array, index: Number | int) -> Selector[Type]:
    part: Type = kind.element
    return _subscript(part, index)


def row_or_lane(kind: Numeric, index: Number | int) -> Selector[Numeric]:
    return _subscript(numeric(kind.scalar, vector(kind.shape.columns) if kind.shape.rank == 2 else SCALAR), index)


def swizzle(rng: random.Random, kind: Numeric, cells: Sequence[int]) -> Selector[Numeric]:
    """In one of its two spellings."""
    is_plain = rng.random() < 0.7
    if kind.shape.rank == 2:
        places = [divmod(cell, kind.shape.columns) for cell in cells]
        names = [f"_m{row}{column}" if is_plain else f"_{row + 1}{column + 1}" for row, column in places]
    else:
        names = [("xyzw" if is_plain else "rgba")[cell] for cell in cells]
    # DXC makes a scalar a vector of one lane first.
    scalar = kind.scalar if kind.shape.rank else rebuilt(kind.scalar, vector(1)).scalar
    return _cells("." + "".join(names), rebuilt(scalar, vector(len(cells)) if len(cells) > 1 else SCALAR), cells)
