"""make-job.py REFLECTION JOB: adds a pipeline layout and each resource's bindings to a job.

In JOB, `@NAME` stands for the resource's kind, name, register and binding. All of it comes from the JSON.
"""
import json
import re
import sys
from pathlib import Path

reflection = json.loads(Path(sys.argv[1]).read_text())
resources = {resource["name"]: resource for resource in reflection["resources"]}


def declare(match: re.Match[str]) -> str:
    resource = resources[match[1]]
    d3d12, vulkan = resource["d3d12"], resource["vulkan"]
    text = f"{resource['kind']} {resource['name']} {d3d12['class']}{d3d12['register']} space={d3d12['space']}"
    return text + (f" set={vulkan['set']} binding={vulkan['binding']}" if "set" in vulkan else "")


for layout in reflection["vulkan"]["setLayouts"]:
    for binding in layout["bindings"]:
        print("layout", binding["descriptorType"].removeprefix("VK_DESCRIPTOR_TYPE_").lower(), f"set={layout['set']}",
              f"binding={binding['binding']} count={binding['descriptorCount']} stages={','.join(binding['stages'])}")
for pushed in reflection["vulkan"]["pushConstantRanges"]:
    print(f"layout push_constants offset={pushed['offset']} size={pushed['size']} stages={','.join(pushed['stages'])}")
print(re.sub(r"@(\w+)", declare, Path(sys.argv[2]).read_text()))
