"""Usage: damage.py FILE COUNT. Writes copies with one bit changed, and prints a job for each."""
import random
import sys
from pathlib import Path

path, rng = Path(sys.argv[1]), random.Random(1)
for number in range(int(sys.argv[2])):
    data = bytearray(path.read_bytes())
    data[rng.randrange(4, len(data))] ^= 1 << rng.randrange(8)
    Path(name := f"{number}-{path.name}").write_bytes(data)
    print(name, "-Fo", name + ".dxil")
