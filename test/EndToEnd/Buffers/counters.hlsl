// RUN: %{run-both}

[[vk::counter_binding(3)]] RWStructuredBuffer<uint> Rising : register(u0);
[[vk::counter_binding(4)]] RWStructuredBuffer<uint> Falling : register(u1);

[numthreads(1, 1, 1)]
void main() {
  for (uint i = 0; i < 3; ++i)
    Rising[i] = Rising.IncrementCounter();
  Falling[0] = Falling.DecrementCounter();
}

// JOB: RWStructuredBuffer Rising u0 counter=5 counter-binding=3 : 0*3
// JOB: RWStructuredBuffer Falling u1 counter=5 counter-binding=4 : 0
// JOB: expect Rising : 5 6 7
// JOB: expect Rising.counter : 8
// JOB: expect Falling : 4
// JOB: expect Falling.counter : 4
