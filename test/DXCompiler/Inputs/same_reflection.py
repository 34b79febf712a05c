"""Usage: same_reflection.py DXC OURS THEIRS. DXC's own reflection must say the same of both containers."""
import difflib
import os
import sys

sys.path.insert(0, os.path.dirname(sys.argv[1]))
from wine_dxc import run_jobs  # noqa: E402

results = run_jobs([[os.path.abspath(path), "?"] for path in sys.argv[2:]], 1)
ours, theirs = (result.output.decode().splitlines() for result in results)
print(*difflib.unified_diff(theirs, ours), f"{len(theirs)} lines", sep="\n")
sys.exit(ours != theirs or len(theirs) < 3)
