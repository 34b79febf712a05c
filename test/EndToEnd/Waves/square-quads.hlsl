// From shader model 6.6, a quad of a group with rows is a square.
// REQUIRES: newer-lavapipe
// RUN: %{on-newer-lavapipe} hlslres-run %s -T cs_6_6
// RUN: hlslres-run %s -T cs_6_6 --on=cpu

RWStructuredBuffer<uint> Below : register(u0);

[numthreads(4, 2, 1)] void main(uint index : SV_GroupIndex) {
  Below[index] = QuadReadAcrossY(index);
}

// JOB: RWStructuredBuffer Below u0 : 0*8
// JOB: expect Below : 4 5 6 7 0 1 2 3
