"""Computes with single scalars, and refuses whatever two correct compilers may compute differently."""
import math
import operator
import struct
from functools import cache
from typing import Any, Callable

from .datatypes import BOOL, Scalar, Unusable

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}
_PLAIN: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "&": operator.and_, "|": operator.or_, "^": operator.xor}
# Floats may be reordered and fused. Among multiples of a step below a bound, with bits to spare, that changes nothing.
_STEPS_AND_BOUND = {16: (4, 128), 32: (64, 1 << 15), 64: (1 << 10, 1 << 36)}


def exact(scalar: Scalar, value: float) -> float:
    steps, bound = _STEPS_AND_BOUND[scalar.bits]
    if not -bound < value < bound or value * steps % 1:
        raise Unusable
    return value


def wrap(scalar: Scalar, value: int) -> int:
    if value in scalar.range:
        return value
    if scalar.is_minimum:
        # It may have any width from 16 bits up.
        raise Unusable
    return (value - scalar.range.start) % (1 << scalar.bits) + scalar.range.start


def _round(source: Scalar, target: Scalar, value: Any) -> float:
    code = {16: "e", 32: "f", 64: "d"}[target.bits]
    try:
        rounded: float = struct.unpack(code, struct.pack(code, float(value)))[0]
    except OverflowError as error:
        raise Unusable from error
    # A driver may keep more precision than a type has, as lavapipe does. Python would round a long integer twice.
    if rounded != value and not (source.is_literal and not target.is_minimum and float(value) == value):
        raise Unusable
    return rounded


def _truncate(target: Scalar, value: float) -> int:
    if not target.range.start <= value < target.range.stop:
        raise Unusable
    return int(value)


@cache
def converter(source: Scalar, target: Scalar) -> Callable[[Any], Any]:
    if target is BOOL:
        return lambda value: int(value != 0)
    if target.is_float:
        return lambda value: _round(source, target, value)
    return (lambda value: _truncate(target, value)) if source.is_float else lambda value: wrap(target, value)


def _divide_integers(scalar: Scalar, a: int, b: int) -> int:
    if b == 0 or (b == -1 and a == scalar.range.start):
        raise Unusable
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _power_of_two(divisor: float) -> float:
    """A division may become a product with the reciprocal, which only these have exactly."""
    if abs(math.frexp(divisor)[0]) != 0.5:
        raise Unusable
    return divisor


def _shift_count(scalar: Scalar, count: int) -> int:
    if (scalar.is_minimum or scalar.is_literal) and not 0 <= count < scalar.bits:
        raise Unusable
    return count % scalar.bits


@cache
def operation(sign: str, scalar: Scalar) -> Callable[[Any, Any], Any]:
    """A binary operator whose operands both have the type `scalar`."""
    if sign in COMPARISONS:
        compare = COMPARISONS[sign]
        return lambda a, b: int(compare(a, b))
    if scalar is BOOL:
        return _PLAIN[sign]
    if scalar.is_float:
        real = _PLAIN.get(sign) or {"/": lambda a, b: a / _power_of_two(b),
                                    "%": lambda a, b: math.fmod(a, _power_of_two(b))}[sign]
        if scalar.is_literal:
            return real
        return lambda a, b: exact(scalar, real(exact(scalar, a), exact(scalar, b)))
    whole = _PLAIN.get(sign) or {"/": lambda a, b: _divide_integers(scalar, a, b),
                                 "%": lambda a, b: a - b * _divide_integers(scalar, a, b),
                                 "<<": lambda a, b: a << _shift_count(scalar, b),
                                 ">>": lambda a, b: a >> _shift_count(scalar, b)}[sign]
    return lambda a, b: wrap(scalar, whole(a, b))


def bits_of(scalar: Scalar, value: float) -> int:
    return int.from_bytes(struct.pack("<d" if scalar.bits == 64 else "<f", value), "little")
