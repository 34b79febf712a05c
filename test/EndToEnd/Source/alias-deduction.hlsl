// A template's arguments are deduced through an alias template.
// RUN: %{run-both}

#include "../Inputs/expect.h"

namespace Math {
template <typename T> using Triple = vector<T, 3>;
template <typename T> using Point = Triple<T>;
}
template <typename A, typename B> struct Pair { A first; B second; };
template <typename A, typename B> using Swapped = Pair<B, A>;
template <typename T> struct Box { using Type = T; };
template <typename T> using Undeduced = typename Box<T>::Type;

template <typename T> T halfDepth(Math::Point<T> p) { return p.z / 2; }
template <typename A, typename B> uint sizeOfSecond(Swapped<A, B> pair) { return sizeof(A); }
template <typename T> T add(T a, Undeduced<T> b) { return a + b; }
template <typename T> struct Lane { static const uint size = 0; };
template <typename T> struct Lane<Math::Triple<T> > { static const uint size = sizeof(T); };

[numthreads(1, 1, 1)] void main() {
  EXPECT(halfDepth(float3(1, 2, 3)) == 1.5 && halfDepth(int3(1, 2, 3)) == 1);
  Pair<float, int3> pair = {1, 2, 3, 4};
  EXPECT(sizeOfSecond(pair) == 12);
  EXPECT(add(int(1), 2.5f) == 3);
  EXPECT(Lane<double3>::size == 8 && Lane<double2>::size == 0);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 4 0
