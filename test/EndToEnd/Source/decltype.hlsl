// `__decltype` gives the type of a name or a value, and does not run it.
// RUN: %{run-both}
// RUN: not hlslres-compile %s -T cs_6_0 -Fo %t -DREFUSED='list[0]' 2>&1 | grep "error: '__decltype' gives a reference"
// RUN: not hlslres-compile %s -T cs_6_0 -Fo %t -DREFUSED='(three)' 2>&1 | grep "error: '__decltype' of a name in parentheses"
// RUN: not hlslres-compile %s -T cs_6_0 -Fo %t -DREFUSED='1' 2>&1 | grep "error: '__decltype' of a number without a suffix"

#include "../Inputs/expect.h"

template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
struct Light { float2 cone; };
static int calls = 0;
uint count() { return ++calls; }
template <typename T> __decltype(T(1) * 2.0f) halve(T x) { return x / 2.0f; }

[numthreads(1, 1, 1)] void main() {
  const int three = 3;
  const Light light = {1, 2};
  EXPECT(Same<__decltype(three), const int>::value && Same<__decltype(-three), int>::value);
  EXPECT(Same<__decltype(light.cone), float2>::value && __decltype(light.cone)(1, 2).y == 2);
  __decltype(count()) most = -1;
  EXPECT(most > 0 && calls == 0);
  EXPECT(halve(three) == 1.5);
#ifdef REFUSED
  int list[2];
  __decltype(REFUSED) refused;
#endif
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 4 0
