// RUN: hlslres-compile %s -T ps_6_0 -WX -DMINOR=-1 -Fo %t.dxil
// RUN: hlslres-compile %s -T ps_6_0 -DMINOR=0 -spirv -Fo %t.spv
// RUN: hlslres-compile %s -T ps_6_0 -DMINOR=4 -spirv -fspv-target-env=vulkan1.1spirv1.4 -Fo %t.spv
// RUN: hlslres-compile %s -T ps_6_0 -DMINOR=6 -spirv -fspv-target-env=vulkan1.4 -Fo %t.spv

// A source that asks only for the version is still read once for each target.
// RUN: not hlslres-compile %s -T ps_6_0 -DMINOR=-1 -fspv-target-env=vulkan1.2 -Fo %t.dxil -Fspv %t.spv 2>&1 | grep "error: .*another version"

#ifdef __SPIRV_MAJOR_VERSION__
_Static_assert(__SPIRV_MAJOR_VERSION__ == 1 && __SPIRV_MINOR_VERSION__ == MINOR, "another version");
#else
_Static_assert(MINOR == -1, "no version");
#endif
_Static_assert(__clang_major__ == 3 && __GNUC__ == 4 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "");

// RUN: hlslres-compile %s -T ps_6_0 -DMINOR=-1 -Fc - | FileCheck %s
// CHECK: i8 0, i32 2139095039)
// CHECK: i8 1, i32 8388608)
// CHECK: i8 2, i32 872415232)
uint3 main() : SV_Target { return asuint(float3(__FLT_MAX__, __FLT_MIN__, __FLT_EPSILON__)); }
