"""Takes many programs through the compilers, validators and runners, with one start of each."""
import os
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from .program import Program

_SPIRV = ["-spirv", "-fspv-target-env=vulkan1.3", "-fvk-use-scalar-layout"]
# The flags of each. The last is DXC's container.
ROUTES: dict[str, list[str]] = {"dxil": [], "dxil-Od": ["-Od"], "spirv": _SPIRV, "spirv-Od": [*_SPIRV, "-Od"],
                                "dxc": []}


@dataclass
class Trial:
    """One program on one route. It has passed once `stage` is "done"."""
    program: Program
    hashes: list[int]
    source: Path
    route: str
    stage: str = "compile"
    message: str = ""

    @property
    def binary(self) -> Path:
        return self.source.with_suffix(f".{self.route}")

    @property
    def is_spirv(self) -> bool:
        return self.route.startswith("spirv")

    def arguments(self) -> list[str]:
        return [str(self.source), *self.program.flags, *ROUTES[self.route], "-no-warnings", "-Fo", str(self.binary)]


def _run(command: Sequence[str | Path], jobs: int = 1) -> "subprocess.CompletedProcess[str]":
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, errors="replace",
                          start_new_session=True) as process:
        try:
            output, errors = process.communicate(timeout=20 + jobs / 4)
        except BaseException as reason:
            # DXC may be a script, whose child would run on.
            os.killpg(process.pid, signal.SIGKILL)
            if not isinstance(reason, subprocess.TimeoutExpired):
                raise
            output, errors = "", "it did not end"
    return subprocess.CompletedProcess(command, process.returncode, output, errors)


def _complaint(done: "subprocess.CompletedProcess[str]") -> str:
    return (done.stderr.splitlines() or [f"status {done.returncode}"])[0]


def _parts(count: int) -> list[slice]:
    """A batch that does not end well is split, until the program to blame is alone."""
    size = 10 if count > 10 else 1
    return [slice(start, start + size) for start in range(0, count, size)]


@dataclass
class Toolchain:
    work: Path
    dxc: str | None
    validates: bool
    compiler_flags: list[str]

    def _write_batch(self, lines: list[list[str]]) -> Path:
        batch = self.work / "batch.txt"
        batch.write_text("".join(" ".join(f'"{word}"' for word in line) + "\n" for line in lines))
        return batch

    def _ask_dxc(self, trials: list[Trial], lines: list[list[str]], next_stage: str) -> None:
        if not trials or not self.dxc:
            return
        done = _run([self.dxc, "--batch", self._write_batch(lines)], len(lines))
        answers = done.stdout.splitlines()
        if len(answers) != len(trials) > 1:
            for part in _parts(len(trials)):
                self._ask_dxc(trials[part], lines[part], next_stage)
            return
        trials[0].message = _complaint(done)
        for trial, answer in zip(trials, answers):
            verdict, _, _, trial.message = answer.split("\t", 3)
            if verdict == "ok":
                trial.stage = next_stage

    def _compile(self, trials: list[Trial]) -> None:
        if not trials:
            return
        batch = self._write_batch([trial.arguments() + self.compiler_flags for trial in trials])
        has_failed = _run(["hlslres-compile", "--batch", batch, "-j", "1"], len(trials)).returncode
        for trial in trials:
            if has_failed and not trial.binary.exists():
                # Alone, its message is its own, and it cannot suffer from another's crash.
                trial.message = _complaint(_run(["hlslres-compile", *trial.arguments(), *self.compiler_flags]))
            if trial.binary.exists():
                trial.stage = "validate" if self.validates else "run"

    def _validate(self, trials: list[Trial]) -> None:
        containers = [trial for trial in trials if not trial.is_spirv and self.dxc]
        self._ask_dxc(containers, [[str(trial.binary)] for trial in containers], "run")
        for trial in trials:
            if trial.is_spirv:
                done = _run([os.environ.get("SPIRV_VAL", "spirv-val"), "--target-env", "vulkan1.3",
                             "--scalar-block-layout", trial.binary])
                trial.stage, trial.message = ("validate", _complaint(done)) if done.returncode else ("run", "")
            elif not self.dxc:
                trial.stage = "run"

    def _execute(self, runner: str, trials: list[Trial]) -> None:
        if not trials:
            return
        words = [word for trial in trials for word in ("--", str(trial.source), str(trial.binary))]
        done = _run([runner, *words[1:]], len(trials))
        printed = [line.split()[1:] for line in done.stdout.splitlines() if line.startswith("Out:")]
        if len(printed) == len(trials):
            for trial, values in zip(trials, printed):
                _judge(trial, [int(value, 0) for value in values])
        elif len(trials) == 1:
            trials[0].message = _complaint(done)
        else:
            for part in _parts(len(trials)):
                self._execute(runner, trials[part])

    def check(self, trials: list[Trial]) -> None:
        for trial in trials:
            trial.binary.unlink(missing_ok=True)
        by_dxc = [trial for trial in trials if trial.route == "dxc"]
        # DXC validates what it writes.
        self._ask_dxc(by_dxc, [trial.arguments() for trial in by_dxc], "run")
        self._compile([trial for trial in trials if trial.route != "dxc"])
        self._validate([trial for trial in trials if trial.stage == "validate"])
        for runner, is_spirv in (("hlslres-dxil-run", False), ("hlslres-vulkan-run", True)):
            self._execute(runner, [trial for trial in trials if trial.stage == "run" and trial.is_spirv == is_spirv])


def _judge(trial: Trial, values: list[int]) -> None:
    if values == trial.hashes:
        trial.stage = "done"
        return
    first = next(index for index, (value, hashed) in enumerate(zip(values, trial.hashes)) if value != hashed)
    number, thread = divmod(first, len(trial.program.inputs))
    text = " ".join(map(str.strip, trial.program.body.statements[number].lines()))
    trial.stage, trial.message = "compare", f"thread {thread} is wrong after {text}"
