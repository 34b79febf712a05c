"""Writes headers full of conditionals and odd text, and jobs that assert the sum of the terms that must be left."""
import random
from pathlib import Path

FLAGS = ["A", "B", "C", "D"]
# None of these adds a term, or starts or ends a branch.
NOISE = ["", "// #endif", "/* #else */", "/*\n#endif\n+ 1000000 */", "// \\\n#endif", "#define UNUSED(x) \\\n #x",
         "#undef UNUSED", "#", "#pragma unknown #endif", "NOTHING", "DROP(\n'#', \"/*\"\n)", "+ (0\n<< 1)"]
# Only a skipped branch may hold these.
JUNK = ["it's", "#error no", "#include <absent>", "@ \u00e9 `", "#nonsense", '"#endif', "x #endif"]
rng = random.Random(1)


def directive(text):
    return rng.choice(["#", "  # ", "/**/#", "#/**/"]) + text + rng.choice(["", " // #if", " /*\n*/"])


def term():
    value = rng.randrange(10, 100)
    spelled = rng.choice([str(value), f"SAME({value})", f"{value // 10}\\\n{value % 10}", f"SAME(\n{value})"])
    return f"+ {spelled}", lambda defined: value


def condition(first):
    flag = rng.choice(FLAGS)
    forms = [(f"if defined({flag})", True), (f"if !{flag}", False)]
    text, wanted = rng.choice(forms + [(f"ifdef {flag}", True), (f"ifndef {flag}", False)] if first else forms)
    return text if first else "el" + text, lambda defined: (flag in defined) == wanted


def conditional(depth):
    tests = [condition(index == 0) for index in range(rng.randint(1, 3))]
    tests += [("else", lambda defined: True)] * rng.randint(0, 1)
    bodies = [block(depth + 1) for _ in tests]
    lines = [directive(test) + "\n" + body for (test, _), (body, _) in zip(tests, bodies)]
    return "\n".join([*lines, directive("endif")]), lambda defined: next(
        (total(defined) for (_, holds), (_, total) in zip(tests, bodies) if holds(defined)), 0)


def noise():
    skipped = f"#if 0\n{rng.choice(JUNK)}\n#endif"
    return rng.choice([*NOISE, skipped, skipped]), lambda defined: 0


def block(depth):
    makers = [term, term, noise] + [lambda: conditional(depth)] * (depth < 3)
    parts = [rng.choice(makers)() for _ in range(rng.randint(0 if depth else 8, 4 if depth else 12))]
    return "\n".join(text for text, _ in parts), lambda defined: sum(total(defined) for _, total in parts)


with open("jobs.txt", "w") as jobs:
    for number in range(40):
        text, total = block(0)
        Path(f"{number}.h").write_text(text + rng.choice(["", "\n"]), "utf-8", newline=rng.choice(["\n", "\r\n"]))
        for variant in range(6):
            defined = rng.sample(FLAGS, rng.randint(0, len(FLAGS)))
            print("sum.hlsl", *(f"-D{flag}" for flag in defined), f"-DHEADER=<{number}.h>",
                  f"-DSUM={total(defined)}", f"-Fo {number}-{variant}.dxil", file=jobs)
