"""Makes random statements."""
import copy
import operator
from dataclasses import dataclass, field, replace
from typing import Any, Callable, Optional

from .datatypes import UINT, WORD, Array, Matrix, Scalar, Vector
from .expressions import BINARY, Family, Place, Scope, combine, constant, named, variable
from .program import Block, Expression, Function, Jump, State, Statement

ATOMICS: dict[str, Callable[[int, int], int]] = {
    "Add": operator.add, "Xor": operator.xor, "Min": min, "Exchange": lambda old, new: new}


@dataclass
class Callee:
    """It takes a `uint`, an `inout uint` and handles, and returns a handle or a `uint`."""
    name: str
    function: Function
    handles: list[tuple[str, Family]]
    result: Optional[Family]


def assign(place: Place, value: Expression) -> Statement:
    def run(state: State) -> None:
        container, key = place.locate(state)
        container[key] = copy.deepcopy(value.evaluate(state))
    return Statement([(place.store_text or place.text + " = {};").format(value.text)], run)


def bind(name: str, value: Expression, kind: str = "") -> Statement:
    """Sets a local without copying what a handle refers to; with a `kind`, declares it."""
    def run(state: State) -> None:
        state.variables[name] = value.evaluate(state)
    return Statement([f"{kind} {name} = {value.text};".lstrip()], run)


def jump(keyword: str, value: Optional[Expression] = None) -> Statement:
    return Statement([f"{keyword} {value.text};" if value else f"{keyword};"],
                     lambda state: Jump(keyword, value.evaluate(state) if value else None))


def observe(value: Expression) -> Statement:
    """Makes a value, and the order in which it is met, part of the result."""
    trace = Place("Trace[thread]", UINT,
                  lambda state: (state.globals["Trace"].value, state.globals["thread"]))
    return assign(trace, combine("{} * 31u + {}", lambda old, new: (old * 31 + new) & WORD,
                                 Expression(trace.text, trace.load), value))


