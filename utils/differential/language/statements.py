"""Statements. Each runs for the active lanes in step, and gives those that go on to the next.

Lanes that a statement parts meet again where it ends, which decides what a wave intrinsic sees.
"""
from dataclasses import dataclass, field
from typing import Callable, Sequence

from nesting import NestingBlock, NestingStatement

from .arithmetic import operation
from .datatypes import Numeric, Type, Value, declare, numeric
from .operators import CONDITION, conversion, convert
from .rules import operator_scalar
from .values import Expression, Lanes, Number, Place

# For `break`, `continue` and `return`, the lanes that wait where it leads.
Exits = dict[str, Lanes]


@dataclass
class Statement(NestingStatement):
    """`texts` has the text before each block and after the last."""
    texts: list[str]
    run: Callable[[Lanes, Exits], Lanes]
    blocks: list["Block"] = field(default_factory=list)


@dataclass
class Block(NestingBlock):
    statements: list[Statement]

    def run(self, lanes: Lanes, exits: Exits) -> Lanes:
        for statement in self.statements:
            if lanes:
                lanes = statement.run(lanes, exits)
        return lanes


def _meet(lanes: Lanes) -> Lanes:
    return sorted(lanes, key=lambda lane: lane.index)


def _split(condition: Number, lanes: Lanes) -> tuple[Lanes, Lanes]:
    taken = [lane for lane, (holds,) in zip(lanes, condition.evaluate(lanes) if lanes else []) if holds]
    return taken, [lane for lane in lanes if lane not in taken]


def simple(text: str, effect: Callable[[Lanes], object]) -> Statement:
    def run(lanes: Lanes, _: Exits) -> Lanes:
        effect(lanes)
        return lanes
    return Statement([text], run)


def bind(name: str, lanes: Lanes, values: list[Value]) -> None:
    for lane, value in zip(lanes, values):
        lane.variables[name] = value


def define(name: str, value: Expression[Type], qualifiers: str = "") -> Statement:
    return simple(f"{qualifiers}{declare(value.kind, name)} = {value.text};",
                  lambda lanes: bind(name, lanes, value.evaluate(lanes)))


def assign(target: Place[Type], value: Expression[Type]) -> Statement:
    converted = convert(value, target.kind)
    return simple(f"{target.text} = {value.text};", lambda lanes: target.store(lanes, converted.evaluate(lanes)))


def update(text: str, sign: str, target: Place[Numeric], value: Number, gives_old: bool = False) -> Number:
    """A compound assignment or an increment. It computes in the common type, and converts back."""
    kind = numeric(operator_scalar(sign, target.kind.scalar, value.kind.scalar), target.kind.shape)
    value, function = convert(value, kind), operation(sign, kind.scalar)
    there, back = conversion(target.kind, kind), conversion(kind, target.kind)

    def compute(old: Value, operand: Value) -> Value:
        return back(tuple(map(function, there(old), operand)))

    def evaluate(lanes: Lanes) -> list[Value]:
        operands, old = value.evaluate(lanes), target.load(lanes)
        target.store(lanes, list(map(compute, old, operands)))
        return old if gives_old else target.load(lanes)
    return Expression(text, target.kind, evaluate, compute(target.sample, value.sample))


def jump(keyword: str) -> Statement:
    def run(lanes: Lanes, exits: Exits) -> Lanes:
        exits[keyword] += lanes
        return []
    return Statement([f"{keyword};"], run)


def give(function: str, value: Expression[Type]) -> Statement:
    """The result is left in a variable of the function's name."""
    def run(lanes: Lanes, exits: Exits) -> Lanes:
        bind(function, lanes, value.evaluate(lanes))
        return jump("return").run(lanes, exits)
    return Statement([f"return {value.text};"], run)


def branch(attribute: str, condition: Number, then: Block, otherwise: Block) -> Statement:
    condition = convert(condition, CONDITION)

    def run(lanes: Lanes, exits: Exits) -> Lanes:
        taken, others = _split(condition, lanes)
        return _meet(then.run(taken, exits) + otherwise.run(others, exits))
    head = f"{attribute}if ({condition.text}) {{"
    if otherwise.statements:
        return Statement([head, "} else {", "}"], run, [then, otherwise])
    return Statement([head, "}"], run, [then])


def loop(texts: list[str], counter: str, condition: Number, body: Block, tests_first: bool) -> Statement:
    """The counter starts at 0, and goes up after each turn."""
    def run(lanes: Lanes, exits: Exits) -> Lanes:
        done: Lanes = []
        turn = 0
        while lanes:
            bind(counter, lanes, [(turn,)] * len(lanes))
            if turn or tests_first:
                lanes, finished = _split(condition, lanes)
                done += finished
            inner: Exits = {**exits, "break": done, "continue": []}
            lanes = _meet(body.run(lanes, inner) + inner["continue"])
            turn += 1
        return _meet(done)
    return Statement(texts, run, [body])


def switch(selector: Number, cases: Sequence[tuple[int | None, Block, bool]]) -> Statement:
    """A case has its label, or None for `default`, its block, and whether it ends in `break`."""
    labels = [label for label, _, _ in cases]

    def run(lanes: Lanes, exits: Exits) -> Lanes:
        chosen = [value if value in labels else None for value, in selector.evaluate(lanes)]
        inner = exits | {"break": [lane for lane, label in zip(lanes, chosen) if label not in labels]}
        falling: Lanes = []
        for label, block, breaks in cases:
            falling = block.run(_meet(falling + [lane for lane, own in zip(lanes, chosen) if own == label]), inner)
            if breaks:
                inner["break"] += falling
                falling = []
        return _meet(inner["break"] + falling)
    ends = [f"switch ({selector.text}) {{"] + ["} break;" if breaks else "}" for _, _, breaks in cases]
    starts = [" default: {" if label is None else f" case {label}: {{" for label in labels] + [" }"]
    return Statement([end + start for end, start in zip(ends, starts)], run, [block for _, block, _ in cases])
