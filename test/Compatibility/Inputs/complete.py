"""Prints each operation, type and attribute of the dialect that the text on standard input lacks."""
import re
import sys
from pathlib import Path

folder = Path(sys.argv[1])
names = set()
for name, pattern in (("Ops", r'StringLiteral\("(hlslres\.[\w.]+)"\)'),
                      ("Types", r'name = "(hlslres\.\w+)"'), ("Attributes", r'name = "(hlslres\.\w+)"')):
    found = re.findall(pattern, (folder / f"{name}.h.inc").read_text())
    assert found, name
    names.update(found)
present = set(re.findall(r"hlslres\.[\w.]+", sys.stdin.read().replace("#hlslres<", "hlslres.")))
sys.exit("\n".join(sorted(names - present)) or None)
