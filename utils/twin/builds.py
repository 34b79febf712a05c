"""Compiles rows with DXC and with our compiler, into a folder that has each row's files under its number."""
import shlex
import subprocess
from itertools import groupby
from pathlib import Path

from rows import AS_DXC, Row

LEVELS = ("O3", "Od")


def _run_batch(command: list[str], lines: list[list[str]], root: Path, folder: Path) -> None:
    """A job that fails leaves no file, which is all that matters here."""
    if lines:
        jobs = folder / "jobs.txt"
        jobs.write_text("".join(shlex.join(line) + "\n" for line in lines))
        subprocess.run([*command, "--batch", str(jobs)], cwd=root, capture_output=True, check=False)


def build_witnesses(rows: list[Row], dxc: Path, folder: Path) -> None:
    """DXC is slow and does not change, so what it has tried stays."""
    for root, group in groupby(rows, lambda row: row.root):
        new = [row for row in group if not (folder / f"{row.number}.tried").exists()]
        lines = [[row.path, *row.flags, "-Vd", "-Fo", f"{folder}/{row.number}.dxc.O3"] for row in new]
        _run_batch([str(dxc)], lines, root, folder)
        for row in new:
            (folder / f"{row.number}.tried").touch()


def build_second_witness(row: Row, dxc: Path, folder: Path) -> bool:
    """Returns whether there is a new one. With -Od, DXC never ends on some shaders."""
    output = folder / f"{row.number}.dxc.Od"
    if output.exists():
        return False
    subprocess.run(["timeout", "-s", "KILL", "60", dxc, row.path, *row.flags, "-Od", "-Vd", "-Fo", output],
                   cwd=row.root, capture_output=True, check=False)
    return output.exists()


def build_candidates(rows: list[Row], compiler: Path, folder: Path, has_vulkan: bool) -> None:
    """SPIR-V is made from the text that Direct3D's build sees, since shaders test `__spirv__`."""
    command = [str(compiler), "-j1"]
    for root, group in groupby(rows, lambda row: row.root):
        first, second = [], []
        for row in group:
            stem = f"{folder}/{row.number}"
            for old in folder.glob(f"{row.number}.ours.*"):
                old.unlink()
            for level in LEVELS:
                dxil, spirv = f"{stem}.ours.dxil.{level}", f"{stem}.ours.spirv.{level}"
                first.append([row.path, *row.flags, *AS_DXC, f"-{level}", "-Fo", dxil, "-Fre", f"{dxil}.json"])
                if has_vulkan and row.runs_on_vulkan:
                    second.append([f"{stem}.ours.hlsl", *row.flags, *row.vulkan_flags, *AS_DXC, f"-{level}",
                                   "-Fo", spirv, "-Fre", f"{spirv}.json"])
            if has_vulkan:
                first.append([row.path, *row.flags, "-P", "-Fi", f"{stem}.ours.hlsl"])
        _run_batch(command, first, root, folder)
        _run_batch(command, second, root, folder)
