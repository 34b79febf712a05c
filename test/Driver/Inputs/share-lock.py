"""Runs many compilations at once on one binding lock, as processes and as a batch, in the current folder."""
import json
import subprocess
from pathlib import Path

NAMES = [f"R{index:02}" for index in range(24)]
COMPILE = ["hlslres-compile", "-spirv", "--keep-dead-resources"]


def read_bindings(path: str) -> dict[str, int]:
    return {entry["name"]: entry["vulkan"]["binding"] for entry in json.loads(Path(path).read_text())["resources"]}


for name in NAMES:
    Path(f"{name}.mlir").write_text(
        f"hlslres.resource @Shared : !hlslres.sampler\nhlslres.resource @{name} : !hlslres.raw_buffer\n"
        "hlslres.entry_point compute @main threads [1, 1, 1]\nfunc.func @main() { return }")
jobs = [[f"{name}.mlir", "-Fo", f"{name}.spv", "-Fre", f"{name}.json"] for name in NAMES]

processes = [subprocess.Popen([*COMPILE, *job, "--binding-lock=lock.json"]) for job in jobs]
assert [process.wait() for process in processes] == [0] * len(jobs)
locked = read_bindings("lock.json")
assert sorted(locked.values()) == list(range(len(NAMES) + 1)), locked
for name in NAMES:
    assert read_bindings(f"{name}.json") == {"Shared": 0, name: locked[name]}, name

# A batch adds in the order of its lines, however many threads it has.
Path("batch.txt").write_text("\n".join(" ".join(job) for job in jobs))
subprocess.run([*COMPILE, "--batch=batch.txt", "-j4", "--binding-lock=ordered.json"], check=True)
assert read_bindings("ordered.json") == {name: index for index, name in enumerate(["Shared", *NAMES])}
assert len(list(Path().iterdir())) == 3 * len(NAMES) + 3, "a temporary file stayed behind"
