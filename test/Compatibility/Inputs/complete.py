"""Prints what the dialect has and the generic text on standard input lacks: operations and their attributes, types,
kinds of attributes, and the attributes that the dialect puts on other operations."""
import re
import sys
from pathlib import Path

folder = Path(sys.argv[1])
text = sys.stdin.read().replace("#hlslres<", "#hlslres.")


def find(pattern, header):
    found = re.findall(pattern, (folder / f"{header}.h.inc").read_text(), re.S)
    assert found, header
    return found


wanted = {"!" + name for name in find(r'name = "(hlslres\.\w+)"', "Types")}
wanted |= {"#" + name for name in find(r'name = "(hlslres\.\w+)"', "Attributes")}
wanted |= set(find(r'AttrName =\s*"(hlslres\.\w+)"', "Dialect"))
for attributes, op in find(r'getAttributeNames\(\) \{([^\n]*\n[^\n]*).*?StringLiteral\("(hlslres\.[\w.]+)"\)', "Ops"):
    wanted |= {op} | {f"{op} {name}" for name in re.findall(r'"(\w+)"', attributes)}

present = set(re.findall(r"[!#]?hlslres\.[\w.]+", text))
for op, properties in re.findall(r'"(hlslres\.[\w.]+)"\(.*?\) <\{(.*)\}>', text):
    present |= {f"{op} {name}" for name in re.findall(r"(?:^|, )(\w+)(?= = |,|$)", properties)}
sys.exit("\n".join(sorted(wanted - present)) or None)
