"""Makes random literals, with the type that each has under the program's -HV."""
import random

from .arithmetic import converter, wrap
from .datatypes import (BOOL, DOUBLE, FLOAT, HALF, INT, INT64, LITERAL_FLOAT, LITERAL_INT, SCALAR, UINT, UINT64,
                        WIDE_HALF, Dialect, numeric)
from .values import Number, constant

EDGES = [31, 32, 33, 63, 255, 0x7FFF, 0x8000, 0xFFFF, 0x10000, 0x1000001, 0x7FFFFFFF, 0x80000000, 0xFFFF0000,
         0xFFFFFFFF]
_WIDE_EDGES = [1 << 32, 0x500000003, (1 << 63) - 1]


def integer(dialect: Dialect, value: int, suffix: str = "", form: str = "{}") -> Number:
    is_unsigned, is_decimal = "u" in suffix, form == "{}"
    if dialect.has_typed_literals:
        # As in C, the first type that holds it. A decimal number is unsigned only by its suffix.
        scalar = next(scalar for scalar in (INT, UINT, INT64, UINT64)
                      if value in scalar.range and (scalar.bits == 64 or "l" not in suffix)
                      and (scalar.is_unsigned == is_unsigned or (scalar.is_unsigned and not is_decimal)))
    elif "ll" in suffix:
        scalar = UINT64 if is_unsigned else INT64
    elif suffix:
        scalar = UINT if is_unsigned or not is_decimal or value == 0 else INT
    else:
        scalar = LITERAL_INT
    return constant(form.format(value) + suffix, numeric(scalar, SCALAR), (wrap(scalar, value),))


def real(dialect: Dialect, value: float, suffix: str = "") -> Number:
    plain, half = (FLOAT, WIDE_HALF) if dialect.has_typed_literals else (LITERAL_FLOAT, FLOAT)
    scalar = {"": plain, "f": FLOAT, "l": DOUBLE, "h": HALF if dialect.has_16_bits else half}[suffix]
    return constant(f"{value}{suffix}", numeric(scalar, SCALAR), (converter(LITERAL_FLOAT, scalar)(value),))


def random_literal(rng: random.Random, dialect: Dialect) -> Number:
    chance = rng.random()
    if chance < 0.05:
        return constant("true" if chance < 0.025 else "false", numeric(BOOL, SCALAR), (int(chance < 0.025),))
    if chance < 0.35:
        value = rng.choice([0.1, 2.7, 1000.001, 16777217.0]) if chance < 0.09 else rng.randrange(24) / 4
        return real(dialect, value, rng.choice(["", "", "", "f", "h", "l" * (DOUBLE in dialect.scalars)]))
    has_64_bits = INT64 in dialect.scalars
    whole = rng.choice(EDGES + _WIDE_EDGES * has_64_bits) if chance < 0.55 else rng.randrange(10)
    return integer(dialect, whole, rng.choice(["", "", "", "", "u", "u"] + ["l", "ul", "ll", "ull"] * has_64_bits),
                   rng.choice(["{}", "{}", "{}", "0x{:x}", "0x{:X}", "0{:o}"]))
