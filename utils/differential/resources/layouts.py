"""Where DXC puts a buffer's members, worked out apart from the compiler."""
from dataclasses import dataclass, replace
from typing import Any, Iterator

from .datatypes import Matrix, Scalar, Struct, Type, Vector, parts

ROW = 16


def round_up(value: int, alignment: int) -> int:
    return -(-value // alignment) * alignment


@dataclass(frozen=True)
class Rules:
    aligns_vectors: bool = False
    aligns_to_rows: bool = False
    pads_ends: bool = True
    # A vector member is aligned as its scalar, unless it would then cross a row.
    relaxes_up_to: int = 0
    # Each lane of a 16-bit matrix's last column counts as four bytes.
    widens_last_column: bool = False

    def alignment(self, kind: Type) -> int:
        if isinstance(kind, Scalar):
            return kind.size
        if isinstance(kind, Vector):
            return kind.element.size * (round_up(kind.count, 2) if self.aligns_vectors else 1)
        return max(ROW if self.aligns_to_rows else 1, *map(self.alignment, parts(kind)))

    def offsets(self, kind: Type) -> list[int]:
        offsets, end = [], 0
        for part in parts(kind):
            if isinstance(kind, Vector):
                start = end
            elif not isinstance(kind, Struct):
                start = round_up(end, self.alignment(kind))
            elif isinstance(part, Vector) and part.element.size <= self.relaxes_up_to:
                start = round_up(end, part.element.size)
                if start % ROW + self.size(part) > ROW:
                    start = round_up(start, ROW)
            else:
                start = round_up(end, self.alignment(part))
            offsets.append(start)
            end = start + self.size(part)
        return offsets

    def size(self, kind: Type) -> int:
        if isinstance(kind, Scalar):
            return kind.size
        end = self.offsets(kind)[-1] + self.size(parts(kind)[-1])
        if self.widens_last_column and isinstance(kind, Matrix) and kind.element.element.size == 2:
            end += 2 * kind.element.count
        pads = self.pads_ends and not isinstance(kind, Vector)
        return round_up(end, self.alignment(kind)) if pads else end

    def straddles(self, kind: Type, start: int = 0) -> bool:
        """Whether a vector that fits a row lies across two."""
        if isinstance(kind, Vector):
            return self.size(kind) <= ROW < start % ROW + self.size(kind)
        return not isinstance(kind, Scalar) and any(
            self.straddles(part, start + offset) for part, offset in zip(parts(kind), self.offsets(kind)))

    def scalars(self, kind: Type, value: Any, start: int = 0) -> Iterator[tuple[int, Scalar, int]]:
        if isinstance(kind, Scalar):
            yield start, kind, value
            return
        for part, item, offset in zip(parts(kind), value, self.offsets(kind)):
            yield from self.scalars(part, item, start + offset)

    def job_data(self, kind: Type, value: Any, multiple: int = 1) -> str:
        """The value as a job's data, padded to a `multiple` of bytes."""
        words, end = [], 0
        for offset, scalar, number in self.scalars(kind, value):
            words += [f"u8 _*{offset - end}"] * (offset > end) + [f"{scalar.job_name} {number}"]
            end = offset + scalar.size
        rest = round_up(self.size(kind), multiple) - end
        return " ".join(words + [f"u8 _*{rest}"] * (rest > 0))


@dataclass(frozen=True)
class Layout:
    constant: Rules
    structured: Rules


_NATURAL = Rules()
DIRECT3D = Layout(Rules(aligns_to_rows=True, pads_ends=False, relaxes_up_to=8, widens_last_column=True), _NATURAL)
# LLVM IR holds the offsets that clang chose.
CLANG = Layout(replace(DIRECT3D.constant, widens_last_column=False), _NATURAL)
# By the compiler's flag.
VULKAN = {
    "": Layout(Rules(True, True, relaxes_up_to=4), Rules(True, relaxes_up_to=4)),
    "-fvk-use-gl-layout": Layout(Rules(True, True), Rules(True)),
    "-fvk-use-dx-layout": DIRECT3D,
    "-fvk-use-scalar-layout": Layout(_NATURAL, _NATURAL),
}
