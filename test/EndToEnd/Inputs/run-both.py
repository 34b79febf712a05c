"""Compiles a shader for both targets, validates the outputs and runs the file's job on them.

HLSL goes through each --clang, optimised and not. Other flags are the compiler's. With --draw,
the entry points are `vertexMain` and `pixelMain`.
"""
import argparse
import shlex
import subprocess
import sys


def run(*command: str) -> None:
    print("$", shlex.join(command), flush=True)
    if subprocess.run(command).returncode:
        sys.exit(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("source")
    parser.add_argument("prefix", help="of the output files")
    parser.add_argument("--spirv-val", required=True)
    parser.add_argument("--dxv")
    parser.add_argument("--clang", action="append", default=[])
    parser.add_argument("--model", default="6_5", help="the shader model")
    parser.add_argument("--draw", action="store_true")
    parser.add_argument("--only", choices=["dxil", "spirv"])
    args, flags = parser.parse_known_args()

    stages = {"vs": "vertexMain", "ps": "pixelMain"} if args.draw else {"cs": None}
    variants: list[list[str]] = [[]]
    if args.source.endswith(".hlsl"):
        variants = [[f"--clang={clang}", level] for clang in args.clang for level in ("-Od", "-O3")]
    targets: dict[str, tuple[list[str], list[str], str]] = {
        "dxil": ([], [args.dxv], "hlslres-dxil-run"),
        "spirv": (["-spirv", "-fspv-target-env=vulkan1.3"],
                  [args.spirv_val, "--target-env", "vulkan1.3", "--scalar-block-layout"],
                  "hlslres-vulkan-run")}
    for target in [args.only] if args.only else targets:
        target_flags, validator, runner = targets[target]
        outputs = []
        for number, variant in enumerate(variants):
            for stage, entry in stages.items():
                outputs.append(output := f"{args.prefix}.{number}.{stage}.{target}")
                run("hlslres-compile", args.source, "-T", f"{stage}_{args.model}", *(["-E", entry] if entry else []),
                    *variant, *target_flags, *flags, "-Fo", output)
                if validator[0]:
                    run(*validator, output)
        run(runner, args.source, *outputs)


if __name__ == "__main__":
    main()
