// Operators on bools, and on operands of different types and shapes.
// RUN: %{run-both} -Wno-conversion

RWStructuredBuffer<int> Out : register(u0);
RWStructuredBuffer<int2> Pairs : register(u1);
RWStructuredBuffer<bool> Flags : register(u2);

template <class T> float twice(T value) { return value + value; }

bool holds(int one) {
  bool yes = one;
  float3 v = float3(one, -2, 0);
  if (twice(yes) != 2 || twice(0.75) != 1.5 || (v.y > 0) - (v.y < 0) != -1 || 5 / -yes != -5)
    return false;
  if ((yes << 3 | yes << one | yes >> 1) != 10)
    return false;
  if (~yes != -2)
    return false;
  static const bool first = true, second = true;
  if (first + second != 2 * one)
    return false;
  if ((1 < 9) << 2 != 4 * one)
    return false;
  if (((v < 0) * v).y != -2 || dot(v >= 0, 1) != 2 || dot(yes.xx, yes.xx) != 2)
    return false;
  static const float3 steps = {1, 2, 3}, above = steps > 1.5;
  if (above.y != one)
    return false;
  int index = 0;
  Pairs[index++] *= 1.5;
  if (index != 1 || Pairs[0].y != -30)
    return false;
  if ((0x80000000u >> int2(4 * one, 0)).x != 0x8000000)
    return false;
  float2x2 spread = (float2x2)-one;
  if (spread[1][0] != -1 || mul(spread, 2)[0][1] != -2 || clamp(spread, 0, one)[0][0] != 0)
    return false;
  float2x3 single = {1, 2, 3, 4, 5, 6};
  int lane = single[one].y;
  if (lane != 5)
    return false;
  float2x4 row = {1, 2, 3, 4, 5, 6, 7, 8};
  row[0].wx = (row[1]).yz;
  if (row[0][3] != 6 || row[0][0] != 7 || row[0][1] != 2)
    return false;
  float2x4 nested = {1, 2, 3, 4, 5, 6, 7, 8};
  if (any(nested[one].wzy.zx != float2(6, 8)))
    return false;
  if (!Flags[0])
    return false;
  return true;
}

[numthreads(1, 1, 1)]
void main() { Out[0] = holds(Out[0]) ? 7 : 0; }

// JOB: RWStructuredBuffer Out u0 : 1
// JOB: RWStructuredBuffer Pairs u1 : i32 10 -20
// JOB: RWStructuredBuffer Flags u2 : 256
// JOB: expect Out : 7
