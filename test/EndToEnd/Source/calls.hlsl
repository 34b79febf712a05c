// RUN: %{run-both} -Wno-conversion

#include "../Inputs/expect.h"

static int counter;
int next() { return ++counter; }
int digits(int a, int b, int c = 7) { return a * 100 + b * 10 + c; }
void both(inout int a, inout int b) { a += 1; b += 10; }
void halve(inout float value) { value /= 2; }
int changeCopy(int values[2]) { values[0] = 5; return values[0] + values[1]; }
int peek(inout int value) { value = 50; return counter; }
int tally() { static int calls = counter; return ++calls; }
int later(int value);
int sum(int values[3], uniform bool doubles) { return (values[0] + values[1] + values[2]) << doubles; }

[numthreads(1, 1, 1)] void main() {
  counter = ZERO;
  // Arguments run from right to left, and operands from left to right.
  EXPECT(digits(next(), next()) == 217);
  EXPECT(next() * 10 + next() == 34);
  EXPECT(int2(next(), next()) == int2(5, 6));
  int whole = 7, pair[2] = {1, 2}, three[3] = {1, 2, 3};
  halve(whole);
  EXPECT(whole == 3);
  EXPECT(changeCopy(pair) == 7 && pair[0] == 1);
  EXPECT(tally() == 7 && next() == 7 && tally() == 8);
  float4 v = 8;
  halve(v.z);
  both(pair[0], pair[1]);
  EXPECT(v.z == 4 && pair[0] == 2 && pair[1] == 12);
  EXPECT(later(2) + sum(three, true) == 18);
}
int later(int value) { return value * 3; }

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 8 0
