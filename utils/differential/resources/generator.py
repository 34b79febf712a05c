"""Makes a random program from a seed."""
import copy
import random
from dataclasses import dataclass, replace
from typing import Optional

from . import datatypes
from .datatypes import FLOAT, INT, UINT, Array, Matrix, Struct, Type, Vector, declare, initializer, random_value
from .expressions import SLOTS, Family, Place, Scope, constant, named, variable
from .layouts import DIRECT3D, VULKAN
from .program import Block, Buffer, Expression, Function, Program, Resource
from .statements import Callee, Writer, assign, bind, jump, observe

FIRST_COUNT = 100000
# Direct3D allows no larger element in a structured buffer.
MAX_STRIDE = 2048


@dataclass(frozen=True)
class Limits:
    """What the front end and the Vulkan driver at hand get right."""
    uses_clang22: bool
    divergent_arrays: bool


class Generator:
    def __init__(self, seed: int, limits: Limits) -> None:
        self.rng = rng = random.Random(seed)
        self.limits = limits
        has_16, has_64 = rng.random() < 0.3, rng.random() < 0.3
        self.scalars = (datatypes.SCALARS_32 + datatypes.SCALARS_16 * has_16
                        + datatypes.SCALARS_64 * has_64)
        flags = ["-T", f"cs_6_{rng.choice([2, 5, 6, 8] if has_16 else [0, 2, 5, 6, 8])}"]
        self.program = Program(seed, rng.choice([1, 4]), flags + ["-enable-16bit-types"] * has_16,
                               rng.choice([*VULKAN, ""]))
        self.structs: list[Struct] = []
        self.scope = Scope(rng, self.program.threads, [], [], [])
        self.next_register = 0

    def member_type(self, may_nest: bool = True) -> Type:
        rng = self.rng
        kind: Type = rng.choice(self.scalars)
        choice = rng.random()
        if choice < 0.4:
            kind = Vector(rng.choice(self.scalars), rng.randint(2, 4))
        elif choice < 0.5 and not self.limits.uses_clang22:
            # Clang's optimised IR misreads a constant matrix of bools.
            numbers = [scalar for scalar in self.scalars if scalar != datatypes.BOOL]
            kind = Matrix(Vector(rng.choice([FLOAT, rng.choice(numbers)]), rng.randint(2, 4)),
                          rng.randint(2, 4))
        elif choice < 0.7 and self.structs and may_nest:
            kind = rng.choice(self.structs)
        while rng.random() < 0.22:
            kind = Array(kind, rng.randint(1, 3))
        return kind

    def add_struct(self) -> None:
        members = tuple(self.member_type() for _ in range(self.rng.randint(1, 4)))
        struct = Struct(f"S{len(self.structs)}", members)
        if DIRECT3D.structured.size(struct) > MAX_STRIDE:
            return self.add_struct()
        self.structs.append(struct)
        self.program.declarations.append(f"struct {struct.name} {{ {struct.body()} }};")

    def register(self, letter: str, count: int) -> str:
        """Explicit registers differ across classes, so that they suit Vulkan too."""
        if self.rng.random() < 0.5:
            return ""
        first = self.next_register + self.rng.randrange(3)
        self.next_register = first + max(count, 1)
        return f" : register({letter}{first}, space{self.rng.choice([0, 0, 1])})"

    def add_resource(self, family: Family, name: str, count: int = 0, dead: bool = False) -> None:
        content = Array(family.element, self.program.threads * SLOTS)
        buffers = [Buffer(random_value(content, self.rng), FIRST_COUNT) for _ in range(count or 1)]
        self.program.resources.append(
            Resource(name, family.kind, content, buffers, count > 0, dead))
        self.program.declarations.append(
            f"{family.name} {name}{f'[{count}]' * (count > 0)}"
            f"{self.register('u' if family.is_writable else 't', count)};")
        if not dead:
            family.members[name] = count

    def add_family(self, kind: str) -> None:
        rng = self.rng
        elements: list[Type] = [UINT]
        if kind.endswith("StructuredBuffer"):
            elements += [*self.structs * 3, Vector(FLOAT, 3)]
        elif not kind.endswith("ByteAddressBuffer"):
            elements += [INT, FLOAT, Vector(UINT, 4), Vector(FLOAT, 4)]
        counter_step = rng.choice([0, 1, -1]) * (kind == "RWStructuredBuffer")
        family = Family(kind, rng.choice(elements), counter_step)
        has_arrays = self.program.threads == 1 or self.limits.divergent_arrays
        for _ in range(rng.randint(1, 2)):
            if rng.random() < 0.25:
                self.add_resource(family, f"Dead{len(self.program.resources)}", dead=True)
            self.add_resource(family, f"R{len(self.program.resources)}",
                              rng.choice([0, 0, 2, 3]) * has_arrays)
        self.scope.families.append(family)

    def add_constant_buffer(self) -> None:
        # clang 22 reads the wrong member of a struct in a constant buffer.
        is_new = not self.limits.uses_clang22
        struct = Struct("Constants", tuple(self.member_type(may_nest=is_new)
                                           for _ in range(self.rng.randint(1, 5))))
        self.program.resources.append(
            Resource("C", "ConstantBuffer", struct, [Buffer(random_value(struct, self.rng), 0)]))
        whole = Place("C", struct, lambda state: (vars(state.globals["C"]), "value"), False)
        prefix = "C.m" if is_new and self.rng.random() < 0.4 else "c"
        self.program.declarations.append(
            f"cbuffer C{self.register('b', 1)} {{ {struct.body(prefix)} }}" if prefix == "c" else
            f"struct Constants {{ {struct.body()} }};\n"
            f"ConstantBuffer<Constants> C{self.register('b', 1)};")
        self.scope.places += [whole.part(f"{prefix}{index}", member, constant(index))
                              for index, member in enumerate(struct.members)]

    def add_globals(self) -> Block:
        """Returns what the entry point must do first."""
        self.program.declarations.append("static uint thread;")
        self.program.statics["thread"] = 0
        self.scope.places.append(variable("thread", is_writable=False))
        start = Block([assign(variable("thread"), named("index")), observe(named("thread"))])

        # clang 22 refuses a groupshared struct.
        is_shared = self.rng.random() < 0.4
        kind = self.member_type(may_nest=not is_shared or not self.limits.uses_clang22)
        value = self.program.statics["gs"] = random_value(kind, self.rng)
        self.program.declarations.append(
            f"static {declare(kind, 'gs')} = {initializer(kind, value)};")
        self.scope.places.append(variable("gs", kind))
        if is_shared:
            self.program.declarations.append(
                f"groupshared {declare(Array(kind, self.program.threads), 'Tile')};")
            self.program.statics["Tile"] = None
            own = replace(variable("Tile", kind), text="Tile[thread]", takes_atomics=True)
            start.statements.append(assign(own, named("gs")))
            self.scope.places.append(own)
        return start

    def write_function(self, head: str, scope: Scope, callees: list[Callee], start: Block,
                       result: Optional[Family] = None, is_entry: bool = False) -> Function:
        for name in ("v0", "v1"):
            start.statements.append(bind(name, scope.number(2), "uint"))
            scope.places += [variable(name)] * 2
        if self.rng.random() < 0.6:
            kind = self.member_type()
            value = random_value(kind, self.rng)
            local = bind("local", Expression("", lambda _: copy.deepcopy(value)))
            local.texts = [f"{declare(kind, 'local')} = {initializer(kind, value)};"]
            start.statements.append(local)
            scope.places += [variable("local", kind)] * 2
        for number, family in enumerate(self.rng.choices(scope.families, k=self.rng.randrange(3))):
            start.statements.append(bind(f"h{number}", scope.handle(family), family.name))
            scope.handles.append((f"h{number}", family))

        def make_result(where: Scope) -> Optional[Expression]:
            return None if is_entry else where.handle(result) if result else where.number(1)
        body = Writer(scope, callees, make_result).block(self.rng.randint(*(
            (4, 8) if is_entry else (1, 4))))
        ending = ([observe(named("v0")), observe(named("v1"))] if is_entry else
                  [jump("return", make_result(scope))])
        self.program.functions.append(function := Function(head, start, body, Block(ending)))
        return function

    def add_callee(self, callees: list[Callee]) -> Callee:
        name, families = f"f{len(callees)}", self.scope.families
        handles = [(f"q{number}", family) for number, family
                   in enumerate(self.rng.choices(families, k=self.rng.randrange(3)))]
        result = self.rng.choice(families) if self.rng.random() < 0.35 else None
        parameters = "".join(f", {family.name} {handle}" for handle, family in handles)
        head = f"{result.name if result else 'uint'} {name}(uint p0, inout uint p1{parameters})"
        scope = replace(self.scope, places=self.scope.places + [variable("p0"), variable("p1")],
                        handles=list(handles))
        return Callee(name, self.write_function(head, scope, callees, Block([]), result), handles,
                      result)

    def generate(self) -> Program:
        self.program.declarations.append(
            "template <typename T> void pass(out T target, T source) { target = source; }")
        for _ in range(self.rng.randint(1, 3)):
            self.add_struct()
        if any(map(VULKAN[""].structured.straddles, self.structs)):
            # The default layout is refused for such a struct.
            self.program.vulkan_layout = self.program.vulkan_layout or "-fvk-use-gl-layout"
        self.add_resource(Family("RWStructuredBuffer", UINT), "Trace")
        self.add_family("RWStructuredBuffer")
        kinds = ["RWStructuredBuffer", "StructuredBuffer", "StructuredBuffer", "RWBuffer", "Buffer"]
        if not self.limits.uses_clang22:
            kinds += ["RWByteAddressBuffer", "ByteAddressBuffer"]
        for kind in self.rng.choices(kinds, k=self.rng.randint(1, 2)):
            self.add_family(kind)
        self.add_constant_buffer()
        start = self.add_globals()
        callees: list[Callee] = []
        for _ in range(self.rng.randrange(3)):
            callees.append(self.add_callee(list(callees)))
        head = f"[numthreads({self.program.threads}, 1, 1)]\nvoid main(uint index : SV_GroupIndex)"
        self.write_function(head, self.scope, callees, start, is_entry=True)
        return self.program
