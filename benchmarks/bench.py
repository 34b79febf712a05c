"""What the parts of the benchmark share."""
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from measure import Command

ROOT = Path(__file__).resolve().parent.parent
Row = tuple[str, str]


@dataclass
class Bench:
    compiler: Path
    scratch: Path
    repeats: int
    glslang: str | None
    # The chart's bars.
    speedups: dict[str, float] = field(default_factory=dict)

    def write_jobs(self, name: str, jobs: Iterable[Command]) -> Path:
        path = self.scratch / f"{name}.jobs"
        with path.open("w") as file:
            for job in jobs:
                print(shlex.join(map(str, job)), file=file)
        return path

    def batch(self, name: str, jobs: Iterable[Command], threads: int = 1) -> Command:
        return [self.compiler, f"--batch={self.write_jobs(name, jobs)}", f"-j{threads}"]
