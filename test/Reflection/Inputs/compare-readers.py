"""compare-readers.py REFLECTION SPIRV DXIL: compares the JSON with what spirv-cross and obj2yaml read."""
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]
GROUPS = {"ssbos": "STORAGE_BUFFER", "ubos": "UNIFORM_BUFFER", "separate_samplers": "SAMPLER",
          "separate_images": "SAMPLED_IMAGE", "images": "STORAGE_IMAGE"}
TEXEL_BUFFERS = {"separate_images": "UNIFORM_TEXEL_BUFFER", "images": "STORAGE_TEXEL_BUFFER"}


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def agree(ours: object, theirs: object, what: str) -> None:
    assert ours == theirs, f"{what}: the JSON has {ours}, the binary {theirs}"


def compare_members(ours: list[Json], theirs: list[Json], types: Json) -> int:
    agree([m["name"] for m in ours], [m["name"] for m in theirs], "members")
    count = len(ours)
    for mine, other in zip(ours, theirs):
        # SPIR-V may hold a matrix as an array of vectors.
        agree((mine["offset"], mine.get("arrayStride", mine.get("matrixStride"))),
              (other["offset"], other.get("array_stride", other.get("matrix_stride"))), mine["name"])
        if "members" in mine:
            count += compare_members(mine["members"], types[other["type"]]["members"], types)
    return count


def compare_contents(ours: Json, variable: Json, types: Json) -> int:
    if "size" in ours:
        return compare_members(ours["members"], types[variable["type"]]["members"], types)
    if "stride" not in ours:
        return 0
    [array] = types[variable["type"]]["members"]
    agree(ours["stride"], array["array_stride"], "stride")
    return compare_members(ours["members"], types[array["type"]]["members"], types) if "members" in ours else 0


def compare_spirv(reflection: Json, path: str) -> None:
    read = json.loads(output_of("spirv-cross", path, "--reflect"))
    theirs = {}
    for group, kind in GROUPS.items():
        for variable in read.get(group, []):
            is_texels = variable["type"].endswith("Buffer")
            descriptor = "VK_DESCRIPTOR_TYPE_" + (TEXEL_BUFFERS[group] if is_texels else kind)
            theirs[variable["set"], variable["binding"]] = (descriptor, variable.get("array", [1])[0], variable)
    agree({(layout["set"], b["binding"]): (b["descriptorType"], b["descriptorCount"])
           for layout in reflection["vulkan"]["setLayouts"] for b in layout["bindings"]},
          {place: found[:2] for place, found in theirs.items()}, "set layouts")
    members = 0
    for resource in (r["vulkan"] for r in reflection["resources"] if "vulkan" in r):
        variable = theirs[resource["set"], resource["binding"]][2] if "set" in resource else read["push_constants"][0]
        members += compare_contents(resource, variable, read.get("types", {}))
    [entry] = reflection["entryPoints"]
    agree(entry.get("threadGroupSize"), read["entryPoints"][0].get("workgroup_size"), "thread group")
    for side in ("inputs", "outputs"):
        agree(sorted(v["location"] for v in entry[side] if "location" in v and (v["used"] or side == "outputs")),
              sorted(v["location"] for v in read.get(side, [])), side)
    capabilities = re.findall(r"OpCapability (\w+)", output_of("spirv-dis", path))
    agree(len(entry["vulkan"]["capabilities"]), len(capabilities), "capabilities")
    print(f"SPIR-V: {len(theirs)} bindings and {members} members agree")


def compare_dxil(reflection: Json, path: str) -> None:
    records = re.findall(r"- Type: +(\w+)\s+Space: +(\d+)\s+LowerBound: +(\d+)\s+UpperBound: +(\d+)",
                         output_of("obj2yaml", path))
    classes = {"Sam": "s", "CBV": "b", "SRV": "t", "UAV": "u"}
    agree(sorted((r["d3d12"]["class"], r["d3d12"]["space"], r["d3d12"]["register"],
                  r["d3d12"]["register"] + r["count"] - 1 if r["count"] else 2**32 - 1)
                 for r in reflection["resources"] if "d3d12" in r),
          sorted((classes[kind[:3]], *map(int, numbers)) for kind, *numbers in records), "registers")
    print(f"DXIL: {len(records)} ranges agree")


compare_spirv(json.loads(Path(sys.argv[1]).read_text()), sys.argv[2])
compare_dxil(json.loads(Path(sys.argv[1]).read_text()), sys.argv[3])
