"""Gives conversions and operators their types and values."""
import re
from dataclasses import replace
from itertools import chain
from typing import Any, Callable, Sequence

from .arithmetic import COMPARISONS, converter, exact, operation, wrap
from .datatypes import BOOL, FLOAT, INT, SCALAR, Dialect, Numeric, Scalar, Type, Unusable, Value, numeric, vector
from .rules import common_scalar, common_scalar_of_c, common_shape, operator_scalar, rebuilt, source_cells
from .values import Expression, Lanes, Number, U, apply, call_text

CONDITION = numeric(BOOL, SCALAR)

_HAS_CALL = re.compile(r"\b(f\d+|pick)\(")


def conversion(source: Type, target: Type) -> Callable[[Value], Value]:
    if isinstance(source, Numeric) and isinstance(target, Numeric):
        cells, change = source_cells(source.shape, target.shape), converter(source.scalar, target.scalar)
        return lambda value: tuple([change(value[cell]) for cell in cells])
    # A scalar fills a struct or an array. Anything else gives its first scalars.
    is_fill = isinstance(source, Numeric) and source.shape == SCALAR
    if not is_fill and len(source.scalars) < len(target.scalars):
        raise Unusable
    repeats = len(target.scalars) if is_fill else 1
    changes = list(map(converter, source.scalars * repeats, target.scalars))
    return lambda value: tuple([change(scalar) for change, scalar in zip(changes, value * repeats)])


def convert(value: Expression[Type], kind: U) -> Expression[U]:
    """An implicit conversion, which has no text."""
    if value.kind is kind:
        return Expression(value.text, kind, value.evaluate, value.sample, value.is_constant)
    return apply(value.text, kind, conversion(value.kind, kind), value)


def with_scalar(value: Number, scalar: Scalar) -> Number:
    return convert(value, numeric(scalar, value.kind.shape))


def cast(value: Expression[Type], kind: U, name: str = "") -> Expression[U]:
    return replace(convert(value, kind), text=f"(({name or kind.name}){value.text})")


def flatten(text: str, kind: U, items: Sequence[Expression[Type]]) -> Expression[U]:
    """A constructor or a list in braces."""
    changes = list(map(converter, chain(*(item.kind.scalars for item in items)), kind.scalars))
    return apply(text, kind, lambda *values: tuple([change(scalar) for change, scalar in zip(changes, chain(*values))]),
                 *items)


def construct(kind: Numeric, items: Sequence[Number]) -> Number:
    return flatten(call_text(kind.name, items), kind, items)


def lanewise(text: str, kind: Numeric, function: Callable[..., Any], *operands: Number,
             is_call: bool = False) -> Number:
    if kind.scalar.is_literal and not all(operand.is_constant for operand in operands):
        function = _within_any_width(kind.scalar, function)
    return apply(text, kind, lambda *values: tuple(map(function, *values)), *operands, is_call=is_call)


def _within_any_width(scalar: Scalar, function: Callable[..., Any]) -> Callable[..., Any]:
    """Literals that a condition chooses get their width late, so their values must not depend on it."""
    def checked(*values: Any) -> Any:
        result = function(*values)
        for value in (*values, result):
            if abs(exact(FLOAT, value)) > 100 or (scalar.is_float and value * 4 % 1):
                raise Unusable
        return result
    return checked


def unary(sign: str, operand: Number) -> Number:
    scalar = BOOL if sign == "!" else INT if operand.kind.scalar is BOOL else operand.kind.scalar
    if sign == "~" and scalar.is_float:
        raise Unusable
    functions: dict[str, Callable[[Any], Any]] = {
        "!": lambda x: 1 - x, "+": lambda x: x, "~": lambda x: wrap(scalar, ~x),
        "-": lambda x: -x if scalar.is_float else wrap(scalar, -x)}
    operand = with_scalar(operand, scalar)
    return lanewise(f"({sign}{operand.text})", operand.kind, functions[sign], operand)


