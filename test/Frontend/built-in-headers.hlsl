// RUN: hlslres-compile %s -T ps_6_2 -WX -Fo %t.dxil -Fc - -MD -MF %t.d | FileCheck %s
// RUN: hlslres-compile %s -T ps_6_2 -WX -enable-16bit-types -Fo %t.dxil
// RUN: not grep type_traits %t.d
// RUN: not hlslres-compile %s -T ps_6_2 -DPAST_END -Fo %t.none 2>&1 | grep "error: no matching function for call to 'slice'"

// A file of that name goes first.
// RUN: rm -rf %t && mkdir %t && echo '#error the own one' > %t/type_traits
// RUN: not hlslres-compile %s -T ps_6_2 -I %t -Fo %t.none 2>&1 | grep "error: the own one"

// A matrix needs the capability of its components, and brings Vulkan's memory model.
// RUN: hlslres-compile %s -T cs_6_2 -E narrow -enable-16bit-types -spirv -fspv-target-env=vulkan1.3 -Fc - | FileCheck %s --check-prefix=NARROW
// NARROW: spirv.module Logical Vulkan requires {{.*}}Float16, Int16

#include <type_traits>
#include <vector_utils>
#include <enable_if>

using namespace hlsl;
_Static_assert(is_same<int, int>::value && !is_same<int, uint>::value, "");
_Static_assert(is_signed<float>::value && is_signed<int64_t>::value && !is_signed<uint64_t>::value, "");
_Static_assert(is_arithmetic<half>::value && is_arithmetic<uint>::value, "");
_Static_assert(!is_arithmetic<bool>::value && !is_arithmetic<float2>::value, "");
_Static_assert(is_vector<float1>::value && !is_vector<float>::value && !is_vector<float2x2>::value, "");
_Static_assert(is_arithmetic_vector<int3>::value && is_arithmetic_vector<double>::value, "");
_Static_assert(!is_arithmetic_vector<bool2>::value, "");
_Static_assert(is_same<strip_vector_type<uint2>::type, enable_if<true, uint>::type>::value, "");
#ifdef __HLSL_ENABLE_16_BIT
_Static_assert(is_arithmetic<int16_t>::value && !is_signed<uint16_t>::value, "");
#endif

// CHECK: i8 0, float 3.0
// CHECK: i8 1, float 4.0
// CHECK: i8 2, float 1.0
float3 main() : SV_Target {
  float4 all = {1, 2, 3, 4};
#ifdef PAST_END
  slice<3, 2>(all);
#endif
  return float3(slice<2, 2>(all), slice<1>(all));
}

#ifdef __spirv__
#include "vk/khr/cooperative_matrix.h"
RWStructuredBuffer<uint> Words;
[numthreads(8, 1, 1)] void narrow() {
  const vk::CooperativeMatrixLayout byRows = vk::CooperativeMatrixLayoutRowMajorKHR;
  auto halves = vk::khr::CooperativeMatrixA<half, vk::ScopeSubgroup, 8, 8>::Load<byRows>(Words, 0, 4);
  halves.cast<int16_t>().Store<byRows>(Words, 0, 4);
}
#endif
