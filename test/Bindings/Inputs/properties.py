"""Usage: properties.py SEED COUNT

Checks the allocator on seeded modules, against one that tries every number in turn.
"""
import random
import re
import subprocess
import sys
from dataclasses import dataclass, replace

# Far above any number that these modules reach, so it stands for the end of a space.
END = 200
COUNTED = "!hlslres.structured_buffer<f32, writable|counter>"
TYPES = {"t": "!hlslres.raw_buffer", "u": COUNTED, "s": "!hlslres.sampler",
         "b": '!hlslres.constant_buffer<!hlslres.struct<"B" {x: f32}>>'}
# From a name and `d3d12`, `vulkan` or `vulkan_counter` to a space and a number.
Assignment = dict[tuple[str, str], tuple[int, int]]


@dataclass(frozen=True)
class Resource:
    name: str
    kind: str
    size: int  # 0: unbounded
    space: int
    register: int | None
    used: bool
    counts: bool

    def cells(self, model: str, number: int) -> set[tuple[str, int, int]]:
        if model != "d3d12":
            return {("", self.space, number)}
        return {(self.kind, self.space, n) for n in range(number, number + self.size if self.size else END)}


def make_resource(rng: random.Random, name: str) -> Resource:
    kind = rng.choice("ttuubs")
    return Resource(name, kind, rng.choice([1, 1, 1, 1, 2, 3, 5]), rng.choice([0, 0, 1]),
                    rng.choice([None, None, rng.randrange(14)]), rng.random() < 0.7, kind == "u" and rng.random() < 0.4)


def make_module(rng: random.Random) -> list[Resource]:
    resources = [make_resource(rng, f"R{i}") for i in range(rng.randrange(1, 14))]
    if rng.random() < 0.3:
        resources.append(replace(make_resource(rng, "Last"), size=0, register=None))
    return resources


def write(resources: list[Resource]) -> str:
    lines, body = [], ["%i = arith.constant 0 : i32"]
    for r in resources:
        size = f" range {r.size or 'unbounded'}" * (r.size != 1)
        number = f"{r.register}, " * (r.register is not None)
        lines.append(f"hlslres.resource @{r.name} : {TYPES[r.kind]}{size} register <{number}space {r.space}>"
                     + " unused" * (not r.used))
        if r.used and r.counts:
            element = f"@{r.name}{'[%i]' * bool(size)}{size}"
            body += [f"%{r.name} = hlslres.handle_from_implicit_binding {element} : {COUNTED}",
                     f"hlslres.buffer.update_counter increment %{r.name} : {COUNTED}"]
    return "\n".join([*lines, "hlslres.entry_point compute @main threads [1, 1, 1]",
                      "func.func @main() {", *body, "return", "}"])


def run(texts: list[str], model: str, policy: str) -> list[str]:
    done = subprocess.run(
        ["hlslres-opt", "--split-input-file",
         f"--hlslres-resolve-implicit-bindings=model={model} flags=--binding-policy={policy}"],
        input="\n// -----\n".join(texts), text=True, stdout=subprocess.PIPE, check=True)
    results = [text.strip() for text in done.stdout.split("// -----")]
    assert len(results) == len(texts)
    return results


def read(text: str) -> Assignment:
    return {(name, part): (int(space), int(number))
            for name, rest in re.findall(r"hlslres\.resource @(\w+) (.*)", text)
            for part, number, space in re.findall(r"(d3d12|vulkan|vulkan_counter) <(\d+), space (\d+)>", rest)}


def assign(modules: list[list[Resource]], model: str, policy: str) -> list[Assignment]:
    return [read(text) for text in run([write(module) for module in modules], model, policy)]


def assign_naively(resources: list[Resource], model: str, policy: str) -> Assignment:
    keeps_places = policy in ("declared", "portable")
    resources = [r for r in resources if r.used or keeps_places or (policy, model) == ("dxc", "vulkan")]
    models = ["d3d12", "vulkan"] if policy == "portable" else [model]
    result = {(r.name, m): (r.space, r.register) for r in resources for m in models if r.register is not None}
    taken = {cell for r in resources for m in models if r.register is not None for cell in r.cells(m, r.register)}

    def place(r: Resource, parts: list[str]) -> None:
        number = next(n for n in range(END) if not any(r.cells(part, n) & taken for part in parts))
        for part in parts:
            taken.update(r.cells(part, number))
            if part != "vulkan_counter" or (r.used and r.counts):
                result[r.name, part] = (r.space, number)

    counters = [r for r in resources if "vulkan" in models and (r.kind == "u" if keeps_places else r.used and r.counts)]
    for r in resources:
        if r.register is None:
            place(r, models)
        if policy == "llvm" and r in counters:
            place(r, ["vulkan_counter"])
    for r in counters if policy != "llvm" else []:
        place(r, ["vulkan_counter"])
    return result


def check_no_overlap(resources: list[Resource], assignment: Assignment) -> None:
    by_name = {r.name: r for r in resources}
    claims = [(by_name[name].cells(part, number), part == "vulkan_counter" or by_name[name].register is None)
              for (name, part), (_, number) in assignment.items() if by_name[name].used]
    for index, (cells, is_implicit) in enumerate(claims):
        for other_cells, other_is_implicit in claims[:index]:
            assert not ((is_implicit or other_is_implicit) and cells & other_cells), write(resources)


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    modules = [make_module(rng) for _ in range(int(sys.argv[2]))]
    for model in ("d3d12", "vulkan"):
        assignments = {}
        for policy in ("llvm", "dxc", "declared", "portable"):
            once = run([write(module) for module in modules], model, policy)
            assert run(once, model, policy) == once, f"a second run changed something under {policy}"
            assignments[policy] = [read(text) for text in once]
            for module, assignment in zip(modules, assignments[policy]):
                check_no_overlap(module, assignment)
                assert assignment == assign_naively(module, model, policy), f"{model} {policy}:\n{write(module)}"

        padded = [list(module) for module in modules]
        for module in padded:
            module.insert(rng.randrange(len(module)), replace(make_resource(rng, "Dead"), used=False))
        assert assign(padded, model, "llvm") == assignments["llvm"], "a dead resource moved a live one"

        reused = [[replace(r, used=rng.random() < 0.5, counts=r.kind == "u" and rng.random() < 0.7) for r in module]
                  for module in modules]
        for policy in ("declared", "portable"):
            for before, after in zip(assignments[policy], assign(reused, model, policy)):
                for key in before.keys() | after.keys():
                    is_unused_counter = key[1] == "vulkan_counter" and (key in before) != (key in after)
                    assert is_unused_counter or before[key] == after[key], f"a change of use moved {key}"


main()
