"""Runs one thread of the SPIR-V that random_graphs.py leads to."""
import operator
import struct
from collections.abc import Callable
from enum import IntEnum

Op = IntEnum("Op", dict(
    Undef=1, ConstantTrue=41, ConstantFalse=42, Constant=43, Variable=59, Load=61, Store=62, AccessChain=65,
    Select=169, Phi=245, LoopMerge=246, SelectionMerge=247, Label=248, Branch=249, BranchConditional=250,
    Switch=251, Return=253))
BINARY: dict[int, Callable[[int, int], int]] = {
    128: operator.add, 130: operator.sub, 132: operator.mul, 137: operator.mod, 170: operator.eq,
    173: lambda a, b: a ^ 2**31 > b ^ 2**31, 194: operator.rshift, 198: operator.xor}
UNDEFINED = 0xDEADBEEF
INPUT = 1
BUFFER = -1


def decode(binary: bytes) -> list[tuple[int, tuple[int, ...]]]:
    words = struct.unpack(f"<{len(binary) // 4}I", binary)
    instructions, start = [], 5
    while start < len(words):
        end = start + (words[start] >> 16)
        instructions.append((words[start] & 0xFFFF, words[start + 1:end]))
        start = end
    return instructions


def run(binary: bytes, thread: int) -> int:
    """Returns the last value stored to the buffer."""
    code = decode(binary)
    labels = {operands[0]: index for index, (op, operands) in enumerate(code) if op == Op.Label}
    values: dict[int, int] = {}
    memory: dict[int, int] = {}
    on_entry: dict[int, int] = {}
    position, label, previous = 0, 0, 0
    for _ in range(100_000):
        op, operands = code[position]
        position += 1
        match op, operands:
            case Op.Return, _:
                return memory[BUFFER]
            case Op.Label, [target]:
                previous, label, on_entry = label, target, dict(values)
            case Op.Branch, [target]:
                position = labels[target]
            case Op.BranchConditional, [condition, if_true, if_false]:
                position = labels[if_true if values[condition] else if_false]
            case Op.Switch, [selector, default, *cases]:
                position = labels[dict(zip(cases[::2], cases[1::2])).get(values[selector], default)]
            case Op.Phi, [_, result, *edges]:
                values[result] = on_entry[dict(zip(edges[1::2], edges[::2]))[previous]]
            case Op.Constant, [_, result, value]:
                values[result] = value
            case Op.ConstantTrue | Op.ConstantFalse | Op.Undef, [_, result]:
                values[result] = UNDEFINED if op == Op.Undef else op == Op.ConstantTrue
            case Op.Variable, [_, result, storage]:
                values[result], memory[result] = result, thread if storage == INPUT else UNDEFINED
            case Op.AccessChain, [_, result, *_]:
                values[result] = BUFFER
            case Op.Load, [_, result, pointer]:
                values[result] = memory[values[pointer]]
            case Op.Store, [pointer, value]:
                memory[values[pointer]] = values[value]
            case Op.Select, [_, result, condition, if_true, if_false]:
                values[result] = values[if_true if values[condition] else if_false]
            case _, [_, result, left, right] if op in BINARY:
                values[result] = BINARY[op](values[left], values[right]) % 2**32
            case _ if label and op not in (Op.LoopMerge, Op.SelectionMerge):
                raise ValueError(f"unexpected opcode {op}")
    raise ValueError("the thread does not end")
