"""Counts what a DXIL container's program is made of."""
import re
import struct
import subprocess
from pathlib import Path
from typing import NamedTuple

OPT = "/usr/lib/llvm-22/bin/opt"
INSTRUCTION = re.compile(r"^  [%a-z]", re.M)
MEMORY = re.compile(r"^  (?:%\S+ = )?(?:load|store|atomicrmw|cmpxchg|call .* @dx\.op\."
                    r"(?:c?buffer(?:Load|Store)|rawBuffer|texture|sample(?!Index)|atomic))", re.M)
ALLOCA = re.compile(r" = alloca ")
DYNAMIC_INDEX = re.compile(r" = getelementptr .*, i32 %")


class Counts(NamedTuple):
    instructions: int
    memory_operations: int
    allocas: int
    dynamic_indices: int


def disassemble(container: Path) -> str:
    data = container.read_bytes()
    [count] = struct.unpack_from("<I", data, 28)
    [part] = (at + 8 for at in struct.unpack_from(f"<{count}I", data, 32) if data[at:at + 4] == b"DXIL")
    offset, size = struct.unpack_from("<II", data, part + 16)
    start = part + 8 + offset
    return subprocess.run([OPT, "-S", "--data-layout=e", "-disable-verify"], input=data[start:start + size],
                          capture_output=True, check=True).stdout.decode(errors="replace")


def count(text: str) -> Counts:
    return Counts(*(len(pattern.findall(text)) for pattern in (INSTRUCTION, MEMORY, ALLOCA, DYNAMIC_INDEX)))
