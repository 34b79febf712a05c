// RUN: hlslres-compile %s -T cs_6_5 --emit=hlslres -o - | FileCheck %s

// CHECK: hlslres.resource @Data : {{.*}} named "First::Data" {{.*}} register <1> vk_binding <11>
namespace First { [[vk::binding(11)]] RWBuffer<float> Data : register(u1); }
// CHECK: hlslres.resource @Data_1 : {{.*}} named "Second::Data" {{.*}} register <2> vk_binding <12>
namespace Second { [[vk::binding(12)]] RWBuffer<float> Data : register(u2); }

// The handles of an array say only its last name.
// CHECK: hlslres.resource {{.*}} range 2 named "First::Maps" {{.*}} unused
namespace First { RWStructuredBuffer<float> Maps[2]; }
// CHECK: hlslres.resource {{.*}} named "Second::Inner::Light"
namespace Second { namespace Inner { cbuffer Light { float power; } } }
// CHECK: hlslres.resource {{.*}} range 2 named "Second::Maps" {{.*}} vk_binding <20> d3d12
namespace Second { [[vk::binding(20)]] RWStructuredBuffer<float> Maps[2]; }
// CHECK: hlslres.resource {{.*}} range 3 named "Third::Maps" {{.*}} register <7> d3d12
namespace Third { RWStructuredBuffer<float> Maps[3] : register(u7); }

[numthreads(1, 1, 1)]
void main() {
  First::Data[0] = Second::Data[0] + Second::Maps[1][0] + Third::Maps[2][0] + Second::Inner::power;
}
