"""HLSL's data types. A value is a number, or a list of the values of a type's parts."""
import random
from dataclasses import dataclass
from typing import Any, Callable, Union

WORD = 0xFFFFFFFF


def signed(value: int, bits: int = 32) -> int:
    half = 1 << (bits - 1)
    return (value + half) % (2 * half) - half


@dataclass(frozen=True)
class Scalar:
    """Programs compute in `uint`, and convert to and from this type without rounding."""
    name: str
    job_name: str
    size: int
    narrow_text: str
    narrow: Callable[[int], int]
    widen_text: str = "(uint){}"
    widen: Callable[[int], int] = lambda value: value & WORD


def _real(name: str, size: int) -> Scalar:
    return Scalar(name, f"f{8 * size}", size, f"({name})({{}} & 1023u)", lambda value: value & 1023)


UINT = Scalar("uint", "u32", 4, "{}", lambda value: value, "{}")
INT = Scalar("int", "i32", 4, "(int){}", signed)
FLOAT = _real("float", 4)
BOOL = Scalar("bool", "u32", 4, "(({} & 1u) != 0u)", lambda value: value & 1)
SCALARS_32 = [UINT, UINT, INT, FLOAT, FLOAT, BOOL]
SCALARS_64 = [
    _real("double", 8),
    Scalar("uint64_t", "u64", 8, "((uint64_t){} << 20)", lambda value: value << 20,
           "(uint)({} >> 13)", lambda value: value >> 13 & WORD)]
SCALARS_16 = [
    _real("half", 2),
    Scalar("int16_t", "i16", 2, "(int16_t){}", lambda value: signed(value, 16)),
    Scalar("uint16_t", "u16", 2, "(uint16_t){}", lambda value: value & 0xFFFF)]


@dataclass(frozen=True)
class Vector:
    element: Scalar
    count: int

    @property
    def name(self) -> str:
        return f"{self.element.name}{self.count}"


@dataclass(frozen=True)
class Matrix:
    """Its parts are its `count` columns."""
    element: Vector
    count: int

    @property
    def name(self) -> str:
        return f"{self.element.name}x{self.count}"


@dataclass(frozen=True)
class Array:
    element: "Type"
    count: int


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple["Type", ...]

    def body(self, prefix: str = "m") -> str:
        return " ".join(f"{declare(member, f'{prefix}{index}')};"
                        for index, member in enumerate(self.members))


Type = Union[Scalar, Vector, Matrix, Array, Struct]


def declare(kind: Type, name: str) -> str:
    if isinstance(kind, Array):
        return declare(kind.element, f"{name}[{kind.count}]")
    return f"{kind.name} {name}"


def parts(kind: Type) -> tuple[Type, ...]:
    if isinstance(kind, Scalar):
        return ()
    return kind.members if isinstance(kind, Struct) else (kind.element,) * kind.count


def random_value(kind: Type, rng: random.Random) -> Any:
    if isinstance(kind, Scalar):
        return kind.narrow(rng.getrandbits(rng.choice([3, 10, 32])))
    return [random_value(part, rng) for part in parts(kind)]


def initializer(kind: Type, value: Any) -> str:
    if isinstance(kind, Scalar):
        return f"({kind.name}){value}{'l' if kind.size == 8 else 'u' if value >> 31 > 0 else ''}"
    if isinstance(kind, Matrix):
        rows = (initializer(kind.element.element, item) for row in zip(*value) for item in row)
        return f"{kind.name}({', '.join(rows)})"
    items = ", ".join(map(initializer, parts(kind), value))
    return f"{kind.name}({items})" if isinstance(kind, Vector) else f"{{{items}}}"
