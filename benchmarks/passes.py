"""A growing module of hlslres for each pass of the optimiser, and the pass's own cost on it."""
import json
import re
import shutil
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from bench import Bench, Row

TYPES = """\
!Out = !hlslres.structured_buffer<i32, writable>
!Word = !hlslres.ref<i32>
!Row = !hlslres.ref<!hlslres.array<2 x i32>>
"""
FAST = "fastmath<reassoc,contract>"


def _main(body: Iterable[str], functions: str = "") -> str:
    return (f"{TYPES}{functions}hlslres.resource @Out : !Out register <0>\n"
            "hlslres.entry_point compute @main threads [1, 1, 1]\nfunc.func @main() {\n"
            "%out = hlslres.handle_from_binding @Out : !Out\n"
            "%zero = arith.constant 0 : i32\n%one = arith.constant 1 : i32\n%yes = arith.constant true\n"
            "%x0 = hlslres.buffer.load %out[0] : !Out -> i32\n%c = arith.trunci %x0 : i32 to i1\n"
            + "".join(body) + "return\n}\n")


def _use(name: str, index: int) -> str:
    return f"hlslres.buffer.store {name}, %out[{index}] : i32, !Out\n"


def _branch(i: int, arm: str, condition: str = "%c") -> str:
    """Passes %x{i} on, or the %y{i} that `arm` makes, as %x{i + 1}."""
    return (f"cf.cond_br {condition}, ^then{i}, ^end{i}(%x{i} : i32)\n^then{i}:\n{arm}"
            f"cf.br ^end{i}(%y{i} : i32)\n^end{i}(%x{i + 1}: i32):\n")


def _square(i: int) -> str:
    return f"%y{i} = arith.muli %x{i}, %x{i} : i32\n"


def _loop(i: int, rounds: int, body: str) -> str:
    return (f"%n{i} = arith.constant {rounds} : i32\ncf.br ^head{i}(%zero, %x{i} : i32, i32)\n"
            f"^head{i}(%i{i}: i32, %x{i + 1}: i32):\n%more{i} = arith.cmpi ult, %i{i}, %n{i} : i32\n"
            f"cf.cond_br %more{i}, ^body{i}, ^end{i}\n^body{i}:\n{body}%next{i} = arith.addi %i{i}, %one : i32\n"
            f"cf.br ^head{i}(%next{i}, %y{i} : i32, i32) {{hlslres.loop_hint = #hlslres.loop_hint<unroll>}}\n"
            f"^end{i}:\n")


def variables(n: int) -> str:
    """Each is set at the top, changed in a branch of its own, and read at the end."""
    return _main([*(f"%v{i} = hlslres.variable : !Word\nhlslres.store %x0, %v{i}[] : i32, !Word\n" for i in range(n)),
                  *(_branch(i, _square(i) + f"hlslres.store %y{i}, %v{i}[] : i32, !Word\n") for i in range(n)),
                  *(f"%r{i} = hlslres.load %v{i}[] : !Word -> i32\n" + _use(f"%r{i}", i) for i in range(n))])


def calls(n: int) -> str:
    callee = ("func.func private @step(%x0: i32, %c: i1) -> i32 {\n"
              + _branch(0, "%y0 = hlslres.wave.reduce sum %x0 : i32\n") + "return %x1 : i32\n}\n")
    return _main([*(f"%x{i + 1} = call @step(%x{i}, %c) : (i32, i1) -> i32\n" for i in range(n)),
                  _use(f"%x{n}", 0)], callee)


def loops(n: int) -> str:
    return _main([*(_loop(i, 3, f"%y{i} = arith.muli %x{i + 1}, %x0 : i32\n") for i in range(n)), _use(f"%x{n}", 0)])


def rounds(n: int) -> str:
    """Of one loop, each with an exit that is not known."""
    return _main([_loop(0, n, "%y0 = arith.muli %x1, %x1 : i32\n%stop = arith.cmpi eq, %y0, %x0 : i32\n"
                              "cf.cond_br %stop, ^end0, ^on\n^on:\n"), _use("%x1", 0)])


def branches(n: int) -> str:
    """Every other one is constant."""
    return _main([*(_branch(i, _square(i), "%yes" if i % 2 else "%c") for i in range(n)), _use(f"%x{n}", 0)])


def accesses(n: int) -> str:
    return _main(["%v = hlslres.variable : !Row\n", *(
        f"hlslres.store %x{i}, %v[%x{i}] : i32, !Row\n"
        + _branch(i, f"%y{i} = hlslres.load %v[%x{i}] : !Row -> i32\nhlslres.store %one, %v[1] : i32, !Row\n")
        for i in range(n)), _use(f"%x{n}", 0)])


