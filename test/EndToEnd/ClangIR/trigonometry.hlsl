// RUN: %{run-both}
// RUN: %{run-both-from-ir}

RWStructuredBuffer<float> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  float zero = Out[0], angle = Out[1];
  // LLVM would make `tanf` of this.
  Out[2] = sin(angle) / cos(angle);
  // DXC's formula gives a right angle, but its folder 0.
  Out[3] = atan2(zero, zero);
  Out[4] = atan2(0, 0) + atan2(float2(0, 1), 0.0).x;
  Out[5] = atan2(zero, -angle);
  Out[6] = atan2(-angle, zero);
  Out[7] = atan2(-angle, -angle);
}

// JOB: RWStructuredBuffer Out u0 : f32 0 0.5 9*6
// JOB: expect Out tolerance=0.001 : f32 0 0.5 0.5463 1.5708 0 3.1416 -1.5708 -2.3562
