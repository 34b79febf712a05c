"""Compiles programs by every route, validates the outputs and runs them."""
import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

from .jobs import Failure, write_job
from .program import Program

PRELUDE = Path(__file__).resolve().parents[3] / "share" / "hlslres"
SPIRV_FLAGS = ["-spirv", "-fspv-target-env=vulkan1.3"]
RUNNERS = {"d3d12": "hlslres-dxil-run", "vulkan": "hlslres-vulkan-run"}
# The compiler is given the source, or clang's IR for a triple at a level.
ROUTES = ["hlsl", "dxil-O0", "dxil-O3", "spirv-O0", "spirv-O3"]


@dataclass
class Output:
    route: str
    api: str
    job: Path
    binary: Path


def run(stage: str, *command: str | Path) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace",
                              timeout=120)
    except subprocess.TimeoutExpired as error:
        raise Failure(stage, str(error)) from error
    if done.returncode:
        lines = (done.stderr + done.stdout).splitlines() + [f"status {done.returncode}"]
        raise Failure(stage, next((line for line in lines if "error" in line.lower()), lines[0]))
    return done.stdout


@dataclass
class Toolchain:
    clang: str
    routes: list[str]
    apis: list[str]
    dxv: Optional[str]

    def uses_clang22(self) -> bool:
        return self.routes != ["hlsl"] and "version 22." in run("front-end", self.clang, "--version")

    def front_end(self, program: Program, source: Path, route: str) -> list[str | Path]:
        """Returns the compiler's input and the flags that go with it."""
        if route == "hlsl":
            return [source, *program.flags]
        triple, level = route.split("-")
        ir = source.with_suffix(f".{route}.ll")
        run("front-end", self.clang, "--driver-mode=dxc", *program.flags, "-E", "main", f"-{level}",
            *SPIRV_FLAGS * (triple == "spirv"), "-Vd", "-Wno-everything", "-fno-crash-diagnostics",
            "-I", PRELUDE, "-Xclang", "-emit-llvm", "-Fc", ir, "--", source)
        return [ir]

    def validate(self, program: Program, api: str, binary: Path) -> None:
        if api == "vulkan":
            is_scalar = program.vulkan_layout in ("-fvk-use-dx-layout", "-fvk-use-scalar-layout")
            run("validate", os.environ.get("SPIRV_VAL", "spirv-val"), "--target-env", "vulkan1.3",
                *["--scalar-block-layout"] * is_scalar, binary)
        elif self.dxv:
            run("validate", self.dxv, binary)

    def build(self, program: Program, folder: Path) -> Iterator[Output]:
        """Yields the program's outputs, less those that equal an earlier one."""
        folder.mkdir(parents=True, exist_ok=True)
        source = folder / "program.hlsl"
        source.write_text(program.source())
        results = program.results()
        seen = set()
        for route in self.routes:
            arguments = self.front_end(program, source, route)
            for api in self.apis:
                job, binary, reflection = (folder / f"{route}.{api}.{suffix}"
                                           for suffix in ("job", "bin", "json"))
                flags = SPIRV_FLAGS + program.vulkan_layout.split() if api == "vulkan" else []
                try:
                    run("compile", "hlslres-compile", *arguments, *flags, "-Fo", binary,
                        "-Fre", reflection)
                    text = write_job(program, results, json.loads(reflection.read_text()), api, route)
                    job.write_text(text)
                    if (key := (text, binary.read_bytes())) not in seen:
                        seen.add(key)
                        self.validate(program, api, binary)
                        yield Output(route, api, job, binary)
                except Failure as failure:
                    failure.route, failure.api = route, api
                    raise

    def execute(self, outputs: list[Output]) -> None:
        """Starts each runner once."""
        for api in self.apis:
            arguments = [word for output in outputs if output.api == api
                         for word in ("--", str(output.job), str(output.binary))]
            if arguments:
                run("execute", RUNNERS[api], *arguments[1:])

    def check(self, program: Program, folder: Path) -> Optional[Failure]:
        """Takes one program through, so that a failure has its route."""
        try:
            for output in self.build(program, folder):
                try:
                    self.execute([output])
                except Failure as failure:
                    failure.route, failure.api = output.route, output.api
                    raise
        except Failure as failure:
            return failure
        return None
