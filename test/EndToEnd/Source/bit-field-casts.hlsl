// A cast takes the word that holds a bit field, and a list takes the field.
// RUN: %{run-both}

#include "../Inputs/expect.h"

struct Fields { uint low : 4; int middle : 4; uint high : 24; };
struct Halves { uint first : 2; uint rest : 30; };
struct Flags { bool first : 1; bool second : 1; };
struct Mixed { uint a : 8; uint b : 8; float real; uint c : 16; };

[numthreads(1, 1, 1)] void main() {
  Fields fields = {1 + ZERO, 2, 3};
  EXPECT((uint)fields == 0x321 && (float)fields == 0x321);
  fields = (Fields)(0x1F3 + ZERO);
  EXPECT(fields.low == 3 && fields.middle == -1 && fields.high == 1);
  Halves halves = (Halves)fields;
  EXPECT(halves.first == 3 && halves.rest == 0x7C);
  Mixed list[2] = (Mixed[2])0x10203;
  EXPECT(list[1].a == 3 && list[1].b == 2 && list[1].real == 0x10203 && list[1].c == 0x203);
  Flags flags = (Flags)(2 + ZERO);
  EXPECT(!flags.first && flags.second && (uint)flags == 2);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 5 0
