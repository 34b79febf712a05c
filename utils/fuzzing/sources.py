"""The inputs: programs of the grammar, and real shaders. A source's first line is `//!` and its flags."""
import re
import sys
from pathlib import Path
from random import Random

import grammar
import intrinsics
from batch import compile_all

sys.path.append(str(Path(__file__).resolve().parents[2] / "benchmarks"))
import shader_list  # noqa: E402

RULES = grammar.read_rules("root-signature.grammar") | grammar.read_rules("hlsl.grammar") | intrinsics.read_rules()

PRELUDE = "ByteAddressBuffer In; RWByteAddressBuffer Out; static uint i = In.Load(0);\n"
TEMPLATES = """template <typename T> void sink(T x) { Out.Store(i, x); }
template <typename T> void fill(out T x) { x = (T)In.Load(i++); }
"""
MACROS = "#define sink(x) Out.Store(i, x)\n#define fill(x) x = In.Load(i++)\n"


def get_flags(source: str) -> list[str]:
    return source.partition("\n")[0].split()[1:]


def derive_program(random: Random) -> str:
    text = grammar.derive(RULES, "program", random)
    flags: str = re.findall(r"^//!.*\n", text, re.M)[0]
    return flags + PRELUDE + (MACROS if "2018" in flags else TEMPLATES) + text.replace(flags, "")


def derive_root_signature(random: Random) -> str:
    return grammar.derive(RULES, "signature", random)


def preprocess_list(table: Path, repositories: Path, folder: Path) -> None:
    """Writes each shader of the list as a source that needs no other file."""
    shaders = shader_list.read(table, repositories, [])
    paths = [folder / f"{table.stem}-{index}.hlsl" for index in range(len(shaders))]
    compile_all([([*shader.arguments, "-P", "-Fi"], path) for shader, path in zip(shaders, paths)], folder)
    for shader, path in zip(shaders, paths):
        if not path.exists():
            continue
        words = shader.arguments[1:]
        flags = [word for before, word in zip(["", *words], words) if not {before, word[:2]} & {"-I", "-D"}]
        lines = path.read_text(errors="replace").splitlines()
        path.write_text("\n".join(["//! " + " ".join(flags),
                                   *(line.strip() for line in lines if line.strip() and not line.startswith("#line"))]))
