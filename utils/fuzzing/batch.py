"""Runs many jobs in one process of the compiler, and finds the ones that end it."""
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

# The address sanitizer cannot start under a cap on memory.
MEMORY_KIB = "unlimited" if "ASAN_OPTIONS" in os.environ else 2 << 20
CPU_SECONDS = 20

# The flags, of which the last takes the output.
Job = tuple[list[str], Path]


@dataclass
class Outcome:
    # Without its place, which is `is_placed` if it was in the job's own input.
    error: str = ""
    is_placed: bool = False
    crash: str = ""


def _run(jobs: list[Job], scratch: Path) -> tuple[str, list[str]]:
    """How the process ended, if not by itself, and its messages."""
    listing = scratch / "jobs.txt"
    listing.write_text("".join(" ".join(f'"{word}"' for word in (*flags, output)) + "\n" for flags, output in jobs))
    done = subprocess.run(["sh", "-c", f'ulimit -v {MEMORY_KIB}; ulimit -t {CPU_SECONDS}; exec "$@"', "sh",
                           "hlslres-compile", "--driver-mode=dxc", "-no-warnings", "-j1", f"--batch={listing}"],
                          capture_output=True, text=True, errors="replace")
    listing.unlink()
    lines = done.stderr.splitlines()
    if done.returncode == 0 or (done.returncode == 1 and " jobs failed" in done.stderr):
        return "", lines
    return f"exit status {done.returncode}" + (f", {lines[-1]}" if done.returncode == 1 else ""), lines


def compile_all(jobs: list[Job], scratch: Path) -> list[Outcome]:
    outcomes: list[Outcome] = []
    while rest := jobs[len(outcomes):]:
        crash, lines = _run(rest, scratch)
        found = [Outcome() for _ in rest]
        by_input = {flags[0]: index for index, (flags, _) in enumerate(rest)}
        for line in reversed(lines):
            if error := re.match(r"(.*?)(?::(\d+):\d+)?: error: (.*)", line):
                index = int(error[2]) - 1 if error[1].endswith("jobs.txt") else by_input.get(error[1])
                if index is not None:
                    found[index] = Outcome(error[3], bool(error[2]) and error[1] in by_input)
        if crash:
            last = max((index for index, (_, output) in enumerate(rest) if output.exists() or found[index].error),
                       default=-1)
            del found[last + 2:]
            # The limit on time is for one job, so the batch may have passed it for no fault of this one.
            if len(rest) == 1:
                found = [Outcome(crash=crash)]
            elif last + 1 < len(rest):
                found[-1], = compile_all([rest[last + 1]], scratch)
                if not found[-1].crash and crash != "exit status -9":
                    found[-1].crash = crash + ", only in a batch"
        outcomes += found
    return outcomes
