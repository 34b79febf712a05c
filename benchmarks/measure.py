"""Times whole processes against each other."""
import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


class CommandFailed(Exception):
    def __init__(self, command: Command) -> None:
        super().__init__(" ".join(map(str, command)))
        self.command = command


def run_once(command: Command) -> Cost:
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    start = time.perf_counter()
    process = os.posix_spawnp(command[0], tuple(command), os.environ, file_actions=silence)
    _, status, usage = os.wait4(process, 0)
    elapsed = time.perf_counter() - start
    if status != 0:
        raise CommandFailed(command)
    return Cost(elapsed * 1000, usage.ru_maxrss / 1024)


def succeeds(command: Command) -> bool:
    try:
        run_once(command)
    except CommandFailed:
        return False
    return True


def compare(repeats: int, *commands: Command) -> list[Cost]:
    """Each command's fastest run. They take turns, so that a busy moment harms all alike."""
    rounds = [[run_once(command) for command in commands] for _ in range(repeats)]
    return [min(costs) for costs in zip(*rounds)]
