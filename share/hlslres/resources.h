// The resource classes that clang 23 lacks, or has without some of their methods.
//
// They are slow to parse, so HLSLRes includes this file only after clang has
// rejected a shader, and then writes `__whole::` before the classes' names.
// It follows hlsl.h.
#pragma once
#pragma clang system_header

// clang-format off
namespace hlslres {

// The operands are those of clang's intrinsics of the same names. The class keeps
// the mangled names apart, which leave out a handle's dimension.
#define __OPERATION(Name) template <class R, class Class, class... A> R op_resource_##Name(A...);
#define __CLAMPED(Name) __OPERATION(Name) __OPERATION(Name##_clamp)
__CLAMPED(sample) __CLAMPED(samplebias) __CLAMPED(samplegrad) __OPERATION(samplelevel)
__CLAMPED(samplecmp) __CLAMPED(samplecmpbias) __CLAMPED(samplecmpgrad)
__OPERATION(samplecmplevel) __OPERATION(samplecmplevelzero)
__OPERATION(gather) __OPERATION(gather_cmp)
__OPERATION(calculate_lod) __OPERATION(calculate_lod_unclamped)
__OPERATION(load_level) __OPERATION(load_sample) __OPERATION(getpointer)
__OPERATION(getdimensions_xyz) __OPERATION(getdimensions_levels_xyz)
__OPERATION(getdimensions_ms_xyz) __OPERATION(getdimensions_x) __OPERATION(ismapped)

// HLSL cannot spell a reference, a pointer or `char`, but it can ask for their types.
template <class T> struct __place {
  static T value;
  using Reference = decltype((value));
};
using __string = decltype(__builtin_FILE());
using __byte = decltype('0');

template <bool, class A, class B> struct __choice { using Type = A; };
template <class A, class B> struct __choice<false, A, B> { using Type = B; };
template <class T, int N> struct __lanes { using Type = vector<T, N>; };
template <class T> struct __lanes<T, 1> { using Type = T; };

template <class T> T __unset() {
  T resource;
  return resource;
}

} // namespace hlslres

