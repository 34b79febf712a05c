// Each level of a name is resolved once. Twice would take 2^40 steps.
// RUN: %{run-both}

#include "../Inputs/expect.h"

typedef const int Fixed;
template <typename T> struct Box { using Type = T; };
template <int N> struct Number { static const int value = N; };

#define FIVE(F, x) F(F(F(F(F(x)))))
#define TWENTY(F, x) FIVE(F, FIVE(F, FIVE(F, FIVE(F, x))))
#define FORTY(F, x) TWENTY(F, TWENTY(F, x))
#define BOXED(x) Box<x >::Type
#define MEASURED(x) sizeof(Number<x >::value)
#define DECLARED(x) __decltype((x)1)

[numthreads(1, 1, 1)] void main() {
  EXPECT(sizeof(FORTY(BOXED, double)) == 8);
  EXPECT(FORTY(MEASURED, 1) == 4);
  EXPECT(sizeof(FORTY(DECLARED, float3)) == 12);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 3 0