@dataclass
class Writer:
    """Writes the statements of one function."""
    scope: Scope
    callees: list[Callee]
    make_result: Callable[[Scope], Optional[Expression]]
    exits: list[str] = field(default_factory=lambda: ["return"])
    depth: int = 0

    def block(self, size: int) -> Block:
        makers = [self.store] * 4 + [self.copy] * 2 + [self.observation] * 3
        makers += [self.rebind] * 2 + [self.count, self.call, self.swizzle]
        makers += [self.atomic, self.copy_row, self.copy_row, self.vector_arithmetic]
        if self.depth < 3:
            makers += [self.branch] * 3 + [self.loop] * 2 + [self.switch]
        made = (self.scope.rng.choice(makers)() for _ in range(size))
        return Block([statement for statement in made if statement])

    def nested(self, may_leave: float, exits: tuple[str, ...] = (), counter: str = "") -> Block:
        rng = self.scope.rng
        places = self.scope.places + [variable(counter, is_writable=False)] * (3 if counter else 0)
        inner = replace(self, scope=replace(self.scope, places=places),
                        exits=self.exits + 2 * list(exits), depth=self.depth + 1)
        block = inner.block(rng.randint(1, 3))
        if rng.random() < may_leave:
            keyword = rng.choice(inner.exits)
            if keyword != "return" or rng.random() < 0.6:
                result = self.make_result(self.scope) if keyword == "return" else None
                block.statements.append(jump(keyword, result))
        return block

    def store(self) -> Optional[Statement]:
        place = self.scope.place(1, writable=True)
        assert place and isinstance(place.kind, Scalar)
        return assign(place, combine(place.kind.narrow_text, place.kind.narrow,
                                     self.scope.number()))

    def copy(self) -> Optional[Statement]:
        target = self.scope.place(0, writable=True, stop_early=0.6)
        source = target and self.scope.place(0, wanted=target.kind)
        if not target or not source:
            return None
        # clang 22 cannot pass what is groupshared as `out`, and optimised IR loses an `out bool`.
        if (not isinstance(target.kind, Array) and not target.kind.name.startswith("bool")
                and not target.store_text and not target.text.startswith("Tile")
                and self.scope.rng.random() < 0.3):
            target = replace(target, store_text=f"pass<{target.kind.name}>({target.text}, {{}});")
        return assign(target, Expression(source.text, source.load))

    def copy_row(self) -> Optional[Statement]:
        target = self.scope.place(0, writable=True, stop_early=0.4)
        if not target or not isinstance(target.kind, Matrix):
            return None
        source = self.scope.place(0, wanted=target.kind)
        if not source:
            return None
        to, origin = (self.scope.index(target.kind.element.count) for _ in range(2))
        load_source, load_target = source.load, target.load

        def run(state: State) -> None:
            row = [column[origin.evaluate(state)] for column in load_source(state)]
            for column, value in zip(load_target(state), row):
                column[to.evaluate(state)] = value
        return Statement([f"{target.text}[{to.text}] = {source.text}[{origin.text}];"], run)

    def vector_arithmetic(self) -> Optional[Statement]:
        target = self.scope.place(0, writable=True, stop_early=0.3)
        if not target or not isinstance(target.kind, Vector) or target.kind.element != UINT:
            return None
        source = self.scope.place(0, wanted=target.kind)
        if not source:
            return None
        text = self.scope.rng.choice([text for text in BINARY if "(int)" not in text])
        return assign(target, combine(
            text, lambda a, b: [BINARY[text](*lanes) & WORD for lanes in zip(a, b)],
            Expression(source.text, source.load), Expression(target.text, target.load)))

    def atomic(self) -> Optional[Statement]:
        place = self.scope.place(0, writable=True)
        if not place or place.kind != UINT or not place.takes_atomics:
            return None
        name, function = self.scope.rng.choice(list(ATOMICS.items()))
        operand, locate = self.scope.number(1), place.locate

        def run(state: State) -> None:
            container, key = locate(state)
            old = container[key]
            container[key] = function(old, operand.evaluate(state)) & WORD
            state.variables["v0"] = old
        return Statement([f"Interlocked{name}({place.text}, {operand.text}, v0);"], run)

    def swizzle(self) -> Optional[Statement]:
        target = self.scope.place(0, writable=True, stop_early=0.3)
        if not target or not isinstance(target.kind, Vector):
            return None
        source = self.scope.place(0, wanted=target.kind)
        if not source:
            return None
        written = self.scope.rng.sample(range(target.kind.count), 2)
        read = self.scope.rng.choices(range(target.kind.count), k=2)
        load_source, load_target = source.load, target.load

        def run(state: State) -> None:
            old = list(load_source(state))
            vector = load_target(state)
            for to, origin in zip(written, read):
                vector[to] = old[origin]
        left, right = ("".join("xyzw"[lane] for lane in lanes) for lanes in (written, read))
        return Statement([f"{target.text}.{left} = {source.text}.{right};"], run)

    def observation(self) -> Optional[Statement]:
        return observe(self.scope.number())

    def rebind(self) -> Optional[Statement]:
        if not self.scope.handles:
            return None
        name, family = self.scope.rng.choice(self.scope.handles)
        return bind(name, self.scope.handle(family, may_select=True))

    def count(self) -> Optional[Statement]:
        family = self.scope.rng.choice(self.scope.families)
        if not (step := family.counter_step):
            return None
        handle = self.scope.handle(family)
        # Between threads, only the counter's last value is defined.
        is_kept = self.scope.threads == 1

        def run(state: State) -> None:
            buffer = handle.evaluate(state)
            buffer.counter += step
            if is_kept:
                state.variables["v0"] = buffer.counter - (step > 0)
        method = "IncrementCounter" if step > 0 else "DecrementCounter"
        return Statement([f"{'v0 = ' * is_kept}{handle.text}.{method}();"], run)

    def call(self) -> Optional[Statement]:
        if not self.callees:
            return None
        callee = self.scope.rng.choice(self.callees)
        arguments = {"p0": self.scope.number(1), "p1": named("v1")}
        arguments |= {name: self.scope.handle(family) for name, family in callee.handles}
        targets = [name for name, family in self.scope.handles if family is callee.result]
        target = self.scope.rng.choice(targets or [""]) if callee.result else "v0"

        def run(state: State) -> None:
            frame: dict[str, Any] = {name: value.evaluate(state)
                                     for name, value in arguments.items()}
            result = callee.function.call(State(frame, state.globals))
            state.variables.update({"v1": frame["p1"], target: result})
        text = f"{callee.name}({', '.join(value.text for value in arguments.values())});"
        return Statement([f"{target} = {text}" if target else text], run)

    def branch(self) -> Optional[Statement]:
        condition = self.scope.condition()
        blocks = [self.nested(0.45) for _ in range(self.scope.rng.randint(1, 2))]

        def run(state: State) -> Optional[Jump]:
            taken = 0 if condition.evaluate(state) else 1
            return blocks[taken].run(state) if taken < len(blocks) else None
        return Statement([f"if ({condition.text}) {{", "} else {"][:len(blocks)] + ["}"], run,
                         blocks)

    def loop(self) -> Optional[Statement]:
        name = f"i{self.depth}"
        bound = combine("({} & 3u)", lambda value: value & 3, self.scope.number(1))
        if self.scope.rng.random() < 0.3:
            bound = constant(self.scope.rng.randint(1, 4))
        body = self.nested(0.1, ("break", "continue"), name)
        form = self.scope.rng.choice(["for", "for", "do", "endless"])
        texts = {"for": [f"for (uint {name} = 0u; {name} < {bound.text}; ++{name}) {{", "}"],
                 "do": [f"{{ uint {name} = 0u; do {{", f"}} while (++{name} < {bound.text}); }}"],
                 "endless": [f"for (uint {name} = 0u;; ++{name}) {{ "
                             f"if ({name} >= {bound.text}) break;", "}"]}

        def run(state: State) -> Optional[Jump]:
            state.variables[name] = 0
            while ((form == "do" and state.variables[name] == 0)
                   or state.variables[name] < bound.evaluate(state)):
                left = body.run(state)
                if left and left.keyword != "continue":
                    return left if left.keyword == "return" else None
                state.variables[name] += 1
            return None
        return Statement(texts[form], run, [body])

    def switch(self) -> Optional[Statement]:
        rng = self.scope.rng
        selector = combine("{} % 5u", lambda value: value % 5, self.scope.number(1))
        labels: list[Optional[int]] = rng.sample([0, 1, 2, 3, 4, None], rng.randint(1, 4))
        blocks = [self.nested(0.2, ("break",)) for _ in labels]
        for block in blocks:
            block.statements += [jump("break")] * (rng.random() < 0.7)

        def run(state: State) -> Optional[Jump]:
            value = selector.evaluate(state)
            if value not in labels and None not in labels:
                return None
            for block in blocks[labels.index(value if value in labels else None):]:
                if left := block.run(state):
                    return None if left.keyword == "break" else left
            return None
        heads = ["default: {" if label is None else f"case {label}u: {{" for label in labels]
        texts = [f"switch ({selector.text}) {{ {heads[0]}", *(f"}} {head}" for head in heads[1:])]
        return Statement(texts + ["} }"], run, blocks)
