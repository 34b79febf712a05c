// RUN: %{run-both} --model=6_6

#include "../Inputs/expect.h"

[numthreads(1, 1, 1)] void main() {
  int4 wide = int4(-1, 2, 300, -200) + ZERO;
  EXPECT((uint)pack_s8(wide) == 0x382C02FF);
  EXPECT((uint)pack_clamp_s8(wide) == 0x807F02FF && (uint)pack_clamp_u8(wide) == 0x00FF0200);
  EXPECT(unpack_s8s32(pack_s8(wide)) == int4(-1, 2, 44, 56));
  EXPECT(unpack_u8u32(pack_u8(wide)) == uint4(255, 2, 44, 56));
  EXPECT(isnormal(float3(1, 0, 1.#INF) + ZERO) == bool3(true, false, false));
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 5 0
