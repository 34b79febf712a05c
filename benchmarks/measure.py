"""Measures whole processes against each other."""
import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Cost(NamedTuple):
    milliseconds: float  # of CPU time, the kernel's too
    megabytes: float
    elapsed: float


class CommandFailed(Exception):
    def __init__(self, command: Command) -> None:
        super().__init__(" ".join(map(str, command)))
        self.command = command


def run_once(command: Command, messages: str | Path = os.devnull) -> Cost:
    streams = [(os.POSIX_SPAWN_OPEN, stream, path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)
               for stream, path in ((1, os.devnull), (2, messages))]
    start = time.perf_counter()
    process = os.posix_spawnp(command[0], tuple(command), os.environ, file_actions=streams)
    _, status, usage = os.wait4(process, 0)
    elapsed = time.perf_counter() - start
    if status != 0:
        raise CommandFailed(command)
    return Cost((usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1024, elapsed * 1000)


def succeeds(command: Command) -> bool:
    try:
        run_once(command)
    except CommandFailed:
        return False
    return True


def compare(repeats: int, *commands: Command) -> list[Cost]:
    """Each command's least cost. They take turns, so that a busy moment harms all alike."""
    rounds = [[run_once(command) for command in commands] for _ in range(repeats)]
    return [Cost._make(map(min, zip(*costs))) for costs in zip(*rounds)]


def describe_growth(base: Cost, tenfold: Cost) -> str:
    return (f"{tenfold.milliseconds / base.milliseconds:.1f} times the time ({tenfold.milliseconds:.0f} ms), "
            f"{tenfold.megabytes / base.megabytes:.1f} the memory")
