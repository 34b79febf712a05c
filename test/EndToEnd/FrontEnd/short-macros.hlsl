// The prelude uses these names too.
// RUN: %{run-both} -DN=3 -D T=uint -DA '-DV(a)=max(a, N)'
// RUN: %{run-both} -DN=3 -D T=uint -DA '-DV(a)=max(a, N)' -DR=precise

#ifndef R
#define R
#endif
RWStructuredBuffer<T> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  R T sum = V(Out[0]) + A;
  Out[0] = sum;
}

// JOB: RWStructuredBuffer Out u0 : 2
// JOB: expect Out : 4
