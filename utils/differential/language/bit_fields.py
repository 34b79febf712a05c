"""A static struct of bit fields. Each field is a variable of its own, which keeps only its bits."""
import random
from dataclasses import dataclass, replace

from .arithmetic import wrap
from .datatypes import INT, SCALAR, UINT, Numeric, Scalar, Value, numeric
from .values import Lanes, Number, Place


@dataclass
class BitField(Place[Numeric]):
    width: int = 32

    def store(self, lanes: Lanes, values: list[Value], located: list[Value] | None = None) -> None:
        kept = Scalar("", self.width, is_unsigned=self.kind.scalar.is_unsigned)
        super().store(lanes, [(wrap(kept, value),) for value, in values], located)

    def read(self) -> Number:
        return replace(super().read(), is_narrow_bit_field=self.width < 32)


def random_bit_fields(rng: random.Random) -> tuple[str, list[BitField]]:
    """Gives the declaration too."""
    fields = [BitField(f"bits.b{number}", numeric(rng.choice([INT, UINT]), SCALAR), f"bits.b{number}",
                       lambda lanes: [(0,)] * len(lanes), (0,), width=rng.choice([1, 3, 7, 12, 16, 21, 31, 32]))
              for number in range(3)]
    members = " ".join(f"{field.kind.name} b{number} : {field.width};" for number, field in enumerate(fields))
    return f"struct Bits {{ {members} }}; static Bits bits = (Bits)0;", fields
