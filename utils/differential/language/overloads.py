"""Sets of overloads, each of which shows that it was chosen and what it was given."""
from typing import Iterator, Sequence

from .datatypes import SCALAR, UINT, Numeric, numeric
from .functions import Function, Parameter, call
from .observer import Observer
from .rules import choose_overload
from .statements import give
from .values import Number, constant

_RESULT = numeric(UINT, SCALAR)


class OverloadSet:
    def __init__(self, name: str, signatures: list[list[Numeric]], observer: Observer) -> None:
        self.signatures = signatures
        self.functions = []
        for number, signature in enumerate(signatures):
            parameters = [Parameter(f"{name}_{index}", kind) for index, kind in enumerate(signature)]
            function = Function(name, _RESULT, parameters, sample=(number,))
            function.ending.statements = [observer.see(parameters[0].place().read()),
                                          give(name, constant(f"{number}u", _RESULT, (number,)))]
            self.functions.append(function)

    def lines(self) -> Iterator[str]:
        return (" ".join(map(str.strip, function.lines())) for function in self.functions)

    def call(self, arguments: Sequence[Number]) -> Number:
        chosen = choose_overload(self.signatures, [argument.kind for argument in arguments])
        return call(self.functions[chosen], _RESULT, arguments)
