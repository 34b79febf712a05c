"""Checks both digests of containers of every length modulo MD5's block size."""
import hashlib
import math
import struct
import subprocess

MODULE = """module attributes {hlslres.profile = #hlslres.profile<validator = "1.6">} {
  dxil.entry_point vertex @%s inputs [#dxil.element<name = "%s", index = 0,
    kind = arbitrary, component_type = f32, interpolation = undefined, rows = 1,
    columns = 1, start_row = 0, start_column = 0, used = 0>]
  llvm.func @%s() { llvm.return }
}"""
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


def split_containers(data: bytes) -> list[bytes]:
    containers = []
    while (start := data.find(b"DXBC")) >= 0:
        end = start + struct.unpack_from("<I", data, start + 24)[0]
        containers.append(data[start:end])
        data = data[end:]
    return containers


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
    names = [("m" * entry, "A" * semantic) for entry in range(1, 33) for semantic in range(1, 65)]
    source = "\n// -----\n".join(MODULE % (entry, semantic, entry) for entry, semantic in names)
    output = subprocess.run(["hlslres-translate", "--dxil-to-container", "--split-input-file"],
                            input=source.encode(), stdout=subprocess.PIPE, check=True).stdout
    by_ending = {len(container) % 64: container for container in split_containers(output)}
    for container in by_ending.values():
        assert container[4:20] == sign(container[20:])
        parts = split_parts(container)
        assert parts[b"HASH"] == bytes(4) + hashlib.md5(parts[b"DXIL"][24:]).digest()
    print(len(by_ending), "endings")


if __name__ == "__main__":
    main()
