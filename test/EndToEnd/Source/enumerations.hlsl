// An enumeration without a written type is stored as its values need.
// RUN: %{run-both} -Wno-conversion

#include "../Inputs/expect.h"

enum Flags { None, Low = 3, High = 0x80000000, Next };
enum Steps { Back = -1, Stay };
enum Wide { Last = 0xFFFFFFFF, Beyond };
enum Derived { Base = 1, Less = Base - 2 };

[numthreads(1, 1, 1)] void main() {
  Flags flags = (Flags)(0x80000000 + (uint)ZERO);
  Steps steps = (Steps)(ZERO - 1);
  EXPECT((float)High == 2147483648.0 && (float)flags == 2147483648.0);
  EXPECT((uint64_t)Next == 0x80000001ull && (uint64_t)flags == 0x80000000ull);
  EXPECT(Low < flags && flags < Next);
  EXPECT((float)(None - Low) > 0);
  EXPECT(steps < Stay && (float)steps == -1);
  EXPECT(sizeof(Wide) == 8 && (uint64_t)Beyond == 0x100000000ull);
  EXPECT((float)Less == -1);
  // Beside another type, it has no sign of its own.
  EXPECT((float)((ZERO - 8) & ~Low) == -8 && (-64 >> Low) < 0);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 8 0
