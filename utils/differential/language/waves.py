"""The intrinsics across the active lanes of a wave."""
from functools import reduce
from itertools import accumulate
from typing import Any, Callable, NamedTuple

from .arithmetic import operation
from .datatypes import BOOL, SCALAR, UINT, UINT64, Scalar, Unusable, Value, numeric, vector
from .intrinsics import Domain, numbers
from .operators import CONDITION, convert
from .rules import rebuilt
from .values import Expression, Lanes, Number, call_text

# From one scalar of each active lane, that of each lane's result.
Exchange = Callable[[Scalar, Value], list[Any]]


def _reduction(sign: str) -> Exchange:
    return lambda scalar, values: [reduce(operation(sign, scalar), values)] * len(values)


def _prefix(sign: str, start: int) -> Exchange:
    return lambda scalar, values: list(accumulate(values[:-1], operation(sign, scalar), initial=start))


def _for_all(function: Callable[[Value], Any]) -> Exchange:
    return lambda _, values: [function(values)] * len(values)


def _unsigned(scalar: Scalar) -> Scalar:
    if scalar not in (UINT, UINT64):
        raise Unusable
    return scalar


class WaveIntrinsic(NamedTuple):
    domain: Domain
    exchange: Exchange
    result: Scalar | None = None


OF_VALUES = {
    "WaveActiveSum": WaveIntrinsic(numbers, _reduction("+")),
    "WaveActiveProduct": WaveIntrinsic(numbers, _reduction("*")),
    "WaveActiveMin": WaveIntrinsic(numbers, _for_all(min)),
    "WaveActiveMax": WaveIntrinsic(numbers, _for_all(max)),
    "WaveActiveBitAnd": WaveIntrinsic(_unsigned, _reduction("&")),
    "WaveActiveBitOr": WaveIntrinsic(_unsigned, _reduction("|")),
    "WaveActiveBitXor": WaveIntrinsic(_unsigned, _reduction("^")),
    "WavePrefixSum": WaveIntrinsic(numbers, _prefix("+", 0)),
    "WavePrefixProduct": WaveIntrinsic(numbers, _prefix("*", 1)),
    "WaveReadLaneFirst": WaveIntrinsic(lambda scalar: scalar, _for_all(lambda values: values[0])),
    "WaveActiveAllEqual": WaveIntrinsic(lambda scalar: scalar, _for_all(lambda values: int(len(set(values)) == 1)),
                                        BOOL),
}
OF_CONDITIONS = {
    "WaveActiveAnyTrue": WaveIntrinsic(lambda _: BOOL, _for_all(max)),
    "WaveActiveAllTrue": WaveIntrinsic(lambda _: BOOL, _for_all(min)),
    "WaveActiveCountBits": WaveIntrinsic(lambda _: BOOL, _for_all(sum), UINT),
    "WavePrefixCountBits": WaveIntrinsic(lambda _: BOOL, lambda _, values: _prefix("+", 0)(UINT, values), UINT),
}

IS_FIRST_LANE = Expression("WaveIsFirstLane()", CONDITION,
                           lambda lanes: [(int(lane is lanes[0]),) for lane in lanes], (1,))


def call_wave(name: str, operand: Number) -> Number:
    domain, exchange, result = OF_VALUES.get(name) or OF_CONDITIONS[name]
    scalar = domain(operand.kind.scalar)
    if operand.kind.scalar.is_literal:
        raise Unusable
    operand = convert(operand, numeric(scalar, operand.kind.shape))

    def across(values: list[Value]) -> list[Value]:
        return list(zip(*(exchange(scalar, column) for column in zip(*values))))
    return Expression(call_text(name, [operand]), rebuilt(result or scalar, operand.kind.shape),
                      lambda lanes: across(operand.evaluate(lanes)), across([operand.sample] * 2)[1])


def ballot(condition: Number) -> Number:
    condition = convert(condition, CONDITION)

    def evaluate(lanes: Lanes) -> list[Value]:
        mask = sum(vote << lane.index for lane, (vote,) in zip(lanes, condition.evaluate(lanes)))
        return [(mask, 0, 0, 0)] * len(lanes)
    return Expression(call_text("WaveActiveBallot", [condition]), numeric(UINT, vector(4)), evaluate, (5, 0, 0, 0))


def read_last_lane(operand: Number) -> Number:
    if operand.kind.scalar.is_literal:
        raise Unusable
    return Expression(f"WaveReadLaneAt({operand.text}, WaveActiveMax(WaveGetLaneIndex()))",
                      rebuilt(operand.kind.scalar, operand.kind.shape),
                      lambda lanes: operand.evaluate(lanes)[-1:] * len(lanes), operand.sample)


LANE_INDEX = Expression("WaveGetLaneIndex()", numeric(UINT, SCALAR),
                        lambda lanes: [(lane.index,) for lane in lanes], (1,))