namespace hlsl::__whole {

#define __UNPACK(...) __VA_ARGS__

// Clang binds any class that has these members.
#define __FACTORY(Class, Name, Builtin, Copies)                                \
  static Class Name(uint a, uint b, int range, uint index, __string name) {    \
    Class made;                                                                \
    made.__handle = __builtin_hlsl_resource_##Builtin(made.__handle, a, b, range, index, name); \
    Copies                                                                     \
    return made;                                                               \
  }
#define __RESOURCE(Class, Attributes, Copies)                                  \
  using Self = Class;                                                          \
  __hlsl_resource_t Attributes __handle;                                       \
  __FACTORY(Class, __createFromBinding, handlefrombinding, Copies)             \
  __FACTORY(Class, __createFromImplicitBinding, handlefromimplicitbinding, Copies)

#define __SRV [[hlsl::resource_class(SRV)]]
#define __UAV [[hlsl::resource_class(UAV)]]
#define __ROV __UAV [[hlsl::is_rov]]
#define __1D [[hlsl::dimension("1D")]]
#define __2D [[hlsl::dimension("2D")]]
#define __3D [[hlsl::dimension("3D")]]
#define __CUBE [[hlsl::dimension("Cube")]]
#define __ARRAY [[hlsl::is_array]]

//===--- Samplers ---------------------------------------------------------===//

// Clang crashes on a template argument that is a handle without a contained type.
#define __SAMPLER(Class)                                                       \
  class Class {                                                                \
    __RESOURCE(Class, [[hlsl::resource_class(Sampler)]] [[hlsl::contained_type(uint)]], ) \
  };
__SAMPLER(SamplerState)
__SAMPLER(SamplerComparisonState)
#define _ampler __whole::SamplerState

//===--- What textures are made of ----------------------------------------===//

// A position has D dimensions, and with an array's layer C coordinates.
#define __TEXTURE(Class, Attributes, D, C, Copies)                             \
  _Static_assert(__builtin_hlsl_is_typed_resource_element_compatible(T),       \
                 "a texel must be a scalar or a vector of at most 16 bytes");  \
  using Point = __lanes<float, C>::Type;                                       \
  using Slope = __lanes<float, D>::Type;                                       \
  using Index = __lanes<uint, C>::Type;                                        \
  using Offset = __lanes<int, D>::Type;                                        \
  __RESOURCE(Class, Attributes [[hlsl::contained_type(T)]], Copies)

// `mips[level][at]` and `sample[index][at]`.
#define __SLICES(Member, Op)                                                   \
  struct Slice {                                                               \
    decltype(__handle) __held;                                                 \
    uint __index;                                                              \
    T operator[](Index at) const { return op_resource_##Op<T, Self>(__held, at, __index, 0); } \
  };                                                                           \
  struct Slices {                                                              \
    decltype(__handle) __held;                                                 \
    Slice operator[](uint index) const {                                       \
      Slice slice;                                                             \
      slice.__held = __held;                                                   \
      slice.__index = index;                                                   \
      return slice;                                                            \
    }                                                                          \
  } Member;                                                                    \
  T operator[](Index at) const { return op_resource_##Op<T, Self>(__handle, at, 0, 0); }

// GetDimensions with N extents. It writes numbers of any type.
#define __TYPES1 class X
#define __TYPES2 __TYPES1, class Y
#define __TYPES3 __TYPES2, class Z
#define __EXTENTS1 out X x
#define __EXTENTS2 __EXTENTS1, out Y y
#define __EXTENTS3 __EXTENTS2, out Z z
#define __SPREAD1 x = size.x;
#define __SPREAD2 __SPREAD1 y = size.y;
#define __SPREAD3 __SPREAD2 z = size.z;
#define __SIZE(N)                                                              \
  template <__TYPES##N> void GetDimensions(__EXTENTS##N) const {               \
    uint3 size = op_resource_getdimensions_xyz<uint3, Self>(__handle);         \
    __SPREAD##N                                                                \
  }
#define __SIZE_AND_COUNT(N, Op, Parameter, Argument)                           \
  template <__TYPES##N, class W>                                               \
  void GetDimensions(__UNPACK Parameter __EXTENTS##N, out W count) const {     \
    uint4 size = op_resource_getdimensions_##Op##_xyz<uint4, Self>(__handle __UNPACK Argument); \
    __SPREAD##N                                                                \
    count = size.w;                                                            \
  }

// One of these adds a method's parameter `offset`, or for a cube leaves it out.
#define __OFFSET(Default) , Offset offset Default
#define __NO_OFFSET(Default)

#define __FILTER(R, Name, Op, Sampler, Parameters, Arguments, Offsets)         \
  R Name(Sampler sampler, Point at __UNPACK Parameters Offsets(= 0)) const {   \
    return op_resource_##Op<R, Self>(__handle, sampler.__handle, at __UNPACK Arguments, offset); \
  }
#define __CLAMPED_FILTER(R, Name, Op, Sampler, Parameters, Arguments, Offsets) \
  __FILTER(R, Name, Op, Sampler, Parameters, Arguments, Offsets)               \
  R Name(Sampler sampler, Point at __UNPACK Parameters Offsets(), float clamp) const { \
    return op_resource_##Op##_clamp<R, Self>(__handle, sampler.__handle, at __UNPACK Arguments, \
                                       offset, clamp);                         \
  }
// `Own` and `Pass` are the comparison's parameter and argument, or nothing.
#define __FILTERS(R, Name, Op, Sampler, Own, Pass, Offsets)                    \
  __CLAMPED_FILTER(R, Name, Op, Sampler, Own, Pass, Offsets)                   \
  __FILTER(R, Name##Level, Op##level, Sampler, (__UNPACK Own, float level),    \
            (__UNPACK Pass, level), Offsets)                                   \
  __CLAMPED_FILTER(R, Name##Bias, Op##bias, Sampler, (__UNPACK Own, float bias), \
                    (__UNPACK Pass, bias), Offsets)                            \
  __CLAMPED_FILTER(R, Name##Grad, Op##grad, Sampler, (__UNPACK Own, Slope ddx, Slope ddy), \
                    (__UNPACK Pass, ddx, ddy), Offsets)
#define __DETAIL(Name, Op)                                                     \
  template <class S> float Name(S sampler, Slope at) const {                   \
    return op_resource_##Op<float, Self>(__handle, sampler.__handle, at);      \
  }

#define __SAMPLES(Extents, Offsets)                                            \
  __SIZE(Extents) __SIZE_AND_COUNT(Extents, levels, (uint level,), (, level))  \
  __FILTERS(T, Sample, sample, SamplerState, (), (), Offsets)                  \
  __DETAIL(CalculateLevelOfDetail, calculate_lod)                              \
  __DETAIL(CalculateLevelOfDetailUnclamped, calculate_lod_unclamped)
#define __COMPARES(Offsets)                                                    \
  __FILTERS(float, SampleCmp, samplecmp, SamplerComparisonState, (, float limit), \
             (, limit), Offsets)                                               \
  __FILTER(float, SampleCmpLevelZero, samplecmplevelzero, SamplerComparisonState, \
            (, float limit), (, limit), Offsets)

#define __GATHER(Color, Component, Offsets)                                    \
  __FILTER(Four, Gather##Color, gather, SamplerState, (), (, Component), Offsets) \
  __FILTER(float4, GatherCmp##Color, gather_cmp, SamplerComparisonState, (, float limit), \
            (, limit, Component), Offsets)
#define __GATHERS(Offsets)                                                     \
  using Four = vector<typename __shape<T>::Scalar, 4>;                         \
  __GATHER(, 0, Offsets) __GATHER(Red, 0, Offsets) __GATHER(Green, 1, Offsets) \
  __GATHER(Blue, 2, Offsets) __GATHER(Alpha, 3, Offsets)

// With four offsets, each component comes from a gather of its own.
#define __SCATTERED(R, Name, Op, Sampler, Parameter, Arguments)                \
  R Name(Sampler sampler, Point at __UNPACK Parameter, Offset x, Offset y, Offset z, \
         Offset w) const {                                                     \
    return R(__LANE(R, Op, Arguments, x), __LANE(R, Op, Arguments, y),         \
             __LANE(R, Op, Arguments, z), __LANE(R, Op, Arguments, w));        \
  }
#define __LANE(R, Op, Arguments, Lane)                                         \
  op_resource_##Op<R, Self>(__handle, sampler.__handle, at, __UNPACK Arguments, Lane).Lane
#define __SCATTERED_COLOR(Color, Component)                                    \
  __SCATTERED(Four, Gather##Color, gather, SamplerState, (), (Component))      \
  __SCATTERED(float4, GatherCmp##Color, gather_cmp, SamplerComparisonState,    \
              (, float limit), (limit, Component))

//===--- Textures ---------------------------------------------------------===//

#define __MIPMAPPED(Class, Shape, D, C, Methods)                               \
  template <class T = float4> class Class {                                    \
    __TEXTURE(Class, __SRV Shape, D, C, made.mips.__held = made.__handle;)     \
    __SLICES(mips, load_level) __SAMPLES(C, __OFFSET) Methods                  \
    T Load(vector<int, C + 1> at, Offset offset = 0) const {                   \
      return op_resource_load_level<T, Self>(__handle, (Index)at, at[C], offset); \
    }                                                                          \
  };
#define __PLANE                                                                \
  __COMPARES(__OFFSET) __GATHERS(__OFFSET) __SCATTERED_COLOR(Red, 0)           \
  __SCATTERED_COLOR(Green, 1) __SCATTERED_COLOR(Blue, 2) __SCATTERED_COLOR(Alpha, 3)
__MIPMAPPED(Texture1D, __1D, 1, 1, __COMPARES(__OFFSET))
__MIPMAPPED(Texture1DArray, __1D __ARRAY, 1, 2, __COMPARES(__OFFSET))
__MIPMAPPED(Texture2D, __2D, 2, 2, __PLANE)
__MIPMAPPED(Texture2DArray, __2D __ARRAY, 2, 3, __PLANE)
__MIPMAPPED(Texture3D, __3D, 3, 3, )

#define __CUBES(Class, Shape, C, Extents)                                      \
  template <class T = float4> class Class {                                    \
    __TEXTURE(Class, __SRV Shape, 3, C, )                                      \
    static const int offset = 0;                                               \
    __SAMPLES(Extents, __NO_OFFSET) __COMPARES(__NO_OFFSET) __GATHERS(__NO_OFFSET) \
  };
__CUBES(TextureCube, __CUBE, 3, 2)
__CUBES(TextureCubeArray, __CUBE __ARRAY, 4, 3)

// A handle's type cannot say that it is multisampled, so the importer goes by the
// class's name.
#define __MULTISAMPLED(Class, Shape, C)                                        \
  template <class T = float4, int Samples = 0> class Class {                   \
    __TEXTURE(Class, __SRV Shape, 2, C, made.sample.__held = made.__handle;)   \
    __SLICES(sample, load_sample) __SIZE_AND_COUNT(C, ms, (), ())              \
    T Load(vector<int, C> at, int index, Offset offset = 0) const {            \
      return op_resource_load_sample<T, Self>(__handle, at, index, offset);    \
    }                                                                          \
  };
__MULTISAMPLED(Texture2DMS, __2D, 2)
__MULTISAMPLED(Texture2DMSArray, __2D __ARRAY, 3)

#define __WRITABLE(Class, Attributes, C)                                       \
  template <class T = float4> class Class {                                    \
    __TEXTURE(Class, Attributes, C, C, ) __SIZE(C)                             \
    using Texel = typename __place<T>::Reference;                              \
    Texel operator[](Index at) const { return op_resource_getpointer<Texel, Self>(__handle, at); } \
    T Load(Index at) const { return op_resource_getpointer<Texel, Self>(__handle, at); } \
  };
#define __WRITABLES(Prefix, Access)                                            \
  __WRITABLE(Prefix##Texture1D, Access __1D, 1)                                \
  __WRITABLE(Prefix##Texture1DArray, Access __1D __ARRAY, 2)                   \
  __WRITABLE(Prefix##Texture2D, Access __2D, 2)                                \
  __WRITABLE(Prefix##Texture2DArray, Access __2D __ARRAY, 3)                   \
  __WRITABLE(Prefix##Texture3D, Access __3D, 3)
__WRITABLES(RW, __UAV)
__WRITABLES(RasterizerOrdered, __ROV)

//===--- Byte-address buffers ---------------------------------------------===//

#define __WORD(T) op_resource_getpointer<typename __place<T>::Reference, Self>(__handle, at)
#define __ACCESSES(T, N)                                                       \
  T Load##N(uint at) const { return __WORD(T); }                               \
  T Load##N(uint at, out uint status) const { __LOAD_WITH_STATUS(T) }          \
  void Store##N(uint at, T value) const { __WORD(T) = value; }
#define __LOAD_WITH_STATUS(T)                                                  \
  status = op_resource_ismapped<bool, Self>(__handle, at);                     \
  return __WORD(T);

// `T` is the word's type. It may depend on `V`, the value's. Clang converts no `out`
// argument of a method, hence `O`.
#define __UPDATE(Name, Suffix, T)                                              \
  template <class V> void Name##Suffix(uint at, V value) const {               \
    hlslres::Name(__WORD(T), value);                                           \
  }                                                                            \
  template <class V, class O> void Name##Suffix(uint at, V value, out O original) const { \
    T old;                                                                     \
    hlslres::Name(__WORD(T), value, old);                                      \
    original = old;                                                            \
  }
#define __ATOMICS(Suffix, Signed, T)                                           \
  __UPDATE(InterlockedAdd, Suffix, T) __UPDATE(InterlockedAnd, Suffix, T)      \
  __UPDATE(InterlockedOr, Suffix, T) __UPDATE(InterlockedXor, Suffix, T)       \
  __UPDATE(InterlockedExchange, Suffix, T)                                     \
  template <class V> using Bound##Suffix = typename __choice<__one<V>::isSigned, Signed, T>::Type; \
  __UPDATE(InterlockedMin, Suffix, Bound##Suffix<V>)                           \
  __UPDATE(InterlockedMax, Suffix, Bound##Suffix<V>)                           \
  void InterlockedCompareStore##Suffix(uint at, T compare, T value) const {    \
    hlslres::InterlockedCompareStore(__WORD(T), compare, value);               \
  }                                                                            \
  template <class O>                                                           \
  void InterlockedCompareExchange##Suffix(uint at, T compare, T value, out O original) const { \
    T old;                                                                     \
    hlslres::InterlockedCompareExchange(__WORD(T), compare, value, old);       \
    original = old;                                                            \
  }

#define __BYTES(Class, Access)                                                 \
  class Class {                                                                \
    __RESOURCE(Class, Access [[hlsl::raw_buffer]] [[hlsl::contained_type(__byte)]], ) \
    __ACCESSES(uint, ) __ACCESSES(uint2, 2) __ACCESSES(uint3, 3) __ACCESSES(uint4, 4) \
    template <class T> T Load(uint at) const { return __WORD(T); }             \
    template <class T> T Load(uint at, out uint status) const { __LOAD_WITH_STATUS(T) } \
    template <class T> void Store(uint at, T value) const { __WORD(T) = value; } \
    template <class O> void GetDimensions(out O size) const {                  \
      size = op_resource_getdimensions_x<uint, Self>(__handle);                \
    }                                                                          \
    __ATOMICS(, int, uint) __ATOMICS(64, int64_t, uint64_t)                    \
    void InterlockedExchangeFloat(uint at, float value, out float original) const { \
      uint bits;                                                               \
      InterlockedExchange(at, asuint(value), bits);                            \
      original = asfloat(bits);                                                \
    }                                                                          \
    void InterlockedCompareStoreFloatBitwise(uint at, float compare, float value) const { \
      InterlockedCompareStore(at, asuint(compare), asuint(value));             \
    }                                                                          \
    void InterlockedCompareExchangeFloatBitwise(uint at, float compare, float value, \
                                                out float original) const {    \
      uint bits;                                                               \
      InterlockedCompareExchange(at, asuint(compare), asuint(value), bits);    \
      original = asfloat(bits);                                                \
    }                                                                          \
  };
__BYTES(RWByteAddressBuffer, __UAV)
__BYTES(RasterizerOrderedByteAddressBuffer, __ROV)

} // namespace hlsl::__whole
// clang-format on
