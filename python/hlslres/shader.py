"""Compiles a shader."""
import functools
import json
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, Literal

from . import _libraries
from .diagnostics import Diagnostic

if TYPE_CHECKING:
    from ._kernel import Kernel


@dataclass(frozen=True, eq=False)
class Shader:
    binary: bytes = field(repr=False)
    """SPIR-V, or a signed DXIL container."""
    reflection: dict[str, Any] = field(repr=False)
    """What `-Fre` would write."""
    diagnostics: tuple[Diagnostic, ...] = ()
    """The warnings and remarks."""

    def launch(self, /, *arguments: object, groups: int | Sequence[int] = 1, **values: object) -> None:
        """Runs a compute shader on Vulkan, and returns when the arrays that it writes have changed.

        `values` name buffers, counters (`Name.counter`), and constant buffers or their members.
        `arguments` are those of a `gpu` kernel, in order.
        """
        self._kernel.launch(arguments, values, groups)

    @functools.cached_property
    def _kernel(self) -> "Kernel":
        # Only a launch needs NumPy and Vulkan.
        from ._kernel import Kernel
        return Kernel(self.binary, self.reflection)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # A pipeline belongs to its process.
        return Shader, (self.binary, self.reflection, self.diagnostics)


def compile(source: str | bytes, *, target: Literal["vulkan", "d3d12"] = "vulkan", profile: str | None = None,
            entry: str | None = None, flags: str | Sequence[str] = (), name: str = "shader.hlsl") -> Shader:
    """Compiles as `hlslres-compile` would a file called `name`, whose extension tells the language.

    The profile of HLSL is `cs_6_5` by default, and `flags` are that tool's. Raises `CompileError`.
    """
    if target not in ("vulkan", "d3d12"):
        raise ValueError(f"the target is 'vulkan' or 'd3d12', not {target!r}")
    if not profile and PurePath(name).suffix.lower() not in (".mlir", ".mlirbc", ".ll", ".bc"):
        profile = "cs_6_5"
    words = [*(["-spirv"] if target == "vulkan" else []), *(["-T", profile] if profile else []),
             *(["-E", entry] if entry else []), *(shlex.split(flags) if isinstance(flags, str) else flags)]
    binary, reflection, diagnostics = _libraries.call_compiler(
        "hlslresCompileAndReflect", name, source, _libraries.to_strings(words), len(words))
    return Shader(binary, json.loads(reflection), diagnostics)
