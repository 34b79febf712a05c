"""Changes the tokens and lines of a source, so that it often still compiles."""
import re
from random import Random

TOKEN = re.compile(r'"[^"\n]*"|\d[\w.#]*|\w+|<<=?|>>=?|&&|\|\||\+\+|--|::|[-+*/%&|^<>=!]=|\S')
STATEMENT = re.compile(r"^[^{}\n]*;$", re.M)
NUMBERS = "0 1 2 3 4 5 7 16 31 32 33 64 255 1024 65536 -1 0x7fffffff 0xffffffff 0.5 1e38 true".split()
SCALARS = "float int uint bool half double int64_t uint64_t min16float min16uint".split()
SHAPES = "- - - 1 2 3 4 1x1 1x3 3x1 2x2 3x4".split()
NUMERIC = re.compile(f"({'|'.join(SCALARS)})(\\d(?:x\\d)?)?")
# Each may stand for another of its row.
KIN = [row.split() for row in (
    "+ - * / % & | ^ << >> < > == != && || ,", "= += -= *= /= %= &= |= <<= >>=", "++ -- ~ ! -",
    "in out inout const static uniform groupshared precise row_major column_major nointerpolation sample unorm",
    "break continue return discard", "if while switch", "branch flatten unroll loop", "cbuffer tbuffer",
    "Buffer RWBuffer StructuredBuffer RWStructuredBuffer AppendStructuredBuffer ConstantBuffer TextureBuffer",
    "Texture1D Texture2D Texture3D Texture2DArray TextureCube Texture2DMS RWTexture1D RWTexture2D RWTexture3D",
    "ByteAddressBuffer RWByteAddressBuffer", "SamplerState SamplerComparisonState", "x y z w xy yx xxx xyz wzyx",
    "SV_Position SV_Target SV_Target3 SV_Depth SV_Coverage SV_ClipDistance SV_PrimitiveID SV_GroupID SV_ViewID A A9")]
FLAGS = ["-Od", "-Zpr", "-Zi", "-Gis", "-enable-16bit-types", "--keep-dead-resources"]


def _replace_token(word: str, words: list[str], random: Random) -> str:
    if word[0].isdigit():
        return random.choice(NUMBERS)
    if numeric := NUMERIC.fullmatch(word):
        if random.random() < 0.5:
            return random.choice(SCALARS) + (numeric[2] or "")
        return numeric[1] + random.choice(SHAPES).strip("-")
    if rows := [row for row in KIN if word in row]:
        return random.choice(random.choice(rows))
    if word.isidentifier():
        other = random.choice([other for other in words if other.isidentifier()])
        return random.choice([other, other, f"{word}[{random.choice(NUMBERS)}]", f"{random.choice(KIN[3])} {word}"])
    return ""


def _has_kin(word: str) -> bool:
    return word[0].isdigit() or bool(NUMERIC.fullmatch(word)) or (word != "," and any(word in row for row in KIN))


def _change(text: str, random: Random) -> str:
    # The end of a large shader is what its entry point reaches.
    start = max(0, len(text) - random.choice([2000, 10000]))
    if random.random() < 0.2 and (statements := list(STATEMENT.finditer(text, start))):
        old, other = random.choices(statements, k=2)
        new = random.choice(["", old[0] + other[0], f"if (WaveIsFirstLane()) {{ {old[0]} }}",
                             f"for (int n = 0; n < 3; ++n) {{ {old[0]} }}"])
    elif tokens := list(TOKEN.finditer(text, start)):
        at = random.randrange(len(tokens))
        is_wanted = random.choice([_has_kin, _has_kin, _has_kin, str.isidentifier, str.isidentifier, str.isprintable])
        old = next((token for token in tokens[at:] if is_wanted(token[0])), tokens[at])
        new = _replace_token(old[0], [token[0] for token in tokens[max(0, at - 50):at + 50]] + [old[0]], random)
    else:
        return text
    return text[:old.start()] + new + text[old.end():]


def mutate(source: str, random: Random) -> str:
    flags, _, text = source.partition("\n")
    if random.random() < 0.4:
        flags += " " + random.choice(FLAGS)
    if "-spirv" not in flags and random.random() < 0.4:
        flags += " -spirv -fspv-target-env=vulkan1.3"
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        text = _change(text, random)
    return f"{flags}\n{text}"
