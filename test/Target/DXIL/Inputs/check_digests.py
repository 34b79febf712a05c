"""Checks both digests of containers of every length modulo MD5's block size."""
import hashlib
import math
import struct
import subprocess
from pathlib import Path

ROTATIONS = [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]]


def mix(blocks: bytes) -> bytes:
    state = [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476]
    for words in struct.iter_unpack("<16I", blocks):
        a, b, c, d = state
        for i in range(64):
            value, word = [(b & c | ~b & d, i), (d & b | ~d & c, 5 * i + 1),
                           (b ^ c ^ d, 3 * i + 5), (c ^ (b | ~d), 7 * i)][i // 16]
            total = (a + value + int(abs(math.sin(i + 1)) * 2**32) + words[word % 16]) % 2**32
            shift = ROTATIONS[i // 16][i % 4]
            a, d, c, b = d, c, b, (b + (total << shift | total >> 32 - shift)) % 2**32
        state = [(old + new) % 2**32 for old, new in zip(state, (a, b, c, d))]
    return struct.pack("<4I", *state)


def sign(data: bytes) -> bytes:
    whole = len(data) // 64 * 64
    tail = data[whole:] + b"\x80"
    first, last = struct.pack("<I", 8 * len(data)), struct.pack("<I", 2 * len(data) + 1)
    if len(tail) <= 56:
        return mix(data[:whole] + first + tail.ljust(56, b"\0") + last)
    return mix(data[:whole] + tail.ljust(64, b"\0") + first + bytes(56) + last)


def split_parts(container: bytes) -> dict[bytes, bytes]:
    parts = {}
    count = struct.unpack_from("<I", container, 28)[0]
    for offset in struct.unpack_from(f"<{count}I", container, 32):
        name, size = struct.unpack_from("<4sI", container, offset)
        parts[name] = container[offset + 8:offset + 8 + size]
    return parts


def main() -> None:
    # Two digests that Microsoft's signer gives, one for each kind of ending.
    assert sign(b"").hex() == "140d60f6b775e2ba4e4abed401b2e9a1"
    assert sign(bytes(range(56))).hex() == "00f9cc964ff2ec81959d4a3f092ce63f"
    Path("empty.hlsl").write_text("[numthreads(1, 1, 1)] void main() {}")
    sizes = range(1, 65)
    for size in sizes:
        Path(f"{size}.private").write_bytes(b"p" * size)
    Path("jobs").write_text("".join(f"empty.hlsl -setprivate {size}.private -Fo {size}.dxil\n" for size in sizes))
    subprocess.run(["hlslres-compile", "--batch=jobs", "-T", "cs_6_0"], check=True)
    containers = [Path(f"{size}.dxil").read_bytes() for size in sizes]
    by_ending = {len(container) % 64: container for container in containers}
    for container in by_ending.values():
        assert container[4:20] == sign(container[20:])
        parts = split_parts(container)
        assert parts[b"HASH"] == bytes(4) + hashlib.md5(parts[b"DXIL"][24:]).digest()
    print(len(by_ending), "endings")


if __name__ == "__main__":
    main()
