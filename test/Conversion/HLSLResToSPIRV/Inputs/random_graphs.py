"""random_graphs.py SPIRV_VAL DIR FIRST_SEED COUNT

Compiles seeded random control flow graphs, irreducible ones too. Each binary
must be valid, and compute what its graph does.
"""
import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import spirv_interpreter

THREADS = 8
FUEL = 12
MASK = 2**32 - 1
BUFFER = "!hlslres.structured_buffer<i32, writable>"


@dataclass
class Block:
    """Mixes a hash, stores it, and lets it pick a successor. The first leads forward."""
    successors: list[int]
    dominator: int = 0
    is_bare: bool = False


def find_dominators(blocks: list[Block]) -> dict[int, set[int]]:
    """Only for the reachable blocks."""
    dominators = {0: {0}}
    worklist = [0]
    while worklist:
        source = worklist.pop()
        for target in blocks[source].successors:
            through = dominators[source] | {target}
            narrowed = dominators.get(target, through) & through
            if dominators.get(target) != narrowed:
                dominators[target] = narrowed
                worklist.append(target)
    return dominators


def generate(seed: int) -> list[Block]:
    rng = random.Random(seed)
    count = rng.randint(3, 40)
    reach = rng.choice([2, 3, 6, count])
    blocks = []
    for index in range(count - 1):
        fanout = rng.choice([1, 1, 2, 2, 2, 2, 2, 4] + [0] * (index > 3))
        blocks.append(Block([min(count - 1, index + rng.randint(1, reach)) for _ in range(fanout)]))
    blocks.append(Block([], is_bare=rng.random() < 0.5))

    is_reducible = rng.random() < 0.7
    loops = rng.choice([0, 0.15, 0.4])
    dominators = find_dominators(blocks)
    for index in sorted(dominators)[1:]:
        if blocks[index].successors and rng.random() < loops:
            targets = sorted(dominators[index] - {0} if is_reducible else range(1, index + 1))
            blocks[index].successors.append(rng.choice(targets[-reach:]))
    for index, found in sorted(find_dominators(blocks).items())[1:]:
        blocks[index].dominator = rng.choice(sorted(found - {index}))
    return blocks


def interpret(blocks: list[Block], thread: int) -> int:
    hashes = {0: thread}
    index, value, fuel = 0, thread, FUEL
    while not blocks[index].is_bare:
        block = blocks[index]
        stored = hashes[index] = ((value ^ hashes[block.dominator] >> 3) * 2654435761 + index) & MASK
        if not block.successors:
            break
        choice = (stored >> 16) % len(block.successors) if fuel > 0 else 0
        index, value, fuel = block.successors[choice], stored if choice % 2 else value + 1 & MASK, fuel - 1
    return stored


def write_block(index: int, block: Block) -> str:
    if block.is_bare:
        return "  return\n"
    dominating = f"%h{block.dominator}" if index else "%v0"
    text = f"""  %a{index} = arith.shrui {dominating}, %c3 : i32
  %b{index} = arith.xori %v{index}, %a{index} : i32
  %m{index} = arith.muli %b{index}, %prime : i32
  %h{index} = arith.addi %m{index}, %c{index} : i32
  hlslres.buffer.store %h{index}, %out[%v0] : i32, {BUFFER}
"""
    count = len(block.successors)
    if not count:
        return text + "  return\n"
    text += f"""  %n{index} = arith.addi %v{index}, %c1 : i32
  %g{index} = arith.subi %f{index}, %c1 : i32
  %t{index} = arith.shrui %h{index}, %c16 : i32
  %r{index} = arith.remui %t{index}, %c{count} : i32
  %p{index} = arith.cmpi sgt, %f{index}, %c0 : i32
  %s{index} = arith.select %p{index}, %r{index}, %c0 : i32
"""
    edges = [f"^b{target}(%{'nh'[choice % 2]}{index}, %g{index} : i32, i32)"
             for choice, target in enumerate(block.successors)]
    if count == 1:
        return text + f"  cf.br {edges[0]}\n"
    if count == 2:
        return text + (f"  %q{index} = arith.cmpi eq, %s{index}, %c0 : i32\n"
                       f"  cf.cond_br %q{index}, {edges[0]}, {edges[1]}\n")
    cases = "".join(f", {choice}: {edge}" for choice, edge in enumerate(edges) if choice)
    return text + f"  cf.switch %s{index} : i32, [default: {edges[0]}{cases}]\n"


def write_module(blocks: list[Block]) -> str:
    constants = "".join(f"  %c{value} = arith.constant {value} : i32\n" for value in range(41))
    text = f"""hlslres.resource @Out : {BUFFER} vulkan <0, space 0>
hlslres.entry_point compute @main threads [{THREADS}, 1, 1]
func.func @main() {{
{constants}  %prime = arith.constant 2654435761 : i32
  %f0 = arith.constant {FUEL} : i32
  %v0 = hlslres.system_value group_index : i32
  %out = hlslres.handle_from_binding @Out : {BUFFER}
"""
    for index, block in enumerate(blocks):
        if index:
            text += f"^b{index}(%v{index}: i32, %f{index}: i32):\n"
        text += write_block(index, block)
    return text + "}\n"


def main() -> None:
    validator, folder = sys.argv[1], Path(sys.argv[2])
    seeds = range(int(sys.argv[3]), int(sys.argv[3]) + int(sys.argv[4]))
    folder.mkdir(parents=True, exist_ok=True)
    graphs = [generate(seed) for seed in seeds]
    separator = "// -----\n"
    (folder / "graphs.mlir").write_text(separator.join(map(write_module, graphs)))
    lowered = subprocess.check_output(
        ["hlslres-opt", folder / "graphs.mlir", "--split-input-file", "--convert-hlslres-to-spirv",
         "--hlslres-spirv-simplify", "--hlslres-spirv-structurize", "--hlslres-spirv-infer-requirements"])
    binaries = subprocess.check_output(
        ["hlslres-translate", "--spirv-to-binary", "--split-input-file", "--output-split-marker=" + separator],
        input=lowered).split(separator.encode() + b"\n")

    for seed, blocks, binary in zip(seeds, graphs, binaries, strict=True):
        shader = folder / f"{seed}.spv"
        shader.write_bytes(binary)
        subprocess.run([validator, "--target-env", "vulkan1.0", shader], check=True)
        for thread in range(THREADS):
            if spirv_interpreter.run(binary, thread) != interpret(blocks, thread):
                sys.exit(f"{shader}: thread {thread} computes another value than its graph")


if __name__ == "__main__":
    main()
