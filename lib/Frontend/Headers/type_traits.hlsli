// Questions about types.
#pragma once
#if __HLSL_VERSION >= 2021

namespace hlsl {

namespace detail {
template <bool Answer> struct answer { static const bool value = Answer; };
} // namespace detail

template <typename A, typename B> struct is_same : detail::answer<false> {};
template <typename A> struct is_same<A, A> : detail::answer<true> {};

namespace detail {
template <typename T, typename Of16, typename Of32, typename Of64>
struct is_among : answer<is_same<T, Of16>::value || is_same<T, Of32>::value || is_same<T, Of64>::value> {};

#ifdef __HLSL_ENABLE_16_BIT
typedef int16_t narrowest_int;
typedef uint16_t narrowest_uint;
#else
typedef int narrowest_int;
typedef uint narrowest_uint;
#endif
} // namespace detail

// As with DXC, everything but the unsigned integers counts as signed.
template <typename T>
struct is_signed : detail::answer<!detail::is_among<T, detail::narrowest_uint, uint, uint64_t>::value> {};

template <typename T>
struct is_arithmetic : detail::answer<!is_signed<T>::value ||
                                      detail::is_among<T, detail::narrowest_int, int, int64_t>::value ||
                                      detail::is_among<T, half, float, double>::value> {};

template <typename T> struct strip_vector_type { typedef T type; };
template <typename Scalar, int Lanes> struct strip_vector_type<vector<Scalar, Lanes> > { typedef Scalar type; };

template <typename T> struct is_vector : detail::answer<!is_same<T, typename strip_vector_type<T>::type>::value> {};
template <typename T> struct is_arithmetic_vector : is_arithmetic<typename strip_vector_type<T>::type> {};

} // namespace hlsl

#endif
