// For Direct3D, DXC takes a specialization constant for a member of $Globals.
// So does its binding policy here, or the later members would move.
// RUN: %{run-both} --only dxil --binding-policy=dxc

#include "../Inputs/expect.h"

[[vk::constant_id(0)]] const int Count = 3;
int Later;

[numthreads(1, 1, 1)] void main() { EXPECT(Count == 5 && Later == 7); }

// JOB: ConstantBuffer Globals b0 : 5 7
// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 1 0
