"""For each odd character in a name: we refuse it, or Make and Ninja both read the depfile rightly."""
import os
import string
import subprocess
from pathlib import Path

written = ""
for number, letter in enumerate(sorted(set(string.punctuation + " é") - set('/"\\'))):
    os.mkdir(folder := Path(str(number)))
    include = folder / f"a{letter}b.hlsli"
    include.write_text("[numthreads(1, 1, 1)] void main() {}")
    (folder / "main.hlsl").write_text(f'#include "{include.name}"')
    command = "hlslres-compile main.hlsl -T cs_6_5 -Fo out.dxil -MD --binding-lock=lock.json"
    result = subprocess.run(command.split(), cwd=folder, capture_output=True, text=True)
    if result.returncode:
        assert f"would misread its '{letter}'" in result.stderr and not (folder / "out.dxil").exists(), result
        continue
    written += letter
    (folder / "Makefile").write_text("out.dxil:\n\ttrue\ninclude out.dxil.d\n")
    (folder / "build.ninja").write_text("rule r\n  command = true\n  depfile = $out.d\n  generator = 1\n"
                                        "build out.dxil: r\n")

    def are_out_of_date():
        make = subprocess.run(["make", "-q", "out.dxil"], cwd=folder).returncode
        ninja = subprocess.run(["ninja", "-n"], cwd=folder, check=True, capture_output=True, text=True).stdout
        return make, "no work" not in ninja

    for changed in include, folder / "lock.json":
        assert are_out_of_date() == (0, False), letter
        later = (folder / "out.dxil").stat().st_mtime + 10
        os.utime(changed, (later, later))
        assert are_out_of_date() == (1, True), (letter, changed)
        os.utime(changed, (later - 20, later - 20))
print("written:", written)
