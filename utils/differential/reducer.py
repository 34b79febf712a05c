"""Shrinks a failing program."""
from typing import Callable, Iterable

from nesting import NestingBlock


def reduce(blocks: Callable[[], Iterable[NestingBlock]], still_fails: Callable[[], bool]) -> None:
    """Leaves out statements of the program's blocks for as long as it fails."""
    has_shrunk = True
    while has_shrunk:
        has_shrunk = False
        for block in blocks():
            for index in reversed(range(len(block.statements))):
                statement = block.statements.pop(index)
                if still_fails():
                    has_shrunk = True
                else:
                    block.statements.insert(index, statement)
