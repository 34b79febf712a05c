"""Compiles a shader for both targets, validates the outputs and runs the file's job on them.

HLSL is compiled with and without optimisation; with --clang, what is compiled is the unoptimised
LLVM IR that each clang makes of it. Other flags are the compiler's. Each of --stages has its
entry point: `vertexMain`, `hullMain` and so on. With --dxc, DXC's containers must pass the job too.
"""
import argparse
import itertools
import pathlib
import shlex
import subprocess
import sys

ENTRY_POINTS = {"vs": "vertexMain", "hs": "hullMain", "ds": "domainMain", "gs": "geometryMain",
                "as": "amplificationMain", "ms": "meshMain", "ps": "pixelMain"}


def run(*command: str) -> None:
    print("$", shlex.join(command), flush=True)
    if subprocess.run(command).returncode:
        sys.exit(1)


def make_ir(clang: str, source: str, flags: list[str], output: str) -> str:
    prelude = pathlib.Path(__file__).parents[3] / "share/hlslres"
    run(clang, "--driver-mode=dxc", source, *flags, "-Od", "-Vd", "-I", str(prelude), "-Wno-everything",
        "-Xclang", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-Xclang", "-debug-info-kind=standalone",
        "-Fc", output)
    return output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("source")
    parser.add_argument("prefix", help="of the output files")
    parser.add_argument("--spirv-val", required=True)
    parser.add_argument("--dxv")
    parser.add_argument("--clang", action="append", default=[])
    parser.add_argument("--model", default="6_5", help="the shader model")
    parser.add_argument("--dxc")
    parser.add_argument("--stages", default="cs")
    parser.add_argument("--draw", dest="stages", action="store_const", const="vs,ps")
    parser.add_argument("--only", choices=["dxil", "spirv"])
    args, flags = parser.parse_known_args()

    stages = {stage: ["-E", ENTRY_POINTS[stage]] if stage in ENTRY_POINTS else [] for stage in args.stages.split(",")}
    levels = [["-Od"], ["-O3"]] if args.source.endswith(".hlsl") else [[]]
    for_clang = [flag for flag in flags if flag.startswith(("-D", "-enable-16bit"))]
    targets: dict[str, tuple[list[str], list[str], str]] = {
        "dxil": ([], [args.dxv], "hlslres-dxil-run"),
        "spirv": (["-spirv", "-fspv-target-env=vulkan1.3"],
                  [args.spirv_val, "--target-env", "vulkan1.3", "--scalar-block-layout"],
                  "hlslres-vulkan-run")}
    for target in [args.only] if args.only else targets:
        target_flags, validator, runner = targets[target]
        outputs = []
        for number, (clang, level) in enumerate(itertools.product(args.clang or [None], levels)):
            for stage, entry in stages.items():
                outputs.append(output := f"{args.prefix}.{number}.{stage}.{target}")
                common = ["-T", f"{stage}_{args.model}", *entry, *target_flags]
                source = make_ir(clang, args.source, common + for_clang, output + ".ll") if clang else args.source
                run("hlslres-compile", source, *common, *level, *flags, "-Fo", output)
                if validator[0]:
                    run(*validator, output)
        if args.dxc and target == "dxil":
            for stage, entry in stages.items():
                outputs.append(output := f"{args.prefix}.dxc.{stage}")
                run(args.dxc, args.source, "-T", f"{stage}_{args.model}", *entry, *flags, "-Fo", output)
        run(runner, args.source, *outputs)


if __name__ == "__main__":
    main()
