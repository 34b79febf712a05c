"""Turns the values of a launch into the bytes that reflection describes."""
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .diagnostics import LaunchError

Array = NDArray[Any]
Fields = Mapping[str, Any]

_SCALARS = {"half": "f2", "float": "f4", "double": "f8", "bool": "u4", "int": "i4", "uint": "u4",
            "int16_t": "i2", "uint16_t": "u2", "int64_t": "i8", "uint64_t": "u8", "i16": "i2", "i32": "i4", "i64": "i8"}
_NUMBERS = re.compile(rf"({'|'.join(_SCALARS)})(?:x?([2-4]))?")


def _parse_type(name: str) -> "tuple[np.dtype[Any], int] | None":
    """The scalar and the lanes, unless the type is neither a scalar nor a vector."""
    match = _NUMBERS.fullmatch(name)
    return (np.dtype(_SCALARS[match[1]]), int(match[2] or 1)) if match else None


def _check_elements(resource: Fields, array: Array) -> None:
    name, stride = resource.get("elementType", ""), resource["vulkan"].get("stride", 4)
    fits = array.dtype.isnative and not array.dtype.hasobject
    if numbers := _parse_type(name):
        scalar, lanes = numbers
        # A kernel's words may hold its bytes, or the bits of what it changes atomically.
        if re.match(r"i\d", name):
            fits &= array.itemsize <= scalar.itemsize
        elif array.dtype.kind != "V":
            fits &= array.itemsize == scalar.itemsize and (array.dtype.kind == "f") == (scalar.kind == "f")
        if lanes * scalar.itemsize != stride:
            fits &= array.itemsize * (array.shape[-1] if array.ndim > 1 else 1) == stride
    elif "stride" in resource["vulkan"]:
        fits &= array.itemsize == stride if array.dtype.kind == "V" else array.nbytes % stride == 0
    if not fits:
        raise LaunchError.because(f"'{resource['name']}' holds {name or 'bytes'}, each in {stride} bytes, "
                                  f"but its array is {array.dtype} of shape {array.shape}")


def _pack_member(member: Fields, value: object) -> bytes:
    numbers, given = _parse_type(member["type"]), np.asarray(value)
    if numbers:
        scalar, lanes = numbers
        packed = given.astype(scalar) if given.size == lanes and given.dtype.kind in "biuf" else None
        # Reflection may not know the sign, so either range will do.
        if packed is not None and (scalar.kind == "f" or (given.dtype.kind != "f" and all(
                -2 ** (8 * scalar.itemsize - 1) <= int(lane) < 2 ** (8 * scalar.itemsize) for lane in given.flat))):
            return packed.tobytes()
    elif isinstance(value, np.ndarray) and value.nbytes == member["size"] and not value.dtype.hasobject:
        return value.tobytes()
    wanted = member["type"] if numbers else f"{member['type']}, as an array of its {member['size']} bytes"
    raise LaunchError.because(f"'{member['name']}' takes {wanted}, not {value!r}")


class LaunchMemory:
    """`arrays` are contiguous, and have the names that the C API takes."""

    def __init__(self, reflection: Fields, arguments: Sequence[object], values: Mapping[str, object],
                 grid: Sequence[int]) -> None:
        self.arrays: dict[str, Array] = {}
        self._copies: dict[int, Array] = {}
        self._written: list[Array] = []
        self._values: dict[str, object] = {"grid_size": grid, **values}
        for number, argument in enumerate(arguments):
            self._name_argument(reflection["entryPoints"][0]["name"], f"arg{number}", argument)
        for resource in reflection["resources"]:
            name = resource["name"]
            if "size" in resource["vulkan"] and name not in self._values:
                self._add_constants(resource)
            else:
                self._add_buffer(name, "write" in resource["access"])
                if "size" not in resource["vulkan"]:
                    _check_elements(resource, self.arrays[name])
            if "counter" in resource["vulkan"]:
                self._add_buffer(name + ".counter", is_written=True)

    def copy_back(self) -> None:
        for array in self._written:
            if (copy := self._copies[id(array)]) is not array:
                array[...] = copy.reshape(array.shape)

    def _name_argument(self, kernel: str, name: str, argument: object) -> None:
        self._values.update({name: argument, f"{kernel}_{name}": argument, f"{name}_offset": 0})
        shape = argument.shape if isinstance(argument, np.ndarray) else ()
        for dimension, size in enumerate(shape):
            self._values[f"{name}_size{dimension}"] = size
            self._values[f"{name}_stride{dimension}"] = int(np.prod(shape[dimension + 1:]))

    def _take(self, name: str) -> object:
        if name not in self._values:
            raise LaunchError.because(f"the launch has no value for '{name}'")
        return self._values[name]

    def _add_constants(self, resource: Fields) -> None:
        data = bytearray(resource["vulkan"]["size"])
        for member in resource["vulkan"].get("members", []):
            packed = _pack_member(member, self._take(member["name"]))
            data[member["offset"]:member["offset"] + len(packed)] = packed
        self.arrays[resource["name"]] = np.frombuffer(data, np.uint8)

    def _add_buffer(self, name: str, is_written: bool) -> None:
        array = self._take(name)
        if not isinstance(array, np.ndarray) or (is_written and not array.flags.writeable):
            raise LaunchError.because(f"'{name}' takes a {'writable ' if is_written else ''}NumPy array")
        if id(array) not in self._copies:
            self._copies[id(array)] = array if array.flags.c_contiguous else np.ascontiguousarray(array)
        self.arrays[name] = self._copies[id(array)]
        if is_written:
            self._written.append(array)
