// An index that is read from the variable that it indexes.
// RUN: %{run-both}

#include "../Inputs/expect.h"

struct Cursor { int at; int4 lanes; int list[3]; };
struct Choice { int at; RWStructuredBuffer<int> buffers[2]; };
static Cursor kept;
groupshared int3 tile;

void step(groupshared int3 lanes) { lanes[lanes.x] += 5; }

[numthreads(1, 1, 1)] void main() {
  int3 v = int3(2, 0, 1) + ZERO;
  EXPECT(v[v.x] == 1 && v[v[v.x]] == 0);
  v[v.z] = 7;
  EXPECT(v == int3(2, 7, 1));

  Cursor own = {1 + ZERO, 10, 11, 12, 13, 2, 0, 1};
  own.lanes[own.at] += own.list[own.list[own.at]];
  EXPECT(own.lanes == int4(10, 13, 12, 13));
  kept = own;
  kept.lanes[kept.list[0]] = kept.lanes[kept.at];
  EXPECT(kept.lanes == int4(10, 13, 13, 13));

  int2x2 m = int2x2(1, 0, 5, 6) + ZERO;
  EXPECT(m[m._m00][m._m01] == 5);

  Choice choice = {1 + ZERO, Out, Out};
  EXPECT(choice.buffers[choice.at][2] == 0);

  tile = v;
  step(tile);
  EXPECT(tile == int3(2, 7, 6));
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 7 0