def binary(sign: str, left: Number, right: Number) -> Number:
    scalar = operator_scalar(sign, left.kind.scalar, right.kind.scalar)
    kind = numeric(scalar, common_shape(left.kind.shape, right.kind.shape))
    if kind not in (left.kind, right.kind) or left.kind == numeric(BOOL, kind.shape):
        kind = rebuilt(scalar, kind.shape)
    if sign in ("<<", ">>") and scalar.is_literal and not (left.is_constant and right.is_constant):
        raise Unusable
    return lanewise(f"({left.text} {sign} {right.text})", numeric(BOOL, kind.shape) if sign in COMPARISONS else kind,
                    operation(sign, scalar), convert(left, kind), convert(right, kind))


def _branch(text: str, condition: Number, if_true: Number, if_false: Number) -> Number:
    """Only the chosen operand runs."""
    def evaluate(lanes: Lanes) -> list[Value]:
        choices = condition.evaluate(lanes)
        results = []
        for side, operand in enumerate((if_false, if_true)):
            taken = [lane for lane, choice in zip(lanes, choices) if choice[0] == side]
            results.append(iter(operand.evaluate(taken) if taken else []))
        return [next(results[choice[0]]) for choice in choices]
    return Expression(text, if_true.kind, evaluate, (if_true if condition.sample[0] else if_false).sample)


def logical(dialect: Dialect, sign: str, left: Number, right: Number) -> Number:
    shape = common_shape(left.kind.shape, right.kind.shape)
    left, right = (convert(operand, numeric(BOOL, shape)) for operand in (left, right))
    text = f"({left.text} {sign} {right.text})"
    if not dialect.is_modern:
        return lanewise(text, left.kind, operation(sign[0], BOOL), left, right)
    if shape != SCALAR:
        return lanewise(call_text("and" if sign == "&&" else "or", [left, right]), left.kind,
                        operation(sign[0], BOOL), left, right, is_call=True)
    known = apply("", CONDITION, lambda: (int(sign == "||"),))
    return _branch(text, left, *((known, right) if sign == "||" else (right, known)))


def choice(dialect: Dialect, condition: Number, if_true: Number, if_false: Number) -> Number:
    shape = common_shape(if_true.kind.shape, if_false.kind.shape)
    arms = (if_true.kind, if_false.kind)
    dialect.avoid("a choice that cuts a matrix", shape.rank == 2 and any(arm.shape.size > shape.size for arm in arms))
    dialect.avoid("a choice of minimum precision in HLSL 202x",
                  dialect.has_typed_literals and any(arm.scalar.is_minimum for arm in arms))
    is_call = dialect.is_modern and condition.kind.shape != SCALAR
    shape = condition.kind.shape if shape == SCALAR else shape
    if shape.rows == 1 and not is_call:
        shape = vector(shape.columns) if shape.columns > 1 else SCALAR
    is_of_c = dialect.has_typed_literals and not is_call and all(arm.shape == SCALAR for arm in arms)
    a, b = (arm.scalar for arm in arms)
    if is_of_c and a is not b:
        a, b = (INT if arm.is_narrow_bit_field else arm.kind.scalar for arm in (if_true, if_false))
    kind = rebuilt(common_scalar_of_c(a, b) if is_of_c else common_scalar(a, b), shape)
    # Whether such a call runs depends on how the constant is spelled, which the model does not know.
    may_be_constant = condition.is_constant or "fixed" in condition.text
    if not dialect.is_modern and may_be_constant and _HAS_CALL.search(f"{if_true.text} {if_false.text}"):
        raise Unusable
    text = f"({condition.text} ? {if_true.text} : {if_false.text})"
    if_true, if_false = convert(if_true, kind), convert(if_false, kind)
    operands = [convert(condition, numeric(BOOL, kind.shape)), if_true, if_false]
    selected = lanewise(call_text("select", operands) if is_call else text, kind, lambda c, a, b: a if c else b,
                        *operands, is_call=is_call)
    if is_call or not dialect.is_modern or selected.is_constant:
        return selected
    return _branch(text, convert(condition, CONDITION), if_true, if_false)
