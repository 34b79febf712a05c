"""Rules that call each intrinsic and method of the reference page."""
import re
from collections.abc import Iterator
from pathlib import Path

from grammar import Rules

REFERENCE = Path(__file__).resolve().parents[2] / "docs/reference/intrinsics.md"
# These need a stage's parameters, or make modules that the source alone answers for.
LEFT_OUT = re.compile(r"vk::ext_|Stream|Node|Feedback")
OBJECTS = {"SamplerState": "$sampler", "Sampler": "$sampler", "SamplerComparisonState": "$comparer",
           "RaytracingAccelerationStructure": "$scene", "RayDesc": "$ray", "string": '"%d %f"'}


def _argument(parameter: str) -> str:
    *modifiers, kind, name = parameter.split()
    if "ref" in modifiers:
        return "$atomic"
    if "out" in modifiers:
        return "$place"
    if kind in OBJECTS:
        return OBJECTS[kind]
    if name.startswith("offset") and kind.startswith("int"):
        return "$offset"
    if kind in ("T*", "TN"):
        return "($numeric=)$scalarValue"
    return "$value" if kind in ("A", "any") else "$scalarValue"


def _argument_lists(parameters: str) -> Iterator[str]:
    needed, _, optional = parameters.rstrip("]").partition("[")
    arguments = [_argument(parameter) for parameter in (needed + optional).split(",") if parameter]
    for count in range(len([part for part in needed.split(",") if part]), len(arguments) + 1):
        yield ", ".join(arguments[:count])


def read_rules() -> Rules:
    """`function` and `method` give values; the others are statements."""
    rules: Rules = {"function": ["abs($value)"], "method": ["abs($value)"], "procedure": ["AllMemoryBarrier();"],
                    "queryCall": ["q.Proceed();"], "rayCall": ["sink(RayFlags());"]}
    section = ""
    for line in REFERENCE.read_text().splitlines():
        section = line if line.startswith("## ") else section
        row = re.fullmatch(r"\| `(\S+)` \| `(\S+) \((.*)\)` \|.*\|.*\| (.*) \|", line)
        if not row or LEFT_OUT.search(line) or "refused" in section:
            continue
        name, result, parameters, owners = row.groups()
        for arguments in list(_argument_lists(parameters))[:4]:
            call = f"{name}({arguments})"
            if section == "## Rays":
                call = f"q.{call}" if owners else call
                rules["queryCall" if owners else "rayCall"].append(f"{call};" if result == "void" else f"sink({call});")
                continue
            for owner in owners.split(", "):
                element = "" if "ByteAddress" in owner else "<$data>" if "Structured" in owner else "<$texel>"
                use = f"{owner}{element} @; ==> @.{call}" if owner else call
                if result == "void":
                    rules["procedure"].append(use + ";")
                else:
                    rules["method" if owner else "function"].append(use)
    return rules
