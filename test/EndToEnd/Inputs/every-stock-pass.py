"""Runs each stock pass on a shader, as written and as a graph, and executes whatever still compiles.

Usage: every-stock-pass.py SHADER SCRATCH
"""
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

shader, scratch = Path(sys.argv[1]), Path(sys.argv[2])
scratch.mkdir(exist_ok=True)


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, cwd=scratch, timeout=120, **options)


listing = run("hlslres-opt", "--help").stdout
names = re.findall(r"^ {6}--([\w-]+)", listing[listing.index("Passes:"):], re.M)
stock = [name for name in names if "hlslres" not in name and not name.startswith("dxil-")]
graph = run("hlslres-opt", shader, "--convert-scf-to-cf", check=True).stdout
# The anchors are left for hlslres-opt to add again.
both = shader.read_text() + "\n// -----\n" + graph.replace("hlslres.anchor", "")

with ThreadPoolExecutor(2) as pool:
    outputs = list(pool.map(lambda name: run("hlslres-opt", "--split-input-file", f"--{name}", input=both), stock))
results = {text.strip(): name for name, output in zip(stock, outputs) for text in output.stdout.split("// -----")
           if "hlslres.entry_point" in text}

job = scratch / "job"
job.write_text("".join(re.findall(r"^// JOB: (.*\n)", shader.read_text(), re.M)))
executed = []
for text, name in results.items():
    lowered = run("hlslres-opt", "--lower-affine", input=text).stdout if "affine." in text else text
    (scratch / "result.mlir").write_text(lowered)
    if run("hlslres-compile", "result.mlir", "-T", "cs_6_5", "-Fo", "result.dxil").returncode:
        # It has left our dialects, but must still hold each operation.
        assert text.count("hlslres.wave.reduce") >= 5, f"--{name} has merged wave operations:\n{text}"
        continue
    done = run("hlslres-dxil-run", job, "result.dxil")
    assert done.returncode == 0, f"--{name} has changed the result:\n{done.stdout}{done.stderr}\n{text}"
    executed.append(name)

succeeded = sum(output.returncode == 0 for output in outputs)
print(f"{len(stock)} passes, {succeeded} ran; {len(results)} different results, {len(executed)} executed")
assert succeeded > 200 and len(executed) > 5
