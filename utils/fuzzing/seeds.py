"""Writes the first inputs of libFuzzer's targets hlsl, root-signature and container."""
import re
from pathlib import Path
from random import Random

from batch import Job, compile_all
from sources import derive_program, derive_root_signature, get_flags

# Larger programs take seconds under the sanitizers.
MAX_BYTES = 16384
ROOT_SIGNATURE = re.compile(r'RootSignature[^"\n]*((?:\s*"[^"]*")+)')


def write(folder: Path, count: int, real: Path | None) -> None:
    programs = {f"derived-{seed}": derive_program(Random(seed)) for seed in range(count)}
    programs |= {path.stem: path.read_text(errors="replace") for path in sorted(real.iterdir() if real else [])}
    signatures = {derive_root_signature(Random(seed)) for seed in range(count)}
    for target in "hlsl", "root-signature", "container":
        (folder / target).mkdir(parents=True, exist_ok=True)

    jobs: list[Job] = []
    for number, (name, program) in enumerate(programs.items()):
        signatures |= {re.sub(r'"\s*', "", strings) for strings in ROOT_SIGNATURE.findall(program)}
        if len(program) > MAX_BYTES:
            continue
        path, flags = folder / "hlsl" / f"{name}.hlsl", get_flags(program)
        path.write_text(program)
        if "-spirv" not in flags:
            kind = {0: ["-Fre"], 1: ["-Zi", "-Fd"]}.get(number % 20, ["-Fo"])
            jobs.append(([str(path), *flags, *kind], folder / "container" / name))
    compile_all(jobs, folder)
    for number, signature in enumerate(sorted(signatures)):
        (folder / "root-signature" / str(number)).write_text(signature)
