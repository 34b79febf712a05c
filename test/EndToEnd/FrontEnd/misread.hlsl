// Clang gives each of these expressions another value than HLSL does. One sign
// has all of a shader repaired, so each case is compiled alone.

// RUN: %{run-both} --only dxil -DCASE=1
// RUN: %{run-both} --only dxil -DCASE=2
// RUN: %{run-both} --only dxil -DCASE=3
// RUN: %{run-both} --only dxil -DCASE=4
// RUN: %{run-both} --only dxil -DCASE=5
// RUN: %{run-both} --only dxil -DCASE=6
// RUN: %{run-both} --only dxil -DCASE=7
// RUN: %{run-both} --only dxil -DCASE=8
// RUN: %{run-both} --only dxil -DCASE=9
// RUN: %{run-both} --only dxil -DCASE=10
// RUN: %{run-both} --only dxil -DCASE=11
// RUN: %{run-both} --only dxil -DCASE=12
// RUN: %{run-both} --only dxil -DCASE=13
// RUN: %{run-both} --only dxil -DCASE=14
// RUN: %{run-both} -DCASE=0

#define IS(number) (CASE == number || CASE == 0)

RWStructuredBuffer<int> Out : register(u0);
RWStructuredBuffer<int2> Pairs : register(u1);
RWStructuredBuffer<bool> Flags : register(u2);

#if IS(1)
template <class T> float twice(T value) { return value + value; }
#endif

bool holds(int one) {
  bool yes = one;
  float3 v = float3(one, -2, 0);
#if IS(1)
  if (twice(yes) != 2 || twice(0.75) != 1.5 || (v.y > 0) - (v.y < 0) != -1 || 5 / -yes != -5)
    return false;
#endif
#if IS(2)
  if ((yes << 3 | yes << one | yes >> 1) != 10)
    return false;
#endif
#if IS(3)
  if (~yes != -2)
    return false;
#endif
#if IS(4)
  static const bool first = true, second = true;
  if (first + second != 2 * one)
    return false;
#endif
#if IS(5)
  if ((CASE < 9) << 2 != 4 * one)
    return false;
#endif
#if IS(6)
  if (((v < 0) * v).y != -2 || dot(v >= 0, 1) != 2 || dot(yes.xx, yes.xx) != 2)
    return false;
#endif
#if IS(7)
  static const float3 steps = {1, 2, 3}, above = steps > 1.5;
  if (above.y != one)
    return false;
#endif
#if IS(8)
  int index = 0;
  Pairs[index++] *= 1.5;
  if (index != 1 || Pairs[0].y != -30)
    return false;
#endif
#if IS(9)
  if ((0x80000000u >> int2(4 * one, 0)).x != 0x8000000)
    return false;
#endif
#if IS(10)
  float2x2 spread = (float2x2)-one;
  if (spread[1][0] != -1 || mul(spread, 2)[0][1] != -2 || clamp(spread, 0, one)[0][0] != 0)
    return false;
#endif
#if IS(11)
  float2x3 single = {1, 2, 3, 4, 5, 6};
  int lane = single[one].y;
  if (lane != 5)
    return false;
#endif
#if IS(12)
  float2x4 row = {1, 2, 3, 4, 5, 6, 7, 8};
  row[0].wx = (row[1]).yz;
  if (row[0][3] != 6 || row[0][0] != 7 || row[0][1] != 2)
    return false;
#endif
#if IS(13)
  float2x4 nested = {1, 2, 3, 4, 5, 6, 7, 8};
  if (any(nested[one].wzy.zx != float2(6, 8)))
    return false;
#endif
#if IS(14)
  if (!Flags[0])
    return false;
#endif
  return true;
}

[numthreads(1, 1, 1)]
void main() { Out[0] = holds(Out[0]) ? 7 : 0; }

// JOB: RWStructuredBuffer Out u0 : 1
// JOB: RWStructuredBuffer Pairs u1 : i32 10 -20
// JOB: RWStructuredBuffer Flags u2 : 256
// JOB: expect Out : 7