def loads(n: int) -> str:
    """In one loop. Two of the four lanes of each are needed."""
    return _main(["%in = hlslres.handle_from_binding @In : !In\n", _loop(0, 3, "".join(
        f"%v{i} = hlslres.buffer.load %in[{i}] : !In -> vector<4xi32>\n"
        + "".join(f"%l{i}_{lane} = vector.extract %v{i}[{lane}] : i32 from vector<4xi32>\n" + _use(f"%l{i}_{lane}", i)
                  for lane in (0, 2)) for i in range(n)) + "%y0 = arith.muli %x1, %x1 : i32\n")],
                 "!In = !hlslres.structured_buffer<vector<4xi32>>\nhlslres.resource @In : !In register <0>\n")


def tables(n: int) -> str:
    return _main([*(f"%v{i} = hlslres.variable : !Row\n%k{i} = arith.constant {i} : i32\n"
                    f"hlslres.store %k{i}, %v{i}[0] : i32, !Row\nhlslres.store %one, %v{i}[1] : i32, !Row\n"
                    f"%x{i + 1} = hlslres.load %v{i}[%x{i}] : !Row -> i32\n" for i in range(n)), _use(f"%x{n}", 0)])


def copies(n: int) -> str:
    return _main(["%v0 = hlslres.variable : !Row\n", *(
        f"%v{i + 1} = hlslres.variable : !Row\nhlslres.copy %v{i} to %v{i + 1} : !Row to !Row\n" for i in range(n))])


def marks(n: int) -> str:
    return _main(["%f0 = arith.bitcast %x0 : i32 to f32\n", *(
        f"%g{i} = arith.mulf %f{i}, %f{i} {FAST} : f32\n%f{i + 1} = hlslres.precise %g{i} : f32\n" for i in range(n))])


WORKLOADS: list[tuple[str, Callable[[int], str], int]] = [
    ("promote-variables", variables, 800), ("inline", calls, 2000), ("unroll-loops", loops, 500),
    ("unroll-loops", rounds, 500), ("flatten-branches", branches, 2000), ("simplify", branches, 2000),
    ("forward-loads", accesses, 2000), ("fold-constant-tables", tables, 2000), ("expand-aggregates", copies, 2000),
    ("propagate-precise", marks, 2000), ("anchor-convergence", calls, 2000), ("narrow-loads", loads, 2000)]


def _arguments(name: str, source: Path) -> list[str]:
    return [str(source), f"--{name}", "--verify-each=false", "--mlir-disable-threading",
            "--emit-bytecode", "-o", str(source.with_suffix(".out"))]


def time_pass(tool: Path, name: str, source: Path) -> float:
    """In seconds, without reading, verifying and printing."""
    report = subprocess.run([tool, *_arguments(name, source), "--mlir-timing", "--mlir-output-format=json"],
                            capture_output=True, text=True, check=True).stderr
    return float(next(row["wall"]["duration"] for row in json.loads(report) if row["name"].endswith(("Pass", "CSE"))))


def time_fastest(tool: Path, name: str, sources: Sequence[Path], repeats: int) -> tuple[float, ...]:
    """The fastest run on each source, taken in turns."""
    runs = [[time_pass(tool, name, source) for source in sources] for _ in range(repeats)]
    return tuple(map(min, zip(*runs)))


def copy_for_valgrind(tool: Path, folder: Path) -> Path:
    """Debian's valgrind cannot read clang's debug information."""
    stripped = folder / tool.name
    subprocess.run(["objcopy", "--strip-debug", tool, stripped], check=True)
    return stripped


def count_instructions(stripped: Path, name: str, source: Path) -> int:
    """Of the pass alone. Unlike its time, they do not depend on what fits the processor's cache."""
    profile = source.with_suffix(".profile")
    subprocess.run(["valgrind", "--tool=callgrind", f"--callgrind-out-file={profile}",
                    "--toggle-collect=mlir::PassManager::run*", stripped, *_arguments(name, source)],
                   capture_output=True, check=True)
    return int(re.findall(r"^summary: (\d+)", profile.read_text(), re.MULTILINE)[0])


def rows(bench: Bench) -> Iterator[Row]:
    tool = bench.compiler.with_name("hlslres-opt")
    stripped = copy_for_valgrind(tool, bench.scratch) if shutil.which("valgrind") else None
    for suffix, generate, size in WORKLOADS:
        name = f"hlslres-{suffix}"
        sources = bench.scratch / "base.mlir", bench.scratch / "tenfold.mlir"
        for source, count in zip(sources, (size, size * 10)):
            source.write_text(generate(count))
        base, tenfold = time_fastest(tool, name, sources, 3 * bench.repeats)
        peer = ""
        # More rounds make no larger module.
        if generate is not rounds:
            peer_base, peer_tenfold = time_fastest(tool, "cse", sources, 3 * bench.repeats)
            peer = f", where `cse` takes {peer_tenfold / peer_base:.1f} times"
        work = "No valgrind to count instructions"
        if stripped:
            few, many = (count_instructions(stripped, name, source) for source in sources)
            work = f"{many / few:.1f} times the instructions"
        yield (f"`{name}`, from {size:,} to {size * 10:,} {generate.__name__}",
               f"{work}; {tenfold / base:.1f} times the time ({tenfold * 1000:.0f} ms){peer}")
