"""random-graphs.py DIR COUNT [VALIDATOR]: runs shaders with random control flow and accesses.

Each seed gives a graph, mostly irreducible, whose blocks load and store neighbouring words of a
buffer and cells of a local array. The container must leave the buffer as this script's own walk does.
"""
import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

WORDS = 8
FUEL = 40
RAW = "!hlslres.raw_buffer<writable>"
CELLS = "!hlslres.ref<!hlslres.array<2 x vector<2xi32>>>"


@dataclass
class Block:
    accesses: list[tuple[str, int]]
    successors: list[int]


def generate(seed: int) -> list[Block]:
    rng = random.Random(seed)
    count = rng.randint(3, 9)
    kinds = ["load"] * 3 + ["store"] * 3 + ["recall", "remember"]
    return [Block([(rng.choice(kinds), rng.randrange(WORDS)) for _ in range(rng.randint(1, 12))],
                  [rng.randrange(count) for _ in range(3)]) for _ in range(count)]


def walk(blocks: list[Block]) -> list[int]:
    words, cells = list(range(WORDS)), [7] * 4
    value, block = words[1], blocks[0]
    for _ in range(FUEL):
        for kind, at in block.accesses:
            value = (value * 7 + 1) % 2**32
            if kind == "load":
                value ^= words[at]
            elif kind == "store":
                words[at] = value
            elif kind == "recall":
                value ^= cells[value % 2 * 2 + at % 2]
            else:
                cells[value % 2 * 2 + at % 2] = value
        block = blocks[block.successors[value % 3]]
    return words


def write_block(number: int, block: Block) -> list[str]:
    value = f"%v{number}"
    lines = [f"^b{number}({value}: i32, %fuel{number}: i32):"]
    for step, (kind, at) in enumerate(block.accesses):
        name = f"%t{number}_{step}"
        lines += [f"{name}m = arith.muli {value}, %c7 : i32", f"{name} = arith.addi {name}m, %c1 : i32",
                  f"{name}r = arith.andi {name}, %c1 : i32"]
        word, cell = f"%words[{at * 4}]", f"%cells[{name}r, {at % 2}]"
        lines.append({"load": f"{name}l = hlslres.buffer.load {word} : {RAW} -> i32",
                      "store": f"hlslres.buffer.store {name}, {word} : i32, {RAW}",
                      "recall": f"{name}l = hlslres.load {cell} : {CELLS} -> i32",
                      "remember": f"hlslres.store {name}, {cell} : i32, {CELLS}"}[kind])
        value = name
        if kind in ("load", "recall"):
            value = f"{name}x"
            lines.append(f"{value} = arith.xori {name}, {name}l : i32")
    edges = [f"{label}: ^b{target}({value}, %left{number} : i32, i32)"
             for label, target in zip(("default", 1, 2), block.successors)]
    return lines + [f"%left{number} = arith.subi %fuel{number}, %c1 : i32",
                    f"%done{number} = arith.cmpi slt, %left{number}, %c1 : i32",
                    f"cf.cond_br %done{number}, ^end, ^next{number}", f"^next{number}:",
                    f"%way{number} = arith.remui {value}, %c3 : i32",
                    f"cf.switch %way{number} : i32, [{', '.join(edges)}]"]


def write(blocks: list[Block]) -> str:
    lines = [f"// JOB: RWByteAddressBuffer Words u0 : u32 {' '.join(map(str, range(WORDS)))}",
             f"// JOB: expect Words : u32 {' '.join(map(str, walk(blocks)))}",
             f"hlslres.resource @Words : {RAW} register <0>",
             "hlslres.entry_point compute @main threads [1, 1, 1]", "func.func @main() {",
             *(f"%c{n} = arith.constant {n} : i32" for n in (1, 3, 7, FUEL)),
             f"%words = hlslres.handle_from_binding @Words : {RAW}",
             f"%cells = hlslres.variable : {CELLS}",
             *(f"hlslres.store %c7, %cells[{n // 2}, {n % 2}] : i32, {CELLS}" for n in range(4)),
             f"%start = hlslres.buffer.load %words[4] : {RAW} -> i32",
             f"cf.br ^b0(%start, %c{FUEL} : i32, i32)"]
    for number, block in enumerate(blocks):
        lines += write_block(number, block)
    return "\n".join([*lines, "^end:", "return", "}", ""])


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(int(sys.argv[2])):
        source, container = folder / f"{seed}.mlir", folder / f"{seed}.dxil"
        source.write_text(write(generate(seed)))
        profile = "cs_6_5" if seed % 2 else "cs_6_0"
        subprocess.run(["hlslres-compile", source, "-T", profile, "-Fo", container], check=True)
        subprocess.run(["hlslres-dxil-run", source, container], check=True)
        if len(sys.argv) > 3:
            subprocess.run([sys.argv[3], container], check=True)


if __name__ == "__main__":
    main()
