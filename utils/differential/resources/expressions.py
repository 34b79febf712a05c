"""Makes random expressions over what is in scope."""
import operator
import random
from dataclasses import dataclass, field
from typing import Any, Callable, Optional

from .datatypes import UINT, WORD, Array, Matrix, Scalar, Struct, Type, Vector, parts, signed
from .program import Expression, State

# The elements that each thread owns in a writable buffer.
SLOTS = 2

BINARY: dict[str, Callable[[int, int], int]] = {
    "({} + {})": operator.add, "({} - {})": operator.sub, "({} * {})": operator.mul,
    "({} ^ {})": operator.xor, "({} | {})": operator.or_, "({} & {})": operator.and_,
    "({} << {})": lambda a, b: a << (b & 31), "({} >> {})": lambda a, b: a >> (b & 31),
    "(uint)((int){} >> (int){})": lambda a, b: signed(a) >> (b & 31),
    "({} / ({} | 1u))": lambda a, b: a // (b | 1), "({} % ({} | 1u))": lambda a, b: a % (b | 1),
    "(uint)((int){} / (int)(({} & 7u) + 1u))": lambda a, b: int(signed(a) / ((b & 7) + 1)),
    "min({}, {})": min, "max({}, {})": max,
    "(uint)max((int){}, (int){})": lambda a, b: max(signed(a), signed(b)),
    "(countbits({}) + {})": lambda a, b: a.bit_count() + b,
    "(firstbithigh({}) ^ {})": lambda a, b: (a.bit_length() - 1) ^ b,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "{} < {}": operator.lt, "{} >= {}": operator.ge,
    "(int){} < (int){}": lambda a, b: signed(a) < signed(b),
    "({} & 1u) == ({} & 1u)": lambda a, b: a & 1 == b & 1,
    "({} & 3u) != ({} & 3u)": lambda a, b: a & 3 != b & 3,
    "(({} & 1u) != 0u && ({} & 2u) == 0u)": lambda a, b: a & 1 != 0 and b & 2 == 0,
    "(({} & 1u) != 0u || ({} & 1u) == 0u)": lambda a, b: a & 1 != 0 or b & 1 == 0,
}


