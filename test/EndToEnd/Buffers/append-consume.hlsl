// RUN: %{run-both}
// RUN: %{run-both-from-ir}

struct Item { uint key; float value; };

ConsumeStructuredBuffer<Item> Source : register(u0);
AppendStructuredBuffer<Item> Sink : register(u1);

[numthreads(1, 1, 1)]
void main() {
  for (uint i = 0; i < 2; ++i)
    Sink.Append(Source.Consume());
}

// JOB: RWStructuredBuffer Source u0 counter=3 counter-binding=2 : 1 10 2 20 3 30
// JOB: RWStructuredBuffer Sink u1 counter=1 counter-binding=3 : 0*6
// JOB: expect Sink : 0 0 3 30 2 20
// JOB: expect Source.counter : 1
// JOB: expect Sink.counter : 3
