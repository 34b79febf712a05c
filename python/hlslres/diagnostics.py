"""What the compiler and the runtime have to say."""
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning", "note", "remark"]


@dataclass(frozen=True)
class Diagnostic:
    """Where the place is not known, `file` is empty and the numbers are 0."""

    severity: Severity
    message: str
    file: str = ""
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}" if self.line else self.file
        return f"{place + ': ' if place else ''}{self.severity}: {self.message}"


class Error(Exception):
    """`diagnostics` holds at least one error, and the warnings and notes around it."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class CompileError(Error):
    """A source, a flag or a pipeline was refused."""


class LaunchError(Error):
    """A kernel cannot run on this device, or with these arguments."""

    @classmethod
    def because(cls, message: str) -> "LaunchError":
        return cls([Diagnostic("error", message)])