@dataclass(eq=False)
class Family:
    """Resources of one type, whose handles can stand in for each other."""
    kind: str
    element: Type
    counter_step: int = 0
    # Each name, with the size of its array or 0.
    members: dict[str, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        if self.is_raw:
            return self.kind
        assert not isinstance(self.element, Array)
        return f"{self.kind}<{self.element.name}>"

    @property
    def is_raw(self) -> bool:
        return self.kind.endswith("ByteAddressBuffer")

    @property
    def is_writable(self) -> bool:
        return self.kind.startswith("RW")


@dataclass
class Place:
    """Something that holds a value: `locate` gives its container and its key there."""
    text: str
    kind: Type
    locate: Callable[[State], tuple[Any, Any]]
    is_writable: bool = True
    store_text: Optional[str] = None
    takes_atomics: bool = False

    def load(self, state: State) -> Any:
        container, key = self.locate(state)
        return container[key]

    def part(self, text: str, kind: Type, index: Expression) -> "Place":
        return Place(text, kind, lambda state: (self.load(state), index.evaluate(state)),
                     self.is_writable,
                     takes_atomics=self.takes_atomics and isinstance(self.kind, (Array, Struct)))


def constant(value: int) -> Expression:
    return Expression(f"{value}u", lambda _: value)


def named(name: str) -> Expression:
    return Expression(name, lambda state: state.scope_of(name)[name])


def variable(name: str, kind: Type = UINT, is_writable: bool = True) -> Place:
    return Place(name, kind, lambda state: (state.scope_of(name), name), is_writable)


def combine(text: str, function: Callable[..., Any], *operands: Expression) -> Expression:
    return Expression(text.format(*(operand.text for operand in operands)),
                      lambda state: function(*(operand.evaluate(state) for operand in operands)))


def contains(kind: Type, wanted: Optional[Type]) -> bool:
    return wanted in (None, kind) or any(contains(part, wanted) for part in parts(kind))


@dataclass
class Scope:
    rng: random.Random
    threads: int
    families: list[Family]
    places: list[Place]
    handles: list[tuple[str, Family]]

    def number(self, depth: int = 2) -> Expression:
        choice = self.rng.random()
        if depth <= 0:
            word = self.rng.choice([place for place in self.places if place.kind == UINT])
            return (Expression(word.text, word.load) if choice < 0.7 else
                    constant(self.rng.getrandbits(self.rng.choice([2, 5, 32]))))
        if choice < 0.45:
            place = self.place(depth - 1)
            assert place and isinstance(place.kind, Scalar)
            return combine(place.kind.widen_text, place.kind.widen,
                           Expression(place.text, place.load))
        left, right = self.number(depth - 1), self.number(self.rng.randrange(depth))
        if choice < 0.55:
            return self.select(left, right)
        text, function = self.rng.choice(list(BINARY.items()))
        return combine(text, lambda a, b: function(a, b) & WORD, left, right)

    def select(self, left: Expression, right: Expression) -> Expression:
        return combine("({} ? {} : {})", lambda c, a, b: a if c else b, self.condition(0),
                       left, right)

    def condition(self, depth: int = 1) -> Expression:
        text, function = self.rng.choice(list(COMPARISONS.items()))
        return combine(text, function, self.number(depth), self.number(0))

    def index(self, count: int, depth: int = 0) -> Expression:
        if self.rng.random() < 0.4:
            return constant(self.rng.randrange(count))
        return combine(f"({{}} % {count}u)", lambda value: value % count, self.number(depth))

    def handle(self, family: Family, may_select: bool = False) -> Expression:
        if may_select and self.rng.random() < 0.25:
            return self.select(self.handle(family), self.handle(family))
        names = [name for name, owner in self.handles if owner is family]
        name = self.rng.choice(names * 2 + list(family.members))
        if not (count := family.members.get(name)):
            return named(name)
        is_marked = self.threads > 1 or self.rng.random() < 0.3
        return combine("{}[NonUniformResourceIndex({})]" if is_marked else "{}[{}]",
                       operator.getitem, named(name), self.index(count))

    def element(self, family: Family, depth: int) -> Place:
        handle = self.handle(family)
        if family.is_writable:
            index = combine(f"(thread * {SLOTS}u + {{1}})", lambda a, b: a * SLOTS + b,
                            named("thread"), self.index(SLOTS, depth))
        else:
            index = self.index(self.threads * SLOTS, depth)
        place = Place(f"{handle.text}[{index.text}]", family.element,
                      lambda state: (handle.evaluate(state).value, index.evaluate(state)),
                      family.is_writable, takes_atomics=family.is_writable and not family.is_raw)
        if family.is_raw:
            place.text = f"{handle.text}.Load(4u * {index.text})"
            place.store_text = f"{handle.text}.Store(4u * {index.text}, {{}});"
        return place

    def step_into(self, place: Place, wanted: Optional[Type]) -> Place:
        kind = place.kind
        assert not isinstance(kind, Scalar)
        if isinstance(kind, Struct):
            number = self.rng.choice([number for number, member in enumerate(kind.members)
                                      if contains(member, wanted)])
            return place.part(f"{place.text}.m{number}", kind.members[number], constant(number))
        index = self.index(kind.count)
        if isinstance(kind, Matrix) and self.rng.random() < 0.3:
            lane, column = self.rng.randrange(kind.element.count), self.rng.randrange(kind.count)
            return place.part("", kind.element, constant(column)).part(
                f"{place.text}._m{lane}{column}", kind.element.element, constant(lane))
        if isinstance(kind, Matrix):
            row = self.index(kind.element.count)
            return place.part("", kind.element, index).part(
                f"{place.text}[{row.text}][{index.text}]", kind.element.element, row)
        if isinstance(kind, Vector) and self.rng.random() < 0.6:
            lane = self.rng.randrange(kind.count)
            return place.part(f"{place.text}.{'xyzw'[lane]}", kind.element, constant(lane))
        return place.part(f"{place.text}[{index.text}]", kind.element, index)

    def place(self, depth: int, writable: bool = False, wanted: Optional[Type] = None,
              stop_early: float = 0) -> Optional[Place]:
        """A place of the `wanted` type; else a scalar one, unless it happens to stop early."""
        roots: list[Place | Family] = [
            place for place in self.places
            if contains(place.kind, wanted) and (place.is_writable or not writable)]
        roots += 3 * [family for family in self.families
                      if contains(family.element, wanted) and (family.is_writable or not writable)]
        root = self.rng.choice(roots)
        place = self.element(root, depth) if isinstance(root, Family) else root
        while place.kind != wanted and not isinstance(place.kind, Scalar):
            if self.rng.random() < stop_early:
                break
            place = self.step_into(place, wanted)
        return place if wanted in (None, place.kind) else None
