"""What a part of a program can name, and random types and places from it."""
import random
from dataclasses import dataclass, field, replace
from typing import Callable, TypeVar

from .bit_fields import BitField
from .datatypes import SCALAR, UINT, Array, Dialect, Numeric, Shape, Struct, Type, Unusable, matrix, numeric, vector
from .functions import Function
from .literals import integer
from .observer import Observer
from .operators import binary, cast
from .overloads import OverloadSet
from .selectors import element, member, row_or_lane, swizzle
from .templates import Template
from .values import Number, Place, Selector

R = TypeVar("R")


def retry(make: Callable[[], R], times: int) -> R:
    for _ in range(times - 1):
        try:
            return make()
        except Unusable:
            continue
    return make()


def as_number(place: Place[Type]) -> Place[Numeric]:
    assert isinstance(place.kind, Numeric)
    return Place(place.text, place.kind, place.variable, place.locate, place.sample)


@dataclass
class Scope:
    rng: random.Random
    dialect: Dialect
    observer: Observer
    has_waves: bool
    # A program keeps to a few matrix shapes, so that its matrices meet.
    matrices: list[Shape]
    # Integers that are known only when the program runs.
    integers: list[Number] = field(default_factory=list)
    readable: list[Place[Type]] = field(default_factory=list)
    writable: list[Place[Type]] = field(default_factory=list)
    bit_fields: list[BitField] = field(default_factory=list)
    enumerators: list[Number] = field(default_factory=list)
    aggregates: list[Array | Struct] = field(default_factory=list)
    # These write no variable, so an expression can call them.
    functions: list[Function] = field(default_factory=list)
    procedures: list[Function] = field(default_factory=list)
    overloads: list[OverloadSet] = field(default_factory=list)
    templates: list[Template] = field(default_factory=list)

    def nested(self) -> "Scope":
        return replace(self, integers=self.integers[:], readable=self.readable[:], writable=self.writable[:])

    def add(self, place: Place[Type], is_writable: bool = True) -> None:
        self.readable.append(place)
        if is_writable:
            self.writable.append(place)

    def shape(self) -> Shape:
        chance = self.rng.random()
        if chance < 0.2 and self.matrices:
            return self.rng.choice(self.matrices)
        return SCALAR if chance < 0.65 else vector(self.rng.choice([1, 2, 2, 2, 2, 3, 3, 3, 4, 4]))

    def larger(self, shape: Shape) -> Shape:
        """One that can be cut to `shape`."""
        columns = min(shape.columns + self.rng.randrange(2), 4)
        return matrix(min(shape.rows + self.rng.randrange(2), 4), columns) if shape.rank == 2 else vector(columns)

    def numeric(self, shape: Shape | None = None) -> Numeric:
        return numeric(self.rng.choice(self.dialect.scalars), shape or self.shape())

    def type(self) -> Type:
        return self.rng.choice(self.aggregates) if self.aggregates and self.rng.random() < 0.25 else self.numeric()

    def below(self, count: int) -> Number:
        """It has no effect, since DXC computes the place of an `inout` argument twice."""
        return binary("%", cast(self.rng.choice(self.integers), numeric(UINT, SCALAR)), integer(self.dialect, count))

    def index(self, count: int) -> Number | int:
        return self.below(count) if self.rng.random() < 0.4 else self.rng.randrange(count)

    def part(self, kind: Numeric, shape: Shape, is_written: bool = False) -> Selector[Numeric]:
        """A subscript or a swizzle."""
        rank, rows, columns = kind.shape
        if rank and shape == (vector(columns) if rank == 2 else SCALAR) and self.rng.random() < 0.5:
            return row_or_lane(kind, self.index(rows if rank == 2 else columns))
        cells = range(kind.shape.size)
        if shape.rank == 2 or shape == vector(1) or (is_written and shape.size > len(cells)):
            raise Unusable
        return swizzle(self.rng, kind,
                       self.rng.sample(cells, shape.size) if is_written else self.rng.choices(cells, k=shape.size))

    def _enter(self, place: Place[Type]) -> Place[Type]:
        kind = place.kind
        assert not isinstance(kind, Numeric)
        return (member(kind, self.rng.randrange(len(kind.members))) if isinstance(kind, Struct) else
                element(kind, self.index(kind.count))).of_place(place)

    def aggregate_place(self, kind: Array | Struct, roots: list[Place[Type]]) -> Place[Type]:
        for place in self.rng.sample(roots, len(roots)):
            while place.kind is not kind and not isinstance(place.kind, Numeric):
                place = self._enter(place)
            if place.kind is kind:
                return place
        raise Unusable

    def place(self, root: Place[Type], shape: Shape | None, is_written: bool = False) -> Place[Numeric]:
        """A part of `root` that has the shape, if one is given."""
        while not isinstance(root.kind, Numeric):
            root = self._enter(root)
        place = as_number(root)
        own = place.kind.shape
        shape = shape or self.rng.choice([own, own, SCALAR, vector(self.rng.randint(2, 4)) if own.rank else own])
        if own == shape and (shape.rank == 2 or shape == vector(1) or self.rng.random() < 0.7):
            return place
        if own.size > 1 and shape.rank < 2 and self.rng.random() < 0.3:
            # By way of a row, or of another swizzle.
            between = vector(own.columns if own.rank == 2 else self.rng.randint(2, own.size))
            place = self.part(place.kind, between, is_written).of_place(place)
        selector = self.part(place.kind, shape, is_written)
        self.dialect.avoid("a store to a subscript of a swizzle",
                           is_written and selector.suffix[0] == "[" and place.text[-1] != "]"
                           and place.is_in_vector_or_matrix)
        self.dialect.avoid("a store to a swizzle of a matrix's swizzle",
                           is_written and place.text.rpartition(".")[2].startswith("_") and place.text[-1] != "]")
        self.dialect.avoid("a swizzle of a scalar member", own == SCALAR and place.text != place.variable)
        return selector.of_place(place)
