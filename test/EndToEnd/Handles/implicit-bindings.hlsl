// A dead resource takes no place, and an explicit one keeps its own.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}

RWBuffer<uint> Dead;
RWStructuredBuffer<uint> First;
RWStructuredBuffer<uint> Explicit : register(u1);
RWStructuredBuffer<uint> Last;

void unreachable() { Dead[0] = 1; }

[numthreads(1, 1, 1)]
void main() {
  Last[0] = 3;
  Explicit[0] = 2;
  First[0] = 1;
}

// JOB: RWStructuredBuffer First u0 : 0
// JOB: RWStructuredBuffer Explicit u1 : 0
// JOB: RWStructuredBuffer Last u2 : 0
// JOB: expect First : 1
// JOB: expect Explicit : 2
// JOB: expect Last : 3
