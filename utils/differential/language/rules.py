"""Which types meet in which, and which overload a call takes."""
from functools import cache

from .datatypes import (BOOL, DOUBLE, FLOAT, HALF, INT, INT16, INT64, LITERAL_FLOAT, MIN16FLOAT, MIN16INT, MIN16UINT,
                        UINT, UINT16, UINT64, WIDE_HALF, Numeric, Scalar, Shape, Unusable, numeric)

_FLOATS = [LITERAL_FLOAT, MIN16FLOAT, HALF, WIDE_HALF, FLOAT, DOUBLE]
_INTEGERS = {16: (INT16, UINT16), 32: (INT, UINT), 64: (INT64, UINT64)}


def _has_width(scalar: Scalar) -> bool:
    return scalar is not BOOL and not scalar.is_literal


@cache
def common_scalar(a: Scalar, b: Scalar) -> Scalar:
    if a is b:
        return a
    if a.is_float or b.is_float:
        other, widest = sorted((a, b), key=lambda scalar: _FLOATS.index(scalar) if scalar.is_float else -1)
        if widest is LITERAL_FLOAT:
            return widest if other.is_literal else FLOAT
        return FLOAT if widest is WIDE_HALF and _has_width(other) else widest
    sized = [scalar for scalar in (a, b) if _has_width(scalar)]
    if len(sized) < 2:
        return sized[0] if sized else INT
    pair = (MIN16INT, MIN16UINT) if a.is_minimum and b.is_minimum else _INTEGERS[max(a.bits, b.bits)]
    return pair[a.is_unsigned or b.is_unsigned]


def common_scalar_of_c(a: Scalar, b: Scalar) -> Scalar:
    """What `?:` of two scalars gives in HLSL 202x."""
    if a.is_float != b.is_float:
        return a if a.is_float else b
    if a.is_float or a is b:
        return common_scalar(a, b)
    return max((INT if scalar.bits < 32 else scalar for scalar in (a, b)),
               key=lambda scalar: (scalar.bits, scalar.is_unsigned))


def rebuilt(scalar: Scalar, shape: Shape) -> Numeric:
    """A vector or matrix type that the source does not spell forgets that its 32-bit floats were called `half`."""
    return numeric(FLOAT if scalar is WIDE_HALF and shape.rank else scalar, shape)


def operator_scalar(sign: str, left: Scalar, right: Scalar) -> Scalar:
    """What a binary operator computes in."""
    if sign in ("<<", ">>", "&", "|", "^") and (left.is_float or right.is_float):
        raise Unusable
    if sign not in ("<<", ">>"):
        scalar = common_scalar(left, right)
    elif left.is_literal and not right.is_literal:
        scalar = UINT if right is UINT else INT
    else:
        scalar = left
    if (sign == "%" and scalar.is_float and scalar.bits == 64) or (sign in ("/", "%") and scalar is MIN16INT):
        raise Unusable
    return INT if scalar is BOOL else scalar


@cache
def source_cells(source: Shape, target: Shape) -> tuple[int, ...]:
    """For each scalar of a converted value, the one that it comes from."""
    if source.size == 1 or target.size == 1:
        return (0,) * target.size
    if source.rank == target.rank:
        if source.rows >= target.rows and source.columns >= target.columns:
            return tuple(row * source.columns + column
                         for row in range(target.rows) for column in range(target.columns))
    elif source.size == target.size or (source.size > target.size and 1 in max(source, target)[1:]):
        return tuple(range(target.size))
    raise Unusable


def common_shape(a: Shape, b: Shape) -> Shape:
    """A scalar spreads, and the longer of two others is cut."""
    if a == b or b.rank == 0:
        return a
    if a.rank == 0:
        return b if b.size > 1 else a
    if a.rank != b.rank:
        raise Unusable
    small, large = sorted((a, b), key=lambda shape: shape.size)
    source_cells(large, small)
    return large if small.size == 1 else small


def _change(wide: Scalar, other: Scalar) -> int:
    """0 for none, 1 for a promotion, 2 for another sign, 3 for another kind of number."""
    if wide is other:
        return 0
    if BOOL in (wide, other) or wide.is_float != other.is_float:
        return 3
    if wide.is_literal or other.is_literal:
        return 3 if wide.is_minimum or other.is_minimum else 0
    if wide.is_float:
        return 1 if _FLOATS.index(wide) > _FLOATS.index(other) else 3
    if wide.bits > other.bits:
        return 3 if other.is_minimum and wide.is_unsigned != other.is_unsigned else 1
    return 2 if wide.bits == other.bits and not wide.is_minimum else 3


def _cost(given: Numeric, wanted: Numeric) -> int:
    """Each kind of step outweighs any number of the milder ones."""
    source_cells(given.shape, wanted.shape)
    common = common_scalar(given.scalar, wanted.scalar)
    up, down = _change(common, given.scalar), _change(wanted.scalar, common)
    steps = [(given.shape.size < wanted.shape.size, 1), (down > 0, 2 * down), (up > 0, 2 * up + 1),
             (given.shape.size > wanted.shape.size, 8)]
    return sum(16 ** weight for is_taken, weight in steps if is_taken)


def choose_overload(candidates: list[list[Numeric]], arguments: list[Numeric]) -> int:
    costs = []
    for number, parameters in enumerate(candidates):
        try:
            costs.append((sum(map(_cost, arguments, parameters)), number))
        except Unusable:
            continue
    costs.sort()
    if not costs or (len(costs) > 1 and costs[0][0] == costs[1][0]):
        raise Unusable
    return costs[0][1]
