"""Decides for each source whether the compiler gave valid output, or an error that its author can act on."""
import importlib
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from batch import Outcome, compile_all
from sources import get_flags

# Words that speak of the compiler's own modules, not of the source.
INTERNAL = re.compile(r"'\w+\.[\w.]+' op |failed to legalize|compilation failed|internal error")
# The source answers for such a module, as the documentation says.
INLINE_SPIRV = re.compile(r"vk::(ext_|Spirv|spvexec)")
# What is wrong with the flags, or missing from the whole file, has no place.
WITHOUT_PLACE = re.compile(r"(^|[ '])--?[a-zA-Z]|entry point")
NAMES_AND_NUMBERS = re.compile(r"/\S+|Function: \S+|error: (line \d+:)?|'[^']*%[^']*'|(?<= )'[^'.]*'"
                               r"|\bn\d+\w*|%\w+|\d+")


def _find_spirv_fault(module: Path, flags: list[str]) -> str:
    environments = [flag.partition("=")[2] for flag in flags if flag.startswith("-fspv-target-env=")]
    is_scalar = {"-fvk-use-dx-layout", "-fvk-use-scalar-layout"} & set(flags)
    environment = (environments or ["vulkan1.0"])[-1].replace("spirv", "spv")
    done = subprocess.run([os.environ.get("SPIRV_VAL", "spirv-val"), "--target-env", environment,
                           "--scalar-block-layout" if is_scalar else "--relax-block-layout", module],
                          capture_output=True, text=True, errors="replace")
    return f"invalid SPIR-V: {done.stderr}" if done.returncode else ""


def _find_fault_of_refusal(outcome: Outcome) -> str:
    if outcome.crash:
        return f"crash: {outcome.crash}"
    if not outcome.error:
        return "neither an output nor an error"
    if INTERNAL.search(outcome.error):
        return f"internal error: {outcome.error}"
    if outcome.is_placed or WITHOUT_PLACE.search(outcome.error):
        return ""
    return f"error without a place: {outcome.error}"


def get_kind(fault: str) -> str:
    """The fault without the names and numbers that differ between its instances."""
    lines = [line for line in fault.splitlines() if not line.endswith("Validation failed.")]
    text = NAMES_AND_NUMBERS.sub("", lines[0])
    return " ".join(text.split())[:130]


class Judge:
    def __init__(self, checks: Path | None) -> None:
        """`checks` is the folder of wine_dxc.py, which validates many containers at once."""
        self.counts: Counter[str] = Counter()
        self.validator = None
        if checks:
            sys.path.append(str(checks))
            self.validator = importlib.import_module("wine_dxc")

    def find_faults(self, sources: list[str]) -> list[str]:
        """For each source, what the compiler did wrong, or nothing."""
        with TemporaryDirectory() as folder:
            outputs = [Path(folder, f"{index}.out") for index in range(len(sources))]
            for source, output in zip(sources, outputs):
                output.with_suffix(".hlsl").write_text(source)
            outcomes = compile_all([([str(output.with_suffix(".hlsl")), *get_flags(source), "-Fo"], output)
                                    for source, output in zip(sources, outputs)], Path(folder))
            faults, containers = [""] * len(sources), []
            for index, (source, output, outcome) in enumerate(zip(sources, outputs, outcomes)):
                if outcome.crash or not output.exists():
                    self.counts["refused"] += 1
                    faults[index] = _find_fault_of_refusal(outcome)
                elif "-spirv" in get_flags(source) and not INLINE_SPIRV.search(source):
                    self.counts["validated as SPIR-V"] += 1
                    faults[index] = _find_spirv_fault(output, get_flags(source))
                elif "-spirv" not in get_flags(source) and self.validator:
                    self.counts["validated as DXIL"] += 1
                    containers.append(index)
                else:
                    self.counts["accepted but NOT validated"] += 1
            if self.validator and containers:
                results = self.validator.run_jobs([[str(outputs[index])] for index in containers], 1)
                for index, result in zip(containers, results):
                    faults[index] = "" if result.ok else f"invalid DXIL: {result.messages.strip()}"
            return faults
