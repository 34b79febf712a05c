"""The time of each job in a batch, of ours and of DXC's."""
import re
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

from bench import Bench
from measure import Command, run_once

Times = list[float]
Timer = Callable[[], Times]


def remove_outputs(jobs: Sequence[Command]) -> None:
    """Replacing a file makes the file system flush it, and DXC is timed without writing any."""
    for job in jobs:
        for flag, path in zip(job, job[1:]):
            if flag in ("-Fo", "-Fspv"):
                Path(path).unlink(missing_ok=True)


def time_ours(bench: Bench, name: str, jobs: Sequence[Command]) -> Timer:
    """What the process spends outside its jobs is shared among them."""
    command = [*bench.batch(name, jobs), "-ftime-report"]

    def measure() -> Times:
        remove_outputs(jobs)
        total = run_once(command, report := bench.scratch / "report.txt").milliseconds
        with report.open("rb") as lines:
            times = [float(found[1]) for line in lines if (found := re.search(rb"remark: (\S+) ms of CPU time", line))]
        assert len(times) == len(jobs)
        rest = (total - sum(times)) / len(times)
        return [time + rest for time in times]
    return measure


def time_dxc(bench: Bench, dxc: Path, name: str, jobs: Sequence[Command]) -> Timer:
    """`dxc --batch FILE` must print `ok` and the milliseconds for each line, with tabs between."""
    file = bench.write_jobs(name, ([*job, "-Vd"] for job in jobs))

    def measure() -> Times:
        report = subprocess.run([dxc, "--batch", file], check=True, capture_output=True, errors="replace").stdout
        times = [float(line.split("\t")[1]) for line in report.splitlines() if line.startswith("ok\t")]
        if len(times) != len(jobs):
            raise RuntimeError(f"DXC compiles only {len(times)} of {len(jobs)} jobs")
        return times
    return measure


def take_turns(repeats: int, timers: dict[str, Timer]) -> dict[str, Times]:
    """Each job's least time under each timer."""
    rounds = [{name: measure() for name, measure in timers.items()} for _ in range(repeats)]
    return {name: list(map(min, zip(*(times[name] for times in rounds)))) for name in timers}


def divide(first: Times, second: Times) -> list[float]:
    return [a / b for a, b in zip(first, second, strict=True)]
