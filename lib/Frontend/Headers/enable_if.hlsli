// Keeps a template out of overloading unless a condition holds.
#pragma once
#if __HLSL_VERSION >= 2021

namespace hlsl {

template <bool Condition, typename Result> struct enable_if { typedef Result type; };
template <typename Result> struct enable_if<false, Result> {};

} // namespace hlsl

#endif
