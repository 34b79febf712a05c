"""Shrinks a failing program."""
from typing import Any, Callable, Iterable, Protocol


class HasStatements(Protocol):
    statements: list[Any]


def reduce(blocks: Callable[[], Iterable[HasStatements]], still_fails: Callable[[], bool]) -> None:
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
