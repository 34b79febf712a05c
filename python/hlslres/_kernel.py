"""A pipeline on the Vulkan device."""
import json
import operator
import weakref
from collections.abc import Mapping, Sequence
from ctypes import c_size_t, c_uint32, c_void_p
from typing import Any

from . import _libraries
from ._memory import LaunchMemory
from .diagnostics import LaunchError


def _to_grid(groups: int | Sequence[int]) -> list[int]:
    grid = [operator.index(count) for count in (groups if isinstance(groups, Sequence) else [groups])]
    if not 1 <= len(grid) <= 3 or not all(0 <= count < 2**32 for count in grid):
        raise LaunchError.because(f"groups is one to three counts, not {groups}")
    return grid + [1] * (3 - len(grid))


class Kernel:
    def __init__(self, binary: bytes, reflection: dict[str, Any]) -> None:
        library, listener = _libraries.runtime(), _libraries.Listener()
        self._reflection = reflection
        self._handle = library.hlslresKernelCreate(binary, len(binary), json.dumps(reflection).encode(),
                                                   listener.callback, None)
        if not self._handle:
            raise LaunchError(listener.diagnostics)
        weakref.finalize(self, library.hlslresKernelDestroy, self._handle)

    def launch(self, arguments: Sequence[object], values: Mapping[str, object], groups: int | Sequence[int]) -> None:
        grid = _to_grid(groups)
        memory = LaunchMemory(self._reflection, arguments, values, grid)
        arrays, listener = memory.arrays.values(), _libraries.Listener()
        if not _libraries.runtime().hlslresKernelLaunch(
                self._handle, (c_uint32 * 3)(*grid), len(arrays), _libraries.to_strings(list(memory.arrays)),
                (c_void_p * len(arrays))(*(array.ctypes.data for array in arrays)),
                (c_size_t * len(arrays))(*(array.nbytes for array in arrays)), listener.callback, None):
            raise LaunchError(listener.diagnostics)
        memory.copy_back()
