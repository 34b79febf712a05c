// RUN: hlslres-compile %s -T cs_6_5 --emit=hlslres -o - | FileCheck %s

// CHECK: hlslres.resource @Data : {{.*}} register <1> vk_binding <11>
namespace First { [[vk::binding(11)]] RWBuffer<float> Data : register(u1); }
// CHECK: hlslres.resource @Data_1 : {{.*}} named "Data" {{.*}} register <2> vk_binding <12>
namespace Second { [[vk::binding(12)]] RWBuffer<float> Data : register(u2); }

[numthreads(1, 1, 1)]
void main() { First::Data[0] = Second::Data[0]; }
