"""Templates. A body is a formula without types, which gets them anew for each instance."""
import random
from dataclasses import replace
from typing import Callable, Iterator

from .datatypes import INT, SCALAR, Dialect, Numeric, Unusable, numeric
from .functions import Function, Parameter, call
from .intrinsics import call_lanewise
from .literals import integer
from .operators import binary, cast, choice, convert, unary
from .statements import give
from .values import Number, constant, variable

# From the parameters `a` and `b`, whose types are T and U, and the number N.
Formula = Callable[[Number, Number, Number], Number]
_INT = numeric(INT, SCALAR)


def _random_formula(rng: random.Random, dialect: Dialect, depth: int) -> Formula:
    if depth == 0:
        which = rng.choice([0, 0, 0, 1, 1, 1, 2, 3])
        literal = integer(dialect, rng.randrange(1, 9))
        return lambda *names: (*names, literal)[which]
    left, right = (_random_formula(rng, dialect, each) for each in (depth - 1, rng.randrange(depth)))
    sign, intrinsic = rng.choice(["+", "+", "-", "-", "*", "*", "<", "^", "|"]), rng.choice(["min", "max"])
    formulas: list[Formula] = [
        lambda *names: unary("-", left(*names)),
        lambda a, *rest: cast(left(a, *rest), a.kind, "T"),
        lambda a, b, n: binary(sign, cast(left(a, b, n), b.kind, "U"), a),
        lambda *names: call_lanewise(dialect, intrinsic, [left(*names), names[0]]),
        lambda a, b, n: choice(dialect, binary("<", n, integer(dialect, 2)), left(a, b, n), b),
        *[lambda *names: binary(sign, left(*names), right(*names))] * 5]
    return rng.choice(formulas)


class Template:
    """A function `T name(T a, U b)`, or a struct that holds `a` and has that function as its operator.

    One instance may be specialised, with a formula of its own.
    """

    def __init__(self, rng: random.Random, dialect: Dialect, name: str, special: tuple[Numeric, Numeric]) -> None:
        self.rng, self.name, self.special = rng, name, special
        self.is_struct = rng.random() < 0.4
        self.formula, self.special_formula = (_random_formula(rng, dialect, depth) for depth in (2, 1))
        self.general_text = self._instantiate(self.formula, _INT, _INT, 1).text
        self.special_text = self._instantiate(self.special_formula, *special, 1).text

    def _instantiate(self, formula: Formula, first: Numeric, second: Numeric, count: int) -> Number:
        a, b = (replace(variable(f"{self.name}.{letter}", kind, (1,) * kind.shape.size).read(), text=letter)
                for letter, kind in (("a", first), ("b", second)))
        return convert(formula(a, b, constant("N", _INT, (count,))), first)

    def lines(self) -> Iterator[str]:
        first, second = (kind.name for kind in self.special)
        special = f"typedef {first} T; typedef {second} U; const int N = 1; return {self.special_text};"
        if not self.is_struct:
            yield (f"template <int N = 1, typename T, typename U> T {self.name}(T a, U b) "
                   f"{{ return {self.general_text}; }}")
            yield f"template <> {first} {self.name}<1, {first}, {second}>({first} a, {second} b) {{ {special} }}"
            return
        yield (f"template <typename T, typename U, int N = 1> struct {self.name}Box "
               f"{{ T a; T operator()(U b) {{ return {self.general_text}; }} }};")
        yield (f"template <> struct {self.name}Box<{first}, {second}, 1> "
               f"{{ {first} a; {first} operator()({second} b) {{ {special} }} }};")
        yield (f"template <int N = 1, typename T, typename U> T {self.name}(T a, U b) "
               f"{{ {self.name}Box<T, U, N> box = {{a}}; return box(b); }}")

    def call(self, a: Number, b: Number, explicit: tuple[Numeric, Numeric] | None) -> Number:
        """The types are deduced from the arguments unless they are given."""
        first, second = kinds = explicit or (a.kind, b.kind)
        if first.scalar.is_literal or second.scalar.is_literal:
            raise Unusable
        count = self.rng.choice([1, 1, 2, 3])
        body = self._instantiate(self.special_formula if (kinds, count) == (self.special, 1) else self.formula,
                                 first, second, count)
        function = Function(self.name, first, [Parameter(f"{self.name}.a", first), Parameter(f"{self.name}.b", second)],
                            sample=body.sample)
        function.ending.statements.append(give(self.name, body))
        given = f"<{count}, {first.name}, {second.name}>" if explicit else f"<{count}>" * (count != 1)
        return call(function, first, [a, b], self.name + given)
