// Each thread picks its buffer, and with it the counter.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}

RWStructuredBuffer<uint> Even : register(u0);
RWStructuredBuffer<uint> Odd : register(u1);

RWStructuredBuffer<uint> pick(uint index) {
  if (index % 2)
    return Odd;
  return Even;
}

void record(RWStructuredBuffer<uint> buffer, uint index) {
  buffer[index / 2] = 10 + index;
  buffer.IncrementCounter();
}

[numthreads(5, 1, 1)]
void main(uint index : SV_GroupIndex) { record(pick(index), index); }

// JOB: RWStructuredBuffer Even u0 counter-binding=2 : 0*3
// JOB: RWStructuredBuffer Odd u1 counter-binding=3 : 0*3
// JOB: expect Even : 10 12 14
// JOB: expect Odd : 11 13 0
// JOB: expect Even.counter : 3
// JOB: expect Odd.counter : 2
