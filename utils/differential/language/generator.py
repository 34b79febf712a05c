"""Makes a random program from a seed.

It runs each statement of the entry point as soon as it is made, and drops it if HLSL leaves any value open.
"""
import random
from dataclasses import replace
from typing import Callable

from . import datatypes
from .bit_fields import random_bit_fields
from .datatypes import (BOOL, FLOAT, INT, SCALAR, UINT, Array, Dialect, Numeric, Struct, Type, Value, declare,
                        matrix, numeric, vector)
from .functions import Function, Parameter
from .literals import EDGES
from .observer import Observer
from .overloads import OverloadSet
from .program import INPUTS, Program
from .random_expressions import Expressions
from .random_statements import Statements
from .scope import Scope, retry
from .selectors import row_or_lane
from .statements import Statement, assign, bind, define, give
from .templates import Template
from .values import Lanes, constant, variable

VERSIONS = ["2016", "2017", "2018", "2018", "2021", "2021", "2021", "202x", "202x"]
STATEMENTS = 5
MAX_SCALARS = 12


def _random_dialect(rng: random.Random) -> Dialect:
    version = rng.choice(VERSIONS)
    has_16_bits = version >= "2018" and rng.random() < 0.4
    scalars = [BOOL, INT, INT, UINT, UINT, FLOAT, FLOAT]
    if has_16_bits:
        scalars += [datatypes.INT16, datatypes.UINT16, datatypes.HALF] * 2
    elif rng.random() < 0.3:
        scalars += [datatypes.MIN16INT, datatypes.MIN16UINT, datatypes.MIN16FLOAT, datatypes.WIDE_HALF]
    if rng.random() < 0.4:
        scalars += [datatypes.INT64, datatypes.UINT64, datatypes.DOUBLE]
    return Dialect(version, has_16_bits, scalars, suits_dxc=rng.random() < 0.65)


def _random_inputs(rng: random.Random) -> dict[str, Value]:
    return {"small": tuple(rng.randint(-3, 9) for _ in range(4)),
            "wide": tuple(rng.choice([rng.choice(EDGES), rng.getrandbits(32), rng.randrange(9)]) for _ in range(4)),
            "real": tuple(rng.randint(-8, 24) / 4 for _ in range(4))}


