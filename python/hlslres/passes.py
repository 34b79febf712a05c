"""Runs passes and single patterns on MLIR text."""
import json
import warnings
from typing import Literal

from . import _libraries


def run_pipeline(module: str | bytes, pipeline: str, *, name: str = "module.mlir") -> str:
    """Takes text or bytecode, and a pipeline as for `hlslres-opt --pass-pipeline`.

    What the passes say without failing becomes a Python warning.
    """
    text, _, diagnostics = _libraries.call_compiler("hlslresRunPipeline", name, module, pipeline.encode())
    for diagnostic in diagnostics:
        warnings.warn(str(diagnostic), stacklevel=2)
    return text.decode()


def apply_pattern(module: str | bytes, label: str, *, expect: Literal["fire", "decline", "each"] | None = None,
                  name: str = "module.mlir") -> str:
    """Applies one pattern or family, with no folding. It is an error if `expect` does not hold."""
    options = f"label={json.dumps(label)}" + (f" expect={expect}" if expect else "")
    return run_pipeline(module, f"hlslres-apply-pattern{{{options}}}", name=name)
