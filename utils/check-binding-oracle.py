#!/usr/bin/env python3
"""Writes each case of a file of DXC's answers as hlslres, and compares the dxc policy with it.

The file has one JSON object a line: `id`, `target`, DXC's `args`, the `decls` in source order,
the `counter_order` and what to `expect`. No front end runs, so no fact is lost on the way.
"""
import argparse
import json
import math
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]
BLOCK = '!hlslres.constant_buffer<!hlslres.struct<"Block" {value: f32}>>'
COUNTED = "!hlslres.structured_buffer<f32, writable|counter>"
TYPES = {
    "Buffer": "!hlslres.typed_buffer<f32>", "RWBuffer": "!hlslres.typed_buffer<f32, writable>",
    "StructuredBuffer": "!hlslres.structured_buffer<f32>", "RWStructuredBuffer": COUNTED,
    "AppendStructuredBuffer": COUNTED, "ConsumeStructuredBuffer": COUNTED,
    "ByteAddressBuffer": "!hlslres.raw_buffer", "RWByteAddressBuffer": "!hlslres.raw_buffer<writable>",
    "Texture2D": "!hlslres.texture<Texture2D, f32>", "RWTexture2D": "!hlslres.texture<Texture2D, f32, writable>",
    "SamplerState": "!hlslres.sampler", "cbuffer": BLOCK, "ConstantBuffer": BLOCK, "$Globals": BLOCK,
}
ROLES = {"AppendStructuredBuffer": " role append", "ConsumeStructuredBuffer": " role consume"}
MESSAGES = {
    "overlap": "overlaps", "two-unbounded": "overlaps|no room", "no-room": "no room",
    "bind-register-unmapped": "no -fvk-bind-register maps", "bind-register-no-register": "needs a register",
    "bind-register-counter": "cannot map the counter", "bind-register-globals": "needs -fvk-bind-globals",
}


def clause(keyword: str, number: int | None, space: int | None = None) -> str:
    parts = [str(number)] * (number is not None) + [f"space {space}"] * (space is not None)
    return f" {keyword} <{', '.join(parts)}>" if parts else ""


def range_of(declaration: Json) -> str:
    size = math.prod(declaration["dims"])
    return "" if size == 1 else f" range {size or 'unbounded'}"


def write_module(case: Json) -> str:
    lines = []
    for d in case["decls"]:
        kind = d["type"].split("<")[0]
        lines.append(
            f'hlslres.resource @"{d["name"]}" : {TYPES[kind]}{range_of(d)}{ROLES.get(kind, "")}'
            + clause("register", d["register"], d["space"]) + clause("vk_binding", d["vk_binding"], d["vk_set"])
            + clause("vk_counter_binding", d["vk_counter_binding"]) + " unused" * (not d["used"]))
    if not case["args"][1].startswith("lib_"):
        lines.append("hlslres.entry_point compute @main threads [1, 1, 1]")
    lines += ["func.func @main() {", "%zero = arith.constant 0 : i32"]
    for name in case["counter_order"]:
        size = range_of(next(d for d in case["decls"] if d["name"] == name))
        lines += [f"%{name} = hlslres.handle_from_implicit_binding @{name}{'[%zero]' * bool(size)}{size} : {COUNTED}",
                  f"hlslres.buffer.update_counter increment %{name} : {COUNTED}"]
    return "\n".join([*lines, "return", "}"])


def read_bindings(case: Json, text: str) -> Json:
    declarations = {d["name"]: d for d in case["decls"]}
    found: Json = {}
    for name, rest in re.findall(r'hlslres\.resource @"?([$\w]+)"? (.*)', text):
        if " unused" in rest:
            continue
        places = {key: (int(number), int(space))
                  for key, number, space in re.findall(r"(d3d12|vulkan|vulkan_counter) <(\d+), space (\d+)>", rest)}
        if case["target"] == "dxil":
            d = declarations[name]
            register, space = places.get("d3d12", (None, d["space"]))
            found[name] = {"class": d["class"], "space": space, "register": register, "count": math.prod(d["dims"])}
        else:
            for key, (binding, group) in places.items():
                found[name if key == "vulkan" else f"counter.var.{name}"] = {"set": group, "binding": binding}
    return found


def find_fault(case: Json, opt: str) -> str | None:
    model = "d3d12" if case["target"] == "dxil" else "vulkan"
    flags = re.sub(r"-[TE] \S+|-spirv|-fspv-target-env=\S+", "", " ".join(case["args"]))
    done = subprocess.run(
        [opt, f'--hlslres-resolve-implicit-bindings=model={model} flags="--binding-policy=dxc {flags}"',
         f"--hlslres-verify-bindings=model={model}"], input=write_module(case), text=True, capture_output=True)
    if "error" in case["expect"]:
        refused = done.returncode == 1 and re.search(MESSAGES[case["expect"]["error"]], done.stderr)
        return None if refused else f"expected {case['expect']['error']}, got {done.stderr[:200]!r}"
    if done.returncode != 0:
        return done.stderr[:200]
    want, got = case["expect"]["bindings"], read_bindings(case, done.stdout)
    return "; ".join(f"{name} is {got.get(name)}, DXC has {want.get(name)}"
                     for name in sorted(want.keys() | got.keys()) if want.get(name) != got.get(name)) or None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path)
    parser.add_argument("--opt", default="build/bin/hlslres-opt")
    arguments = parser.parse_args()
    cases = [json.loads(line) for line in arguments.answers.read_text().splitlines()]
    failed = 0
    for case in cases:
        if fault := find_fault(case, arguments.opt):
            print(f"{case['id']}: {fault}")
            failed += 1
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 0 if cases and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