class Generator:
    def __init__(self, seed: int, rng: random.Random) -> None:
        self.rng = rng
        dialect, has_waves = _random_dialect(rng), rng.random() < 0.25
        flags = ["-T", f"cs_6_{rng.choice([2, 6, 8] if dialect.has_16_bits else [0, 2, 6, 8])}", "-HV", dialect.version,
                 *["-enable-16bit-types"] * dialect.has_16_bits, *["-Zpr"] * (rng.random() < 0.2)]
        # No wave has fewer than four lanes.
        inputs = [_random_inputs(rng) for _ in range(4 if has_waves else 2)]
        self.program = Program(seed, dialect, flags, Observer(dialect), inputs)
        matrices = [matrix(rng.choice([1, 2, 2, 2, 3]), rng.choice([1, 2, 2, 2, 3, 3, 4]))
                    for _ in range(rng.choice([0, 1, 1, 2]))]
        self.scope = Scope(rng, dialect, self.program.observer, has_waves, matrices)
        self.lanes: Lanes = []

    def _orientation(self, kind: Type) -> str:
        if not isinstance(kind, Numeric) or kind.shape.rank < 2:
            return ""
        return self.rng.choice(["", "row_major ", "column_major "])

    def _add_aggregate(self) -> None:
        name, element = f"S{len(self.scope.aggregates)}", self.scope.type()
        kind: Array | Struct = Struct(name, [element, *(self.scope.type() for _ in range(self.rng.randrange(3)))])
        if self.rng.random() < 0.4 and not isinstance(element, Array):
            kind = Array(element, self.rng.randint(1, 3))
        if len(kind.scalars) > MAX_SCALARS:
            return
        self.scope.aggregates.append(kind)
        if isinstance(kind, Struct):
            self.program.structs[kind] = [f"{self._orientation(member)}{declare(member, f'm{number}')};"
                                          for number, member in enumerate(kind.members)]

    def _add_enumeration(self) -> None:
        base = self.rng.choice([INT, UINT])
        values = [self.rng.randint(-4 * (base is INT), 9) for _ in range(2)]
        self.program.declarations.append(f"enum Named : {base.name} {{ First = {values[0]}, Second = {values[1]} }};")
        self.scope.enumerators = [constant(name, numeric(base, SCALAR), (value,))
                                  for name, value in zip(("First", "Named::Second"), values)]

    def _add_bit_fields(self) -> None:
        declaration, self.scope.bit_fields = random_bit_fields(self.rng)
        self.program.declarations.append(declaration)
        self.program.statics |= {field.variable: field.sample for field in self.scope.bit_fields}

    def _constants(self) -> Expressions:
        return Expressions(replace(self.scope, readable=[], integers=[], has_waves=False, overloads=[], templates=[],
                                   functions=[], bit_fields=[]))

    def _add_static(self, name: str, is_constant: bool) -> None:
        value = retry(lambda: self._constants().initializer(self.scope.type(), 2), 100)
        self.program.declarations.append(f"static {'const ' * is_constant}{self._orientation(value.kind)}"
                                         f"{declare(value.kind, name)} = {value.text};")
        self.program.statics[name] = value.sample
        self.scope.add(variable(name, value.kind, value.sample), is_writable=not is_constant)

    def _add_inputs(self) -> None:
        for name, kind in INPUTS.items():
            place = variable(name, kind, self.program.inputs[0][name])
            self.scope.add(place, is_writable=False)
            if kind.scalar is not FLOAT:
                self.scope.integers += [row_or_lane(kind, lane).of_value(place.read()) for lane in range(4)]
        self.scope.integers += [variable("thread", numeric(UINT, SCALAR), (0,)).read()] * 3

    def _add_overloads(self) -> None:
        arity, shapes = self.rng.choice([1, 1, 2]), [self.scope.shape(), self.rng.choice([SCALAR, vector(2)])]
        signatures = dict.fromkeys(tuple(self.scope.numeric(self.rng.choice(shapes)) for _ in range(arity))
                                   for _ in range(self.rng.randint(2, 5)))
        overloads = OverloadSet("pick", [list(signature) for signature in signatures], self.scope.observer)
        self.program.declarations += overloads.lines()
        self.scope.overloads.append(overloads)

    def _add_template(self) -> None:
        scope = self.scope
        template = retry(lambda: Template(self.rng, scope.dialect, "generic", (scope.numeric(), scope.numeric(SCALAR))),
                         100)
        self.program.declarations += template.lines()
        scope.templates.append(template)

    def _parameter(self, name: str, directions: list[str]) -> Parameter:
        # Many share the type of a variable, which they can be given without a conversion.
        kind = self.rng.choice([self.scope.type(), *(place.kind for place in self.scope.writable)])
        direction = self.rng.choice(directions)
        return Parameter(name, kind, "inout" if direction == "out" and isinstance(kind, Array) else direction)

    def _signature(self, name: str, is_procedure: bool) -> Function:
        parameters = [self._parameter(f"{name}p{number}", ["inout", "inout", "out", ""] if is_procedure else [""])
                      for number in range(self.rng.randint(1, 2) + is_procedure)]
        function, last = Function(name, self.scope.numeric(), parameters), parameters[-1].kind
        if not is_procedure and isinstance(last, Numeric) and last.shape == SCALAR and self.rng.random() < 0.5:
            parameters[-1].default = retry(lambda: self._constants().value(last, 1), 100)
        if is_procedure and self.program.structs and self.rng.random() < 0.5:
            owner = self.rng.choice(list(self.program.structs))
            parameters[:] = [Parameter("this", owner, "inout"),
                             *(parameter for parameter in parameters[1:] if isinstance(parameter.kind, Numeric))]
            function.is_method = True
            self.program.structs[owner].append(function.head() + ";")
        return function

    def _add_function(self, is_procedure: bool) -> None:
        name, scope = f"f{len(self.program.functions)}", self.scope.nested()
        function = self._signature(name, is_procedure)
        if not is_procedure:
            scope.writable, scope.procedures = [], []
        for parameter in sorted(function.parameters, key=lambda parameter: parameter.direction == "out"):
            if parameter.direction == "out":
                value = retry(lambda: Expressions(scope).value(parameter.kind, 1), 100)
                function.start.statements.append(assign(parameter.place(), value))
            for _ in range(2):
                scope.add(parameter.place())
        writer = Statements(scope, function, nesting=1)
        function.body = writer.block(2)
        result = writer.result()
        function.sample, function.ending.statements = result.sample, [give(name, result)]
        self.program.functions.append(function)
        (self.scope.procedures if is_procedure else self.scope.functions).append(function)

    def _keep(self, make: Callable[[], Statement]) -> Statement:
        """Gives a statement that has run."""
        def attempt() -> Statement:
            statement, lanes = make(), [replace(lane, variables=dict(lane.variables)) for lane in self.lanes]
            self.lanes = statement.run(lanes, {})
            return statement
        statement = retry(attempt, 100)
        for place in self.scope.writable:
            place.sample = self.lanes[0].variables[place.variable]
        return statement

    def _add_local(self, name: str, kind: Type) -> None:
        expressions, orientation = Expressions(self.scope), self._orientation(kind)
        self.program.start.statements.append(
            self._keep(lambda: define(name, expressions.initializer(kind, self.rng.randrange(2)), orientation)))
        self.scope.add(variable(name, kind, self.lanes[0].variables[name]))

    def _add_memory(self) -> None:
        """Each thread has an element of a groupshared array or a buffer."""
        local = self.rng.choice(self.scope.writable)
        if isinstance(local.kind, Array):
            return
        # DXC reads some matrices from a buffer wrongly.
        name = "Tile" if self.scope.dialect.suits_dxc else self.rng.choice(["Tile", "Scratch", "Scratch"])
        self.program.declarations.append(
            f"groupshared {local.kind.name} Tile[{len(self.lanes)}];" if name == "Tile" else
            f"RWStructuredBuffer<{local.kind.name}> Scratch : register(u2);")
        self.program.statics[name] = local.sample
        bind(name, self.lanes, [local.sample] * len(self.lanes))
        place = replace(variable(name, local.kind, local.sample), text=f"{name}[thread]")
        self.program.start.statements.append(self._keep(lambda: assign(place, local.read())))
        self.scope.add(place)

    def generate(self) -> tuple[Program, list[int]]:
        rng, scope = self.rng, self.scope
        for _ in range(rng.choice([0, 0, 1, 2])):
            self._add_aggregate()
        for name, is_constant in (("fixed", True), ("kept", False)):
            if rng.random() < 0.4:
                self._add_static(name, is_constant)
        self._add_inputs()
        if scope.dialect.version >= "2017" and rng.random() < 0.15:
            self._add_enumeration()
        if scope.dialect.is_modern and rng.random() < 0.2:
            self._add_bit_fields()
        if rng.random() < 0.35:
            self._add_overloads()
        if scope.dialect.is_modern and rng.random() < 0.5:
            self._add_template()
        for is_procedure in (False, True):
            if rng.random() < 0.3 + 0.15 * is_procedure:
                self._add_function(is_procedure)
        self.lanes = self.program.new_lanes()
        kinds = [scope.type(), scope.type()]
        kinds += [parameter.kind for function in scope.procedures for parameter in function.parameters[:2]]
        for number, kind in enumerate(kinds[-3:]):
            self._add_local(f"v{number}", kind)
        if rng.random() < 0.2:
            self._add_memory()
        writer, hashes = Statements(scope, None), []
        makers = [writer.statement] * STATEMENTS + [lambda: scope.observer.see(rng.choice(scope.writable).read())]
        for make in makers:
            self.program.body.statements.append(self._keep(make))
            hashes += [lane.variables["hash"][0] for lane in self.lanes]
        return self.program, hashes


def generate(seed: int) -> tuple[Program, list[int]]:
    """Gives a program, and the hashes that it stores. It starts again if, rarely, no value suits some variable."""
    rng = random.Random(seed)
    return retry(lambda: Generator(seed, rng).generate(), 10)
