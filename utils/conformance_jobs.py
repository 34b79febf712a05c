"""Turns the pipeline of a conformance case into a job for hlslres-run."""
import struct
from collections.abc import Iterator
from typing import Any

ADDRESS_MODES = ["repeat", "mirror", "clamp", "border", "mirroronce"]
COMPARISONS = ["never", "less", "equal", "lessequal", "greater", "notequal", "greaterequal",
               "always"]
SAMPLER_OPTIONS = {"min": ("MinFilter", "Linear"), "mag": ("MagFilter", "Linear"),
                   "address": ("Address", "Clamp"), "compare": ("ComparisonOp", "Never"),
                   "min-lod": ("MinLOD", "0"), "max-lod": ("MaxLOD", "1000"),
                   "bias": ("MipLODBias", "0")}
TILE_BYTES = 65536


class RootSignature:
    """The RTS0 part of a container, which places what no descriptor table binds."""

    def __init__(self, container: bytes) -> None:
        count, = struct.unpack_from("<I", container, 28)
        self.part = next((container[at + 8:]
                          for at in struct.unpack_from(f"<{count}I", container, 32)
                          if container[at:at + 4] == b"RTS0"), bytes(24))

    def parameter_binding(self, index: int) -> dict[str, int]:
        _, count, table = struct.unpack_from("<3I", self.part)
        if index >= count:
            raise LookupError(f"the container has no root parameter {index}")
        _, _, payload = struct.unpack_from("<3I", self.part, table + 12 * index)
        register, space = struct.unpack_from("<2I", self.part, payload)
        return {"Register": register, "Space": space}

    def sampler_lines(self) -> Iterator[str]:
        version, _, _, count, table = struct.unpack_from("<5I", self.part)
        for index in range(count):
            bits, u, v, w, bias, _, comparison, _, low, high, register, space = struct.unpack_from(
                "<4If3I2f2I", self.part, table + index * (56 if version >= 3 else 52))
            words = [f"{name}={'linear' if bits & bit else 'nearest'}"
                     for name, bit in (("mip", 1), ("mag", 4), ("min", 16))]
            words += [f"{axis}={ADDRESS_MODES[mode - 1]}" for axis, mode in zip("uvw", (u, v, w))]
            yield (f"Sampler Static{index} s{register} space={space} {' '.join(words)} bias={bias} "
                   f"min-lod={low} max-lod={high} compare={COMPARISONS[comparison - 1]}")


class Job:
    """A case's pipeline as a job that prints every writable buffer. `harness` has the suite's own modules."""

    def __init__(self, harness: Any, pipeline: Any, root: RootSignature) -> None:
        self.codes: dict[str, str] = harness.pipeline.CODES
        self.buffers = {spec["Name"]: harness.pipeline.Buffer(spec) for spec in pipeline["Buffers"]}
        self.samplers = {spec["Name"]: spec for spec in pipeline.get("Samplers", [])}
        self.outputs: list[tuple[list[bytes], int]] = []
        groups = pipeline.get("DispatchParameters", {}).get("DispatchGroupCount", ["1"] * 3)
        self.lines = ["dispatch " + " ".join(groups), *root.sampler_lines()]
        for descriptor_set in pipeline["DescriptorSets"]:
            for resource in descriptor_set["Resources"]:
                self.add(resource)
        settings = pipeline.get("RuntimeSettings", {}).get("DirectX", {})
        for index, parameter in enumerate(settings.get("RootParameters", [])):
            if parameter["Kind"] != "DescriptorTable":
                resource = parameter.get("Resource") or {**parameter, "Kind": "ConstantBuffer"}
                self.add({**resource, "DirectXBinding": root.parameter_binding(index)})

    def add(self, resource: Any) -> None:
        name, kind = resource["Name"], resource["Kind"]
        letter = ("u" if kind.startswith("RW") else "s" if kind.startswith("Sampler")
                  else "b" if kind == "ConstantBuffer" else "t")
        first = int(resource.get("HeapIndex", 0))
        place = ("heap" if "HeapIndex" in resource
                 else letter + "{Register} space={Space}".format_map(resource["DirectXBinding"]))
        if letter == "s":
            self.lines.append(f"Sampler {name}[{first}] {place} " + " ".join(
                f"{option}={self.samplers[name].get(*key).lower()}"
                for option, key in SAMPLER_OPTIONS.items()))
            return
        buffer = self.buffers[name]
        options = self.view_options(kind, buffer)
        if "TilesMapped" in resource:
            options += f" mapped={int(resource['TilesMapped']) * TILE_BYTES}"
        for index, block in enumerate(buffer.blocks):
            element = f"{name}[{first + index}]"
            data = " ".join(map(str, block))
            self.lines.append(f"{kind} {element} {place} {options} : u8 {data}")
            if letter == "u":
                self.print(element, buffer.blocks, index)
            if resource.get("HasCounter") == "true":
                buffer.counters.append(b"")
                self.print(f"{element}.counter", buffer.counters, index)

    def view_options(self, kind: str, buffer: Any) -> str:
        if kind.removeprefix("RW") not in ("Buffer", "Texture2D"):
            return ""
        letter = {"F": "f", "D": "f", "I": "i"}.get(buffer.format[0], "u")
        bits = 8 * struct.calcsize(self.codes[buffer.format])
        options = f"format={letter}{bits}x{buffer.channels}"
        if "Texture" in kind:
            image = buffer.image
            options += f" size={image['Width']}x{image['Height']} mips={image.get('MipLevels', 1)}"
        return options

    def print(self, name: str, blocks: list[bytes], index: int) -> None:
        self.lines.append(f"print {name} u8")
        self.outputs.append((blocks, index))

    def read_back(self, printed: str) -> None:
        for line, (blocks, index) in zip(printed.splitlines(), self.outputs, strict=True):
            blocks[index] = bytes(map(int, line.split()[1:]))
