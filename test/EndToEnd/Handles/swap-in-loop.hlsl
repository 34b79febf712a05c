// RUN: %{run-both}
// RUN: %{run-both-from-ir}

RWStructuredBuffer<uint> Ping : register(u0);
RWStructuredBuffer<uint> Pong : register(u1);

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
  RWStructuredBuffer<uint> from = Ping, to = Pong;
  for (uint step = 0; step < index; ++step) {
    to[index] = 2 * from[index] + 1;
    RWStructuredBuffer<uint> spare = from;
    from = to;
    to = spare;
  }
}

// JOB: RWStructuredBuffer Ping u0 : 1*4
// JOB: RWStructuredBuffer Pong u1 : 0*4
// JOB: expect Ping : 1 1 7 7
// JOB: expect Pong : 0 3 3 15
