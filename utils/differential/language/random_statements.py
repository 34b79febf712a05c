"""Makes random statements."""
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations
from typing import Callable

from .datatypes import BOOL, SCALAR, UINT, Numeric, Type, Unusable, numeric
from .functions import Function, Parameter, call
from .literals import integer
from .operators import binary
from .random_expressions import SIGNS, Expressions
from .scope import Scope, retry
from .statements import Block, Statement, assign, branch, give, jump, loop, simple, switch, update
from .values import Expression, Number, Place, variable


def _sequence(first: Statement, second: Statement) -> Statement:
    """Two simple statements on one line."""
    return Statement([f"{first.texts[0]} {second.texts[0]}"], Block([first, second]).run)


@dataclass
class Statements:
    scope: Scope
    # None in the entry point.
    function: Function | None
    jumps: tuple[str, ...] = ()
    nesting: int = 0

    def __post_init__(self) -> None:
        self.rng, self.see = self.scope.rng, self.scope.observer.see
        self.expressions = Expressions(self.scope)

    def statement(self) -> Statement:
        makers: list[Callable[[], Statement]] = [self._observation] * 4
        if self.scope.writable:
            makers += [self._assignment, self._update] * 2 + [self._call] * (3 * bool(self.scope.procedures))
            makers += [self._bit_field_store] * (4 * bool(self.scope.bit_fields))
        if self.nesting < (3 if self.scope.has_waves else 2):
            makers += [self._branch, self._loop, self.rng.choice([self._branch, self._switch])] * (
                2 if self.scope.has_waves and not self.nesting else 1)
        if self.jumps or self.function:
            makers += [self._jump] * 3
        return retry(lambda: self.rng.choice(makers)(), 30)

    def block(self, most: int) -> Block:
        return Block([self.statement() for _ in range(self.rng.randint(1, most))])

    def result(self) -> Expression[Type]:
        assert self.function
        kind = self.function.result
        return retry(lambda: self.expressions.value(kind, 1), 30)

    def _depth(self) -> int:
        return self.rng.choice([1, 1, 2] if self.nesting or self.function else [1, 2, 2, 3])

    def _observation(self) -> Statement:
        return self.see(self.expressions.number(self.scope.shape(), self._depth()))

    def _shown(self, statement: Statement, root: Place[Type]) -> Statement:
        """The whole variable is shown, since a store may hit a neighbour."""
        return _sequence(statement, self.see(root.read())) if self.rng.random() < 0.6 else statement

    def _assignment(self) -> Statement:
        root = self.rng.choice(self.scope.writable)
        target = root if self.rng.random() < 0.2 else self.scope.place(root, None, is_written=True)
        value = self.expressions.value(target.kind, self._depth())
        self.scope.dialect.avoid("an array that is assigned to itself",
                                 not isinstance(target.kind, Numeric) and target.variable in value.text)
        return self._shown(assign(target, value), root)

    def _update(self) -> Statement:
        root = self.rng.choice(self.scope.writable)
        return self._shown(self._update_of(self.scope.place(root, None, is_written=True)), root)

    def _bit_field_store(self) -> Statement:
        target = self.rng.choice(self.scope.bit_fields)
        store = (self._update_of(target) if self.rng.random() < 0.6 else
                 assign(target, self.expressions.value(target.kind, 1)))
        return reduce(_sequence, (self.see(field.read()) for field in self.scope.bit_fields), store)

    def _update_of(self, target: Place[Numeric]) -> Statement:
        if target.kind.scalar is BOOL:
            raise Unusable
        if self.rng.random() < 0.25:
            sign, is_postfix = self.rng.choice("+-"), self.rng.random() < 0.5
            result = update(target.text + 2 * sign if is_postfix else 2 * sign + target.text, sign, target,
                            integer(self.scope.dialect, 1), is_postfix)
        else:
            sign = self.rng.choice(SIGNS)
            value = self.expressions.right_operand(
                sign, self.expressions.operand(target.kind.shape, self._depth() - 1), target.read())
            self.scope.dialect.avoid("a compound assignment that converts a matrix",
                                     target.kind.shape.rank == 2 and value.kind is not target.kind)
            result = update(f"{target.text} {sign}= {value.text}", sign, target, value)
        if self.rng.random() < 0.6:
            return simple(f"{result.text};", result.evaluate)
        self.scope.dialect.avoid("the value of a compound assignment to a matrix", target.kind.shape.rank == 2)
        return self.see(result)

    def _argument(self, parameter: Parameter, favourite: Place[Type]) -> Expression[Type] | Place[Type]:
        """Most arguments are parts of one variable, so that they overlap."""
        kind = parameter.kind
        if not parameter.direction and self.rng.random() < 0.5:
            return self.expressions.value(kind, 1)

        def attempt() -> Place[Type]:
            if not isinstance(kind, Numeric):
                whole = self.scope.aggregate_place(kind, self.scope.writable)
                self.scope.dialect.avoid("a static struct or array that is copied back",
                                         bool(parameter.direction) and whole.variable == "kept")
                return whole
            root = favourite if self.rng.random() < 0.6 else self.rng.choice(self.scope.writable)
            place = self.scope.place(root, kind.shape, is_written=True)
            self.scope.dialect.avoid("a matrix that is converted on its way out",
                                     kind.shape.rank == 2 and bool(parameter.direction) and place.kind is not kind)
            return place
        place = retry(attempt, 6)
        return place if parameter.direction else place.read()

    def _call(self) -> Statement:
        callee, favourite = self.rng.choice(self.scope.procedures), self.rng.choice(self.scope.writable)
        arguments = [self._argument(parameter, favourite) for parameter in callee.parameters]
        written = [argument for argument in arguments if isinstance(argument, Place)]
        if callee.is_method and written[0].variable == "kept":
            # The object is not copied, so a method would see its own stores to a static.
            raise Unusable
        for first, second in combinations(written, 2):
            if first.variable == second.variable:
                self.scope.dialect.avoid("a part that is copied back before its whole",
                                         first.is_in_vector_or_matrix and not second.is_in_vector_or_matrix)
                self.scope.dialect.avoid("two swizzles of a row that are copied back", "]." in second.text)
        return self._shown(self.see(call(callee, callee.result, arguments)), favourite)

    def _inner(self, *jumps: str) -> "Statements":
        return replace(self, scope=self.scope.nested(), jumps=self.jumps + jumps, nesting=self.nesting + 1)

    def _branch(self) -> Statement:
        inner = self._inner()
        return branch(self.rng.choice(["", "", "[branch] "]), self.expressions.condition(self.rng.randrange(2)),
                      inner.block(2), inner.block(1) if self.rng.random() < 0.4 else Block([]))

    def _jump(self) -> Statement:
        keyword = self.rng.choice(self.jumps + ("return",) * bool(self.function))
        last = give(self.function.name, self.result()) if self.function and keyword == "return" else jump(keyword)
        before = [self._inner()._observation()] if self.rng.random() < 0.5 else []
        return branch("", self.expressions.condition(0), Block([*before, last]), Block([]))

    def _loop(self) -> Statement:
        name = f"i{self.function.name if self.function else ''}_{self.rng.getrandbits(20):x}"
        counter = variable(name, numeric(UINT, SCALAR), (1,))
        is_fixed = self.rng.random() < 0.3
        count: Number = integer(self.scope.dialect, 2) if is_fixed else self.scope.below(4)
        condition = binary("<", counter.read(), count)
        inner = self._inner("break", "continue")
        inner.scope.add(counter, is_writable=False)
        inner.scope.integers.append(counter.read())
        attribute = self.rng.choice(["", "[loop] ", "[unroll] " * is_fixed])
        if self.rng.random() < 0.7:
            return loop([f"{attribute}for (uint {name} = 0; {condition.text}; ++{name}) {{", "}"], name, condition,
                        inner.block(3), tests_first=True)
        return loop([f"uint {name} = 0; {attribute}do {{", f"}} while (++{name} < {count.text});"], name, condition,
                    inner.block(3), tests_first=False)

    def _switch(self) -> Statement:
        inner = self._inner("break")
        labels = self.rng.sample([0, 1, 2, None], self.rng.randint(2, 3))
        # Nothing says whether lanes that fall into a case meet those that start there.
        return switch(self.scope.below(4), [(label, inner.block(1), self.scope.has_waves or self.rng.random() < 0.7)
                                            for label in labels])
