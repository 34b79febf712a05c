// RUN: %{run-both}

#include "../Inputs/expect.h"

template <typename T, int N = 2> struct Stack {
  T items[N];
  T top() { return items[N - 1]; }
  template <typename U> U as() { return (U)items[0]; }
};
template <typename T> struct Traits { static const int lanes = 1; };
template <typename T, int N> struct Traits<vector<T, N> > { static const int lanes = N; };
template <> struct Traits<bool> { static const int lanes = -1; };
template <int N> int factorial() { return N * factorial<N - 1>(); }
template <> int factorial<0>() { return 1; }
template <typename T> T twice(T value) { return value + value; }
template <> int twice<int>(int value) { return -value; }
template <typename T, int N> int length(T values[N]) { return N; }
template <typename T> T first(RWStructuredBuffer<T> buffer) { return buffer[2]; }
template <typename T> using Two = vector<T, 2>;

[numthreads(1, 1, 1)] void main() {
  Stack<float> floats = {1.5, ZERO + 2};
  Stack<Stack<int, 1>, 3> nested = {4, 5, 6};
  EXPECT(floats.top() == 2 && floats.as<int>() == 1 && nested.top().top() == 6);
  EXPECT(int3(Traits<float>::lanes, Traits<int3>::lanes, Traits<bool>::lanes) == int3(1, 3, -1));
  EXPECT(factorial<5>() == 120);
  EXPECT(twice(1.5f) == 3 && twice(ZERO + 2) == -2 && twice<uint>(2) == 4);
  EXPECT(first(Out) == 0);
  Two<int> two = 3;
  EXPECT(twice(two) == int2(6, 6));
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 6 0
