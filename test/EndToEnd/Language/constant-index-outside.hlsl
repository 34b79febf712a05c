// RUN: %{run-both}
// RUN: %{run-both-from-ir}

RWStructuredBuffer<uint> Out : register(u0);
groupshared uint Shared[2];
static uint Own[2];

void put(uint index) {
  uint local[2] = {5, 5};
  local[Out[0]] = 5;
  local[index] = Own[index] = Shared[index] = 9;
  Out[1] = local[Out[0]];
}

[numthreads(1, 1, 1)]
void main() {
  Own[Out[0]] = Shared[Out[0]] = 5;
  put(7);
  Out[2] = Own[Out[0]];
  Out[3] = Shared[Out[0]];
}

// JOB: RWStructuredBuffer Out u0 : 0*4
// JOB: expect Out : 0 5 5 5
