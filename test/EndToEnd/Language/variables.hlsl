// Each thread has its own statics, and arguments are copied in and out.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}

struct Cell { uint weights[3]; float2 point; };

RWStructuredBuffer<uint> Out : register(u0);
static const uint Primes[4] = {2, 3, 5, 7};
static Cell State = {{1, 2, 3}, float2(4, 5)};

void bump(inout uint weights[3], uint index, out float last) {
  weights[index % 3] += Primes[index];
  last = weights[2];
}

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
  Cell before = State;
  bump(State.weights, index, State.point[index % 2]);
  Out[index] = 1000 * State.weights[index % 3] + 100 * before.weights[index % 3] +
               10 * State.point.x + State.point.y;
}

// JOB: RWStructuredBuffer Out u0 : 0*4
// JOB: expect Out : 3135 5243 8385 8143
