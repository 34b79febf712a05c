"""Runs the examples of Markdown pages, each page in an empty folder.

An `mlir` block must verify. A block whose first line is a comment that holds just a file name is
saved under that name. Each `$ command` of a `console` block must succeed and print the lines that
follow it, in that order; `...` stands for any text. A `cpp` or `tablegen` block of the tutorial must
be part of its example, and one of the page on extending part of the project, so that CI builds both.
Each link must lead to a file of the project, and to a heading of it if it names one.
"""
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
QUOTED = {"tutorial.md": ["examples/downstream/*.*"], "extending.md": ["include/**/*.td", "lib/**/*.cpp"]}


def shows(output, expected):
    rest = " ".join(output.split())
    for part in filter(None, (" ".join(part.split()) for line in expected for part in line.split("..."))):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return True


def check_command(command, expected, folder):
    done = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    should_fail = any("error:" in line for line in expected)
    if (done.returncode != 0) != should_fail or not shows(done.stdout, expected):
        return f"`{command}` gave status {done.returncode} and:\n{done.stdout}"
    return None


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```$", "", page.read_text(), flags=re.M | re.S)


def check_links(page):
    for link in re.findall(r"\]\(([^):]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / (path or page.name)
        if not target.exists():
            yield f"the link '{link}' leads to no file"
        elif anchor and anchor not in (re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
                                       for title in re.findall(r"^#+ (.*)", prose_of(target), re.M)):
            yield f"the link '{link}' leads to no heading"


def check_page(page, folder):
    yield from check_links(page)
    for name in ("examples", "share"):
        (folder / name).symlink_to(ROOT / name)
    (folder / "build").symlink_to(Path(shutil.which("hlslres-opt")).parents[1])
    for language, text in re.findall(r"^ *```(\w*)\n(.*?)^ *```$", page.read_text(), re.M | re.S):
        text = textwrap.dedent(text)
        if named := re.match(r"(?://|#|;) ([\w.-]+\.\w+)\n", text):
            (folder / named[1]).write_text(text)
        if language == "mlir":
            (folder / "block.mlir").write_text(text)
            yield check_command("hlslres-opt block.mlir -o /dev/null", [], folder)
        elif page.name in QUOTED and language in ("cpp", "tablegen"):
            sources = [path.read_text() for files in QUOTED[page.name] for path in ROOT.glob(files)]
            found = any(" ".join(text.split()) in " ".join(source.split()) for source in sources)
            yield None if found else f"this is not in the sources:\n{text}"
        elif language == "console":
            for step in re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.M)[1:]:
                command, *expected = step.splitlines()
                yield check_command(command, expected, folder)


def main():
    passed = failed = 0
    for page in map(Path, sys.argv[1:]):
        with tempfile.TemporaryDirectory() as folder:
            for fault in check_page(page, Path(folder)):
                if fault:
                    print(f"{page}: {fault}")
                passed, failed = passed + (not fault), failed + bool(fault)
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main())
