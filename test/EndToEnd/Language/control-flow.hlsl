// RUN: %{run-both}
// RUN: %{run-both-from-ir}

RWStructuredBuffer<uint> Data : register(u0);

uint walk(uint seed) {
  uint trace = 0;
  for (uint outer = 0; outer < 3; ++outer) {
    switch (seed + outer) {
    case 1:
      continue;
    case 2:
      trace = trace * 10 + 2;
    case 3:
      trace = trace * 10 + 3;
      break;
    case 6:
      return trace * 10 + 6;
    default:
      for (uint inner = 0;; ++inner) {
        if (inner == outer)
          break;
        if (seed == 7)
          return 7;
        trace = trace * 10 + 5;
      }
    }
    trace = trace * 10 + 1;
  }
  return trace;
}

[numthreads(6, 1, 1)]
void main(uint index : SV_GroupIndex) {
  if (Data[index] > 7)
    return;
  Data[index] = walk(Data[index]);
}

// JOB: RWStructuredBuffer Data u0 : 0 1 3 4 7 8
// JOB: expect Data : 1231 23131 3151551 1516 7 8
