"""resave.py FILE FOLDER: saves FILE under FOLDER in each way that editors do."""
import sys
from pathlib import Path

source, folder = map(Path, sys.argv[1:])
text = source.read_text()
windows = text.replace("\n", "\r\n")
ways = {
    "crlf": windows.encode(),
    "bom": text.encode("utf-8-sig"),
    "utf16": windows.encode("utf-16"),
    "utf16be": ("\ufeff" + text).encode("utf-16-be"),
    "no final newline": text.rstrip().encode(),
    "blank lines é": ("\n\n" + text.replace("\n", "\n\n")).encode(),
}
for name, data in ways.items():
    (folder / name).mkdir(parents=True, exist_ok=True)
    (folder / name / source.name).write_bytes(data)
