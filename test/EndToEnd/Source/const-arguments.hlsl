// `const` is part of a template's argument.
// RUN: %{run-both}

#include "../Inputs/expect.h"

template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
template <typename T> struct Plain { using Type = T; };
template <typename T> struct Plain<const T> { using Type = T; };
template <typename T> struct Kind { static const int value = 0; };
template <> struct Kind<int> { static const int value = 1; };
template <typename T> struct Passed { static const int value = Kind<T>::value; };
typedef const int Fixed;
template <typename T> using Frozen = const T;
template <typename T> using Itself = T;

[numthreads(1, 1, 1)] void main() {
  EXPECT(Same<int, int>::value && !Same<int, const int>::value && Same<Fixed, const int>::value);
  EXPECT(Same<Plain<Fixed>::Type, int>::value && Same<Plain<float>::Type, float>::value);
  EXPECT(Passed<int>::value == 1 && Passed<const int>::value == 0);
  EXPECT(Kind<Frozen<int> >::value == 0 && Kind<Itself<Fixed> >::value == 0 && Kind<Itself<int> >::value == 1);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 4 0
