"""The C API, through ctypes."""
import ctypes
import functools
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from .diagnostics import CompileError, Diagnostic, LaunchError, Severity

Callback = ctypes.CFUNCTYPE(None, c_int, c_char_p, c_uint32, c_uint32, c_char_p, c_void_p)
_REPORTING = [Callback, c_void_p]
_SOURCE = [c_char_p, c_char_p, c_size_t]


def _load(name: str, functions: dict[str, tuple[Any, list[Any]]]) -> ctypes.CDLL:
    # A wheel has the libraries in the package; an installed copy has the package below them.
    package = Path(__file__).resolve().parent
    library = ctypes.CDLL(str(package / name if (package / name).exists() else package.parents[2] / name))
    for function, (result, parameters) in functions.items():
        getattr(library, function).restype = result
        getattr(library, function).argtypes = parameters
    return library


@functools.cache
def compiler() -> ctypes.CDLL:
    compiling = (c_void_p, [*_SOURCE, POINTER(c_char_p), c_size_t, *_REPORTING])
    return _load("libhlslres.so.1", {
        "hlslresCompile": compiling,
        "hlslresCompileAndReflect": compiling,
        "hlslresRunPipeline": (c_void_p, [*_SOURCE, c_char_p, *_REPORTING]),
        "hlslresBinaryGetData": (c_void_p, [c_void_p]),
        "hlslresBinaryGetSize": (c_size_t, [c_void_p]),
        "hlslresBinaryGetReflection": (c_char_p, [c_void_p]),
        "hlslresBinaryDestroy": (None, [c_void_p])})


@functools.cache
def runtime() -> ctypes.CDLL:
    try:
        return _load("libhlslres-vulkan-runtime.so", {
            "hlslresKernelCreate": (c_void_p, [c_char_p, c_size_t, c_char_p, *_REPORTING]),
            "hlslresKernelLaunch": (c_int, [c_void_p, POINTER(c_uint32), c_size_t, POINTER(c_char_p),
                                            POINTER(c_void_p), POINTER(c_size_t), *_REPORTING]),
            "hlslresKernelDestroy": (None, [c_void_p])})
    except OSError as error:
        raise LaunchError.because(f"cannot load the Vulkan runtime: {error}") from error


class Listener:
    """Collects the diagnostics of one call."""

    def __init__(self) -> None:
        diagnostics: list[Diagnostic] = []

        def collect(severity: int, file: bytes, line: int, column: int, message: bytes, _: object) -> None:
            diagnostics.append(Diagnostic(get_args(Severity)[severity], message.decode(errors="replace"),
                                          file.decode(errors="replace"), line, column))

        self.diagnostics = diagnostics
        self.callback = Callback(collect)


def to_strings(words: Sequence[str]) -> "ctypes.Array[c_char_p]":
    return (c_char_p * len(words))(*(word.encode() for word in words))


def call_compiler(function: str, name: str, source: str | bytes,
                  *arguments: object) -> tuple[bytes, str, tuple[Diagnostic, ...]]:
    """Returns the result's bytes, its reflection and the diagnostics."""
    library, listener = compiler(), Listener()
    data = source.encode() if isinstance(source, str) else source
    binary = getattr(library, function)(name.encode(), data, len(data), *arguments, listener.callback, None)
    if not binary:
        raise CompileError(listener.diagnostics)
    try:
        return (ctypes.string_at(library.hlslresBinaryGetData(binary), library.hlslresBinaryGetSize(binary)),
                library.hlslresBinaryGetReflection(binary).decode(), tuple(listener.diagnostics))
    finally:
        library.hlslresBinaryDestroy(binary)
