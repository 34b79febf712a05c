"""The command lines of a list of real shaders."""
import csv
import shlex
from pathlib import Path
from typing import NamedTuple

from bench import ROOT


class Shader(NamedTuple):
    path: Path
    profile: str
    entry: str
    flags: list[str]

    @property
    def arguments(self) -> list[str]:
        return [str(self.path), "-T", self.profile, *(["-E", self.entry] if self.entry else []), *self.flags]


def _place_includes(flags: list[str], root: Path) -> list[str]:
    words = [part for flag in flags for part in (("-I", flag[2:]) if flag.startswith("-I") else (flag,)) if part]
    return [str(root / word) if before == "-I" else word for before, word in zip(["", *words], words)]


def read(table: Path, repositories: Path, more_flags: list[str]) -> list[Shader]:
    """The columns are repo, path, profile, entry and args. A repository OWNER/NAME is in the folder OWNER+NAME."""
    shaders = []
    for row in csv.DictReader(table.read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        root = repositories.resolve() / row["repo"].replace("/", "+")
        flags = _place_includes(shlex.split(row["args"]), root)
        shaders.append(Shader(root / row["path"], row["profile"], row["entry"], flags + more_flags))
    return shaders


def own_kernels() -> list[Shader]:
    return [Shader(path, "cs_6_5", "main", []) for path in sorted((ROOT / "benchmarks/kernels").glob("*.hlsl"))]
