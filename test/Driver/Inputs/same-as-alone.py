"""Usage: same-as-alone.py JOBS. Each line, run twice in one batch, must say and write what it does alone.
So must a job that builds both targets."""
import shlex
import subprocess
import sys
from pathlib import Path


def compile(*arguments):
    done = subprocess.run(["hlslres-compile", "-T", "cs_6_5", *arguments], capture_output=True, text=True)
    return done.returncode == 0, done.stderr


def read(name):
    return Path(name).read_bytes() if Path(name).exists() else None


jobs = [shlex.split(line) for line in Path(sys.argv[1]).read_text().splitlines()]
alone = [compile(*job, "-Fo", f"{index}.alone") for index, job in enumerate(jobs)]
Path("twice.txt").write_text("".join(f"{shlex.join(job)} -Fo {index}.{turn}\n"
                                     for turn in "ab" for index, job in enumerate(jobs)))
_, said = compile("--batch=twice.txt", "-j1")
expected = "".join(messages for _, messages in alone) * 2
assert said.startswith(expected), f"alone:\n{expected}\nin a batch:\n{said}"

both = 0
for index, job in enumerate(jobs):
    assert read(f"{index}.alone") == read(f"{index}.a") == read(f"{index}.b"), job
    vulkan = [*job, "-fspv-target-env=vulkan1.3", "-Wno-layout-mismatch"]
    takes_both = alone[index][0] and compile(*vulkan, "-spirv", "-Fo", f"{index}.spv")[0]
    assert compile(*vulkan, "-Fo", f"{index}.first", "-Fspv", f"{index}.second")[0] == takes_both, job
    if takes_both:
        both += 1
        assert (read(f"{index}.first"), read(f"{index}.second")) == (read(f"{index}.alone"), read(f"{index}.spv")), job
print(f"{sum(ok for ok, _ in alone)} of {len(jobs)} compile, {both} for both targets")
