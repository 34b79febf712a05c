"""Shrinks a failing program."""
from typing import Callable

from program import Program


def reduce(program: Program, still_fails: Callable[[Program], bool]) -> None:
    """Leaves out statements for as long as the program fails."""
    has_shrunk = True
    while has_shrunk:
        has_shrunk = False
        for function in reversed(program.functions):
            for block in function.body.walk():
                for index in reversed(range(len(block.statements))):
                    statement = block.statements.pop(index)
                    if still_fails(program):
                        has_shrunk = True
                    else:
                        block.statements.insert(index, statement)
