"""Writes the job that runs a compiled program and checks every buffer that it may write."""
from typing import Any

from .datatypes import Array, Scalar, Vector
from .layouts import CLANG, DIRECT3D, VULKAN
from .program import Program, Resource


class Failure(Exception):
    """A program did not get through `stage`."""

    def __init__(self, stage: str, message: str) -> None:
        super().__init__(f"[{stage}] {message}")
        self.stage = stage
        self.route = self.api = ""


def _place(resource: Resource, reflected: Any, api: str) -> str:
    binding = reflected[api]
    if api == "d3d12":
        letter = "u" if resource.kind[:2] == "RW" else "b" if resource.name == "C" else "t"
        return f"{letter}{binding['register']} space={binding['space']}"
    counter = binding.get("counter")
    return (f"u0 binding={binding['binding']} set={binding['set']}"
            + (f" counter-binding={counter['binding']}" if counter else ""))


def _format(resource: Resource) -> str:
    if resource.kind not in ("Buffer", "RWBuffer"):
        return ""
    assert isinstance(resource.content, Array)
    texel = resource.content.element
    if isinstance(texel, Vector):
        return f" format={texel.element.job_name}x{texel.count}"
    assert isinstance(texel, Scalar)
    return f" format={texel.job_name}"


def write_job(program: Program, results: list[Resource], reflection: Any, api: str, route: str) -> str:
    """The bindings are the compiler's own, so its reflection is put to the test as well."""
    direct3d = DIRECT3D if route == "hlsl" else CLANG
    layout = direct3d if api == "d3d12" else VULKAN[program.vulkan_layout]
    bound = {entry["name"]: entry for entry in reflection["resources"] if api in entry}
    lines = []
    for before, after in zip(program.resources, results):
        if before.name not in bound:
            if before != after:
                raise Failure("reflect", f"{before.name} is written but has no binding")
            continue
        if before.is_dead:
            raise Failure("reflect", f"{before.name} is never used but has a binding")
        is_constant = before.kind == "ConstantBuffer"
        rules = layout.constant if is_constant else layout.structured
        for index, (old, new) in enumerate(zip(before.buffers, after.buffers)):
            name = f"{before.name}[{index}]"
            lines.append(f"{before.kind} {name} {_place(before, bound[before.name], api)}"
                         f"{_format(before)} counter={old.counter} : "
                         + rules.job_data(before.content, old.value, 16 if is_constant else 4))
            if before.kind.startswith("RW"):
                lines += [f"expect {name} : {rules.job_data(before.content, new.value, 4)}",
                          f"expect {name}.counter : {new.counter}"]
    return "\n".join(lines) + "\n"
