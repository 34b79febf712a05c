// What C leaves undefined is some value, and takes no other code with it.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}

RWStructuredBuffer<uint> Data : register(u0);

uint toWord(float x) { return (uint)x; }
uint share(uint whole, uint parts) { return whole / parts; }
uint laneOf(uint4 lanes, uint index) { return lanes[index]; }

[numthreads(1, 1, 1)]
void main() {
  uint zero = Data[0], unset;
  uint parts = 0;
  if (zero != 0)
    parts = 3;
  else
    Data[1] = 1;
  Data[2] = parts == 0 ? 2 : share(12, parts);
  Data[3] = (share(zero, 0) & 0) + 3;
  Data[4] = toWord(-3.5) * 0 + 4;
  Data[5] = toWord(1e20) | ~0u;
  Data[6] = (unset & 0) + 6;
  Data[7] = (laneOf(zero, 9) & 0) + 7;
  Data[8] = (share(1, zero) & zero) + 8;
}

// JOB: RWStructuredBuffer Data u0 : 0 99*8
// JOB: expect Data : 0 1 2 3 4 4294967295 6 7 8
