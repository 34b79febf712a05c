// Takes a run of lanes out of a vector.
#pragma once
#include <enable_if>
#if __HLSL_VERSION >= 2021

namespace hlsl {

template <int First, int Count, typename Scalar, int Lanes>
typename enable_if<(First + Count <= Lanes), vector<Scalar, Count> >::type slice(vector<Scalar, Lanes> whole) {
  vector<Scalar, Count> part = whole[First];
  [unroll] for (int lane = 1; lane < Count; ++lane)
    part[lane] = whole[First + lane];
  return part;
}

template <int Count, typename Scalar, int Lanes> vector<Scalar, Count> slice(vector<Scalar, Lanes> whole) {
  return slice<0, Count, Scalar, Lanes>(whole);
}

} // namespace hlsl

#endif
