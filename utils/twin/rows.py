"""The rows of a list of shaders, and the command lines that compile them."""
import csv
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

AS_DXC = ["--binding-policy=dxc", "-no-warnings"]
# Flags that only Vulkan has, with the number of words that follow each.
VULKAN_FLAGS = {r"-fvk-[bstu]-shift|-fvk-bind-(globals|\w+-heap)": 2, "-fvk-bind-register": 4,
                "-fspv-(target-env|extension|entrypoint-name|max-id|debug)|-fvk-stage-io-order": 1,
                "-spirv|-fspv-.*|-fvk-.*": 0}


@dataclass(frozen=True)
class Row:
    number: int
    root: Path
    path: str
    profile: str
    entry: str
    args: str

    @property
    def stage(self) -> str:
        return self.profile.split("_")[0]

    @property
    def runs_on_vulkan(self) -> bool:
        return self.stage in ("cs", "vs", "ps")

    @property
    def flags(self) -> list[str]:
        """Those for Direct3D, less the level of optimisation."""
        words, kept = shlex.split(self.args), ["-T", self.profile, *(["-E", self.entry] if self.entry else [])]
        while words:
            word = words.pop(0)
            operands = next((count for pattern, count in VULKAN_FLAGS.items() if re.fullmatch(pattern, word)), None)
            if operands is not None:
                del words[:operands]
            elif not re.fullmatch("[-/]O[d0-3]", word):
                kept.append(word)
        return kept

    @property
    def vulkan_flags(self) -> list[str]:
        layouts = re.findall(r"-fvk-use-\w+-layout", self.args) if "-spirv" in self.args else ["-fvk-use-dx-layout"]
        return ["-spirv", "-fspv-target-env=vulkan1.3", *layouts]

    def __str__(self) -> str:
        return f"{self.number} {self.root.name}/{self.path} {self.profile} {self.entry}"


def read_rows(table: Path, repositories: Path) -> list[Row]:
    """The repository OWNER/NAME is in the folder OWNER+NAME. Rows that DXC refuses are left out."""
    records = csv.DictReader(table.read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [Row(number, (repositories / record["repo"].replace("/", "+")).resolve(), record["path"], record["profile"],
                record["entry"], record["args"])
            for number, record in enumerate(records, 1) if record.get("verdict", "ok") == "ok"]
