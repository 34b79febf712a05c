"""How the statements and blocks of both generators print and list what they hold."""
from typing import Any, Iterator, Self


class NestingStatement:
    texts: list[str]
    blocks: list[Any]

    def lines(self) -> Iterator[str]:
        for text, block in zip(self.texts, self.blocks):
            yield text
            yield from block.lines()
        yield self.texts[-1]


class NestingBlock:
    statements: list[Any]

    def lines(self) -> Iterator[str]:
        return ("  " + line for statement in self.statements for line in statement.lines())

    def walk(self) -> Iterator[Self]:
        yield self
        for statement in self.statements:
            for block in statement.blocks:
                yield from block.walk()
