"""The intrinsics whose results are exact."""
import math
from functools import reduce
from typing import Any, Callable, NamedTuple, Sequence

from .arithmetic import bits_of, exact, operation, wrap
from .datatypes import (BOOL, DOUBLE, FLOAT, INT, SCALAR, UINT, Dialect, Numeric, Scalar, Shape, Unusable, Value,
                        matrix, numeric, vector)
from .operators import convert, lanewise, with_scalar
from .rules import common_scalar, common_shape, rebuilt
from .values import Number, apply, call_text

# Each gives the scalar that an intrinsic computes in, from the one that its arguments have in common.
Domain = Callable[[Scalar], Scalar]


def numbers(scalar: Scalar) -> Scalar:
    if scalar is BOOL:
        raise Unusable
    return scalar


def integers(scalar: Scalar) -> Scalar:
    if not scalar.is_integer or scalar.is_minimum or scalar.is_literal:
        raise Unusable
    return scalar


def _floats(scalar: Scalar) -> Scalar:
    return scalar if scalar.is_float and scalar is not DOUBLE else FLOAT


def _only(*scalars: Scalar) -> Domain:
    def domain(scalar: Scalar) -> Scalar:
        if scalar not in scalars:
            raise Unusable
        return scalar
    return domain


def _mad(scalar: Scalar, a: Any, b: Any, c: Any) -> Any:
    return operation("+", scalar)(operation("*", scalar)(a, b), c)


def _clamp(_: Scalar, x: Any, low: Any, high: Any) -> Any:
    if low > high:
        raise Unusable
    return min(max(x, low), high)


def _float_bits(scalar: Scalar, x: Any) -> int:
    if not scalar.is_float:
        return int(x)
    if x == 0:
        # Zero may have either sign.
        raise Unusable
    return bits_of(scalar, x)


def _unsigned(scalar: Scalar, x: int) -> int:
    return x % (1 << scalar.bits)


class Lanewise(NamedTuple):
    arity: int
    domain: Domain
    function: Callable[..., Any]
    result: Scalar | None = None


LANEWISE = {
    "abs": Lanewise(1, numbers, lambda s, x: abs(x) if s.is_float else wrap(s, abs(x))),
    "sign": Lanewise(1, numbers, lambda s, x: (x > 0) - (x < 0), INT),
    "min": Lanewise(2, numbers, lambda s, x, y: min(x, y)),
    "max": Lanewise(2, numbers, lambda s, x, y: max(x, y)),
    "clamp": Lanewise(3, numbers, _clamp),
    "mad": Lanewise(3, numbers, _mad),
    "floor": Lanewise(1, _floats, lambda s, x: float(math.floor(x))),
    "ceil": Lanewise(1, _floats, lambda s, x: float(math.ceil(x))),
    "trunc": Lanewise(1, _floats, lambda s, x: float(math.trunc(x))),
    "round": Lanewise(1, _floats, lambda s, x: float(round(x))),
    "frac": Lanewise(1, _floats, lambda s, x: exact(s, x) - math.floor(x)),
    "saturate": Lanewise(1, lambda s: s if s.is_float else FLOAT, lambda s, x: min(max(x, 0.0), 1.0)),
    "step": Lanewise(2, _floats, lambda s, edge, x: float(x >= edge)),
    "lerp": Lanewise(3, _floats, lambda s, x, y, t: _mad(s, t, operation("-", s)(y, x), x)),
    "countbits": Lanewise(1, integers, lambda s, x: _unsigned(s, x).bit_count(), UINT),
    "firstbitlow": Lanewise(1, integers, lambda s, x: wrap(UINT, (x & -x).bit_length() - 1), UINT),
    "firstbithigh": Lanewise(1, integers, lambda s, x: wrap(UINT, max(x, ~x).bit_length() - 1), UINT),
    "reversebits": Lanewise(1, lambda s: INT if s.is_minimum else integers(s),
                            lambda s, x: wrap(s, int(f"{_unsigned(s, x):0{s.bits}b}"[::-1], 2))),
    "asuint": Lanewise(1, _only(INT, UINT, FLOAT), lambda s, x: wrap(UINT, _float_bits(s, x)), UINT),
    "asint": Lanewise(1, _only(INT, UINT, FLOAT), lambda s, x: wrap(INT, _float_bits(s, x)), INT),
}


def _scalar_of(arguments: Sequence[Number], domain: Domain) -> Scalar:
    scalar = reduce(common_scalar, (argument.kind.scalar for argument in arguments))
    if scalar.is_literal and not all(argument.is_constant for argument in arguments):
        raise Unusable
    return domain(scalar)


def _round_without_ties(_: Scalar, x: float) -> float:
    """Under -HV 2016 a tie goes one way for what the compiler takes for a constant, and another for the rest."""
    if x % 1 == 0.5:
        raise Unusable
    return float(round(x))


def call_lanewise(dialect: Dialect, name: str, arguments: Sequence[Number]) -> Number:
    _, domain, function, result = LANEWISE[name]
    if name == "round" and dialect.version == "2016":
        function = _round_without_ties
    scalar = _scalar_of(arguments, domain)
    kind = numeric(scalar, reduce(common_shape, (argument.kind.shape for argument in arguments)))
    return lanewise(call_text(name, arguments), rebuilt(result or scalar, kind.shape),
                    lambda *values: function(scalar, *values), *(convert(argument, kind) for argument in arguments),
                    is_call=True)


def _call(name: str, kind: Numeric, function: Callable[..., Value], *arguments: Number) -> Number:
    return apply(call_text(name, arguments), rebuilt(kind.scalar, kind.shape), function,
                 *(with_scalar(argument, kind.scalar) for argument in arguments), is_call=True)


def _dot(scalar: Scalar, left: Value, right: Value) -> Any:
    return reduce(operation("+", scalar), map(operation("*", scalar), left, right))


def any_or_all(name: str, operand: Number) -> Number:
    return _call(name, numeric(BOOL, SCALAR), lambda value: ((max if name == "any" else min)(value),), operand)


def dot(left: Number, right: Number) -> Number:
    scalar = _scalar_of([left, right], numbers)
    return _call("dot", numeric(scalar, SCALAR), lambda a, b: (_dot(scalar, a, b),), left, right)


def cross(left: Number, right: Number) -> Number:
    scalar = _scalar_of([left, right], _floats)
    return _call("cross", numeric(scalar, vector(3)),
                 lambda a, b: tuple(_dot(scalar, (a[i - 2], -a[i - 1]), (b[i - 1], b[i - 2])) for i in range(3)),
                 left, right)


def mul(left: Number, right: Number, shape: Shape) -> Number:
    """A vector is a row on the left, and a column on the right."""
    scalar = _scalar_of([left, right], numbers)
    inner = left.kind.shape.columns
    columns = right.kind.shape.size // inner
    return _call("mul", numeric(scalar, shape),
                 lambda a, b: tuple(_dot(scalar, a[start:start + inner], b[column::columns])
                                    for start in range(0, len(a), inner) for column in range(columns)), left, right)


def transpose(operand: Number) -> Number:
    _, rows, columns = operand.kind.shape
    return _call("transpose", numeric(operand.kind.scalar, matrix(columns, rows)),
                 lambda value: sum((value[column::columns] for column in range(columns)), ()), operand)


def determinant(operand: Number) -> Number:
    """Of a 2x2 matrix. Larger ones have too many ways to be summed."""
    scalar = _scalar_of([operand], _floats)
    return _call("determinant", numeric(scalar, SCALAR), lambda m: (_dot(scalar, (m[0], -m[1]), (m[3], m[2])),),
                 operand)
