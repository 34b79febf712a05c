"""Prints what programs may rely on: flags, passes and their options, pattern labels and the C API."""
import re
import subprocess
import sys
from pathlib import Path


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


lines = ["flag " + usage for usage in re.findall(r"^  (-\S+(?: [A-Z\[]\S*)*)(?:  |$)",
                                                 output_of("hlslres-compile", "--help"), re.M)]
lines += ["translation " + name for name in re.findall(r"^ {6}(--\S+)", output_of("hlslres-translate", "--help"), re.M)]
owner = None
for indent, name in re.findall(r"^( +)--([\w-]+)", output_of("hlslres-opt", "--help"), re.M):
    if len(indent) < 8:
        owner = name if "hlslres" in name or name.startswith("dxil-") else None
    if owner:
        lines.append(f"opt --{owner}" + f" {name}" * (len(indent) == 8))
lines += ["pattern " + line.split()[0] for line in output_of("hlslres-opt", "--hlslres-list-patterns").splitlines()]
for header in Path(sys.argv[1]).glob("*.h"):
    code = re.sub(r'/\*.*?\*/|//[^\n]*|^#[^\n]*|extern "C" \{', "", header.read_text(), flags=re.S | re.M)
    lines += ["c " + " ".join(declaration.split()) for declaration in code.split(";")[:-1]]
print(*sorted(set(lines)), sep="\n")
