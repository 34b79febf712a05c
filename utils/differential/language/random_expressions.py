"""Makes random expressions. The shape is asked for from above, and the scalar comes from the operands."""
from dataclasses import replace
from typing import Callable

from . import intrinsics, waves
from .arithmetic import COMPARISONS
from .datatypes import (BOOL, DOUBLE, INT, SCALAR, UINT, Array, Numeric, Shape, Struct, Type, Unusable, matrix,
                        numeric, vector)
from .functions import call
from .literals import integer, random_literal, real
from .operators import binary, cast, choice, construct, convert, flatten, logical, unary, with_scalar
from .rules import operator_scalar
from .scope import Scope, retry
from .values import Expression, Number, constant

SIGNS = ["+", "+", "-", "-", "*", "*", "/", "%", "&", "|", "^", "<<", ">>"]


class Expressions:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.rng, self.dialect = scope, scope.rng, scope.dialect
        self.makers: list[Callable[[Shape, int], Number]] = [
            *[self._binary] * 6, *[self._cast, self._lanewise_intrinsic] * 2, self._comparison, self._unary,
            self._choice, self._logical, self._constructor, self._part, self._whole_intrinsic,
            *[self._function] * (2 * bool(scope.functions)), *[self._template] * (3 * bool(scope.templates)),
            *[self._overload] * (3 * bool(scope.overloads)), *[self._wave] * (6 * scope.has_waves),
            *[self._with_enumerator] * (2 * bool(scope.enumerators))]

    def number(self, shape: Shape, depth: int) -> Number:
        if depth > 0:
            for _ in range(3):
                try:
                    return self.rng.choice(self.makers)(shape, depth - 1)
                except Unusable:
                    continue
        return self._leaf(shape)

    def operand(self, shape: Shape, depth: int) -> Number:
        """It converts to the shape without a cast."""
        chance = self.rng.random()
        return self.number(SCALAR if chance < 0.25 else self.scope.larger(shape) if chance < 0.33 else shape, depth)

    def condition(self, depth: int) -> Number:
        if self.rng.random() < 0.5 and self.scope.integers:
            return binary(self.rng.choice(["==", "!="]), self.scope.below(self.rng.randint(2, 3)),
                          integer(self.dialect, self.rng.randrange(2)))
        return self._comparison(SCALAR, depth) if self.rng.random() < 0.7 else self.number(SCALAR, depth)

    def value(self, kind: Type, depth: int) -> Expression[Type]:
        """It has been converted to `kind`."""
        if isinstance(kind, Numeric):
            return self._converted(kind, depth)
        if isinstance(kind, Struct) and self.rng.random() < 0.3:
            return cast(self.number(SCALAR, 0), kind)
        source = self.rng.choice([kind, kind, *self.scope.aggregates])
        self.dialect.avoid("a cast from one struct or array to another", source is not kind)
        whole = self.scope.aggregate_place(source, self.scope.readable).read()
        return whole if source is kind else cast(whole, kind)

    def initializer(self, kind: Type, depth: int) -> Expression[Type]:
        if isinstance(kind, Numeric) and self.rng.random() < (0.5 if kind.shape.rank else 0.95):
            return self.value(kind, depth)
        items = self._items(len(kind.scalars), 0)
        texts = [f"{{{item.text}}}" if self.rng.random() < 0.1 else item.text for item in items]
        return flatten(f"{{{', '.join(texts)}}}", kind, items)

    def right_operand(self, sign: str, operand: Number, left: Number) -> Number:
        """Keeps a divisor from zero."""
        if sign in ("<<", ">>") and self.dialect.suits_dxc and (
                2 in (left.kind.shape.rank, operand.kind.shape.rank) or (left.is_constant and operand.is_constant)):
            # DXC does not wrap the count for matrices and constants.
            return binary("&", operand, integer(self.dialect, 15))
        if sign not in ("/", "%"):
            return operand
        if left.kind.scalar.is_float or operand.kind.scalar.is_float:
            return real(self.dialect, self.rng.choice([0.5, 2.0, 4.0]), self.rng.choice(["", "f"]))
        return operand if operand.is_constant else binary("|", operand, integer(self.dialect, 1))

    def _converted(self, kind: Numeric, depth: int) -> Number:
        return retry(lambda: convert(self.operand(kind.shape, depth), kind), 4)

    def _leaf(self, shape: Shape) -> Number:
        if shape == SCALAR and self.scope.bit_fields and self.rng.random() < 0.2:
            return self.rng.choice(self.scope.bit_fields).read()
        if shape == SCALAR and (self.rng.random() < 0.3 or not self.scope.readable):
            literal = retry(lambda: random_literal(self.rng, self.dialect), 9)
            return unary("-", literal) if self.rng.random() < 0.15 else literal
        roots = self.scope.readable
        for root in self.rng.choices(roots, k=6 if shape.rank == 2 else 2) if roots else []:
            if shape.rank < 2 or not isinstance(root.kind, Numeric) or root.kind.shape == shape:
                try:
                    return self.scope.place(root, shape).read()
                except Unusable:
                    continue
        return retry(lambda: self._constructor(shape, 0), 50)

    def _items(self, count: int, depth: int) -> list[Number]:
        items = []
        while count:
            size = self.rng.randint(1, min(count, 4)) if self.scope.readable else 1
            items.append(self.number(vector(size) if size > 1 else SCALAR, self.rng.randint(0, depth)))
            count -= size
        return items

    def _constructor(self, shape: Shape, depth: int) -> Number:
        items = self._items(shape.size, depth)
        return retry(lambda: construct(self.scope.numeric(shape), items), 3)

    def _pair(self, shape: Shape, depth: int) -> list[Number]:
        pair = [self.number(shape, depth), self.operand(shape, self.rng.randint(0, depth))]
        if shape.size == 1 and pair[1].kind.shape != shape:
            pair[1] = self.number(shape, 0)
        self.rng.shuffle(pair)
        return pair

    def _binary(self, shape: Shape, depth: int) -> Number:
        left, right = self._pair(shape, depth)

        def attempt() -> Number:
            sign = self.rng.choice(SIGNS)
            result = binary(sign, left, self.right_operand(sign, right, left))
            if result.kind.shape != shape:
                raise Unusable
            return result
        return retry(attempt, 4)

    def _with_enumerator(self, shape: Shape, depth: int) -> Number:
        """An enumeration takes the type of the other operand, as a `bool` does."""
        other = self.number(shape, depth)
        scalar = operator_scalar("+", BOOL, other.kind.scalar)
        return self._fit(binary(self.rng.choice(["+", "*", "<", "=="]),
                                with_scalar(self.rng.choice(self.scope.enumerators), scalar), other), shape)

    def _comparison(self, shape: Shape, depth: int) -> Number:
        return binary(self.rng.choice(list(COMPARISONS)), *self._pair(shape, depth))

    def _logical(self, shape: Shape, depth: int) -> Number:
        return logical(self.dialect, self.rng.choice(["&&", "||"]), self.number(shape, depth),
                       self.number(shape, depth))

    def _unary(self, shape: Shape, depth: int) -> Number:
        return unary(self.rng.choice("--~~!+"), self.number(shape, depth))

    def _choice(self, shape: Shape, depth: int) -> Number:
        condition = self.number(shape, depth) if self.rng.random() < 0.4 else self.condition(0)
        return self._fit(choice(self.dialect, condition, *self._pair(shape, depth)), shape)

    def _cast(self, shape: Shape, depth: int) -> Number:
        chance = self.rng.random()
        operand: Expression[Type]
        if chance < 0.1 and self.scope.aggregates:
            self.dialect.avoid("a cast of a struct or an array to a matrix", shape.rank == 2)
            source: Array | Struct = self.rng.choice(self.scope.aggregates)
            operand = self.scope.aggregate_place(source, self.scope.readable).read()
        elif chance < 0.3 and shape.size == 4:
            operand = self.number(vector(4) if shape.rank == 2 else matrix(2, 2), depth)
        else:
            operand = self.operand(shape, depth)
        return retry(lambda: cast(operand, self.scope.numeric(shape)), 3)

    def _part(self, shape: Shape, depth: int) -> Number:
        whole = self.number(self.scope.shape(), depth)
        if whole.kind.scalar.is_literal or not self.scope.integers:
            raise Unusable
        return self.scope.part(whole.kind, shape).of_value(replace(whole, text=f"({whole.text})"))

    def _lanewise_intrinsic(self, shape: Shape, depth: int) -> Number:
        name = self.rng.choice(list(intrinsics.LANEWISE))
        arity = intrinsics.LANEWISE[name].arity
        others = [self.number(self.rng.choice([shape, SCALAR]), 0) for _ in range(arity - 1)]
        return intrinsics.call_lanewise(self.dialect, name, [self.number(shape, depth), *others])

    def _whole_intrinsic(self, shape: Shape, depth: int) -> Number:
        chance, inner = self.rng.random(), self.rng.randint(2, 3)
        rank, rows, columns = shape
        if rank == 0 and chance < 0.4:
            return intrinsics.any_or_all(self.rng.choice(["any", "all"]), self.number(self.scope.shape(), depth))
        if rank == 0 and chance < 0.5 and self.scope.matrices:
            return intrinsics.determinant(self.number(matrix(2, 2), depth))
        if rank == 0 and chance < 0.6:
            return self._sizeof(self.number(self.scope.shape(), depth))
        if rank == 0:
            product = intrinsics.dot(self.number(vector(inner), depth), self.number(vector(inner), 0))
            self.dialect.avoid("a dot product of doubles", product.kind.scalar is DOUBLE)
            return product
        if shape == vector(3) and chance < 0.3:
            return intrinsics.cross(self.number(shape, depth), self.number(shape, 0))
        if rank == 2 and chance < 0.4:
            return intrinsics.transpose(self.number(matrix(columns, rows), depth))
        if not self.scope.matrices:
            raise Unusable
        left, right = ((matrix(rows, inner), matrix(inner, columns)) if rank == 2 else
                       (vector(inner), matrix(inner, columns)) if chance < 0.6 else
                       (matrix(columns, inner), vector(inner)))
        return intrinsics.mul(self.number(left, depth), self.number(right, 0), shape)

    def _sizeof(self, operand: Number) -> Number:
        scalar = operand.kind.scalar
        if scalar.is_literal or scalar.is_minimum or "bits." in operand.text:
            raise Unusable
        size = (INT if scalar is BOOL else scalar).bits // 8 * operand.kind.shape.size
        return constant(f"((uint)sizeof({operand.text}))", numeric(UINT, SCALAR), (size,))

    def _fit(self, value: Number, shape: Shape) -> Number:
        return value if value.kind.shape == shape else cast(value, numeric(value.kind.scalar, shape))

    def _function(self, shape: Shape, depth: int) -> Number:
        function = self.rng.choice(self.scope.functions)
        assert isinstance(function.result, Numeric)
        arguments = [self.value(parameter.kind, depth) for parameter in function.parameters
                     if not parameter.default or self.rng.random() < 0.5]
        return self._fit(call(function, function.result, arguments), shape)

    def _overload(self, shape: Shape, depth: int) -> Number:
        overloads = self.rng.choice(self.scope.overloads)
        arguments = [self.number(kind.shape, depth) for kind in self.rng.choice(overloads.signatures)]
        return self._fit(overloads.call(arguments), shape)

    def _template(self, shape: Shape, depth: int) -> Number:
        template, chance = self.rng.choice(self.scope.templates), self.rng.random()
        other = self.rng.choice([shape, SCALAR])
        explicit = (template.special if chance < 0.2 else
                    (self.scope.numeric(shape), self.scope.numeric(other)) if chance < 0.4 else None)
        first, second = (kind.shape for kind in explicit) if explicit else (shape, other)
        return self._fit(template.call(self.number(first, depth), self.number(second, 0), explicit), shape)

    def _wave(self, shape: Shape, depth: int) -> Number:
        chance = self.rng.random()
        if shape == SCALAR and chance < 0.1:
            return self.rng.choice([waves.IS_FIRST_LANE, waves.LANE_INDEX])
        if shape == SCALAR and chance < 0.35:
            return waves.call_wave(self.rng.choice(list(waves.OF_CONDITIONS)), self.condition(0))
        if shape.rank < 2 and chance < 0.45:
            return self._fit(waves.ballot(self.condition(0)), shape)
        operand = self.number(shape, depth)
        if chance > 0.93:
            return waves.read_last_lane(operand)
        return retry(lambda: waves.call_wave(self.rng.choice(list(waves.OF_VALUES)), operand), 3)
