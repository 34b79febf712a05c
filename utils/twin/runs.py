"""Runs hlslres-twin on the files of one row."""
import json
import os
import resource
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from builds import LEVELS
from rows import Row

MOST_BYTES = 8 << 30
# lavapipe then takes seconds, not a minute, to compile a large shader, and runs groups in order.
LAVAPIPE = {"GALLIVM_PERF": "nopt", "LP_NUM_THREADS": "0"}


@dataclass
class Result:
    verdict: str
    values: int = 0
    reached_percent: int = 0
    explained: dict[str, int] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    @property
    def is_compared(self) -> bool:
        return self.verdict in ("same", "known", "different")


def _cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))


def _judge(command: list[str], candidates: dict[str, Path], seconds: int) -> dict[str, Result]:
    """The program stops at a candidate that it cannot run, and is started again for the rest."""
    results: dict[str, Result] = {}
    while rest := [name for name in candidates if name not in results]:
        try:
            ended = subprocess.run([*command, *(str(candidates[name]) for name in rest)], capture_output=True,
                                   timeout=seconds, env=LAVAPIPE | os.environ, preexec_fn=_cap_memory, check=False)
            output = ended.stdout
            why = ended.stderr.decode(errors="replace").strip() or f"exit status {ended.returncode}"
        except subprocess.TimeoutExpired as timeout:
            output, why = timeout.stdout or b"", "it takes too long"
        lines = [json.loads(line) for line in output.splitlines()]
        for name, line in zip(rest, lines):
            results[name] = Result(line["verdict"], line["values"], line["reachedPercent"], line["explained"],
                                   line["differences"])
        if len(lines) < len(rest):
            results[rest[len(lines)]] = Result("not run", remarks=why.splitlines()[:1])
    return results


def run_row(row: Row, twin: list[str], folder: Path, routes: list[str], seconds: int) -> dict[str, Result]:
    """A route is a target and a level, as in `dxil.O3`."""
    witnesses = [path for level in LEVELS if (path := folder / f"{row.number}.dxc.{level}").exists()]
    candidates = {route: path for route in routes if (path := folder / f"{row.number}.ours.{route}").exists()}
    results = {route: Result("not compiled") for route in routes}
    reflections = [path for level in reversed(LEVELS)
                   if (path := folder / f"{row.number}.ours.dxil.{level}.json").exists()]
    if not witnesses:
        return {route: Result("no witness") for route in routes}
    if not reflections:
        return results
    command = [*twin, f"--reflection={reflections[0]}", str(witnesses[0]),
               *(f"--second-witness={path}" for path in witnesses[1:])]
    return results | _judge(command, candidates, seconds)
