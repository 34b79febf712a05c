// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=cs --only=spirv

RWStructuredBuffer<uint> Out : register(u0);
RWBuffer<uint> Texels : register(u1);

struct Carried { uint sum, carry; };
[[vk::ext_instruction(/*OpIAddCarry*/ 149)]] Carried addWide(uint a, uint b);
[[vk::ext_instruction(/*OpCompositeExtract*/ 81)]] uint pick(uint items[3], [[vk::ext_literal]] uint index);
[[vk::ext_instruction(/*OpTranspose*/ 84)]] float3x2 flip(float2x3 rows);
[[vk::ext_instruction(/*OpAtomicIAdd*/ 234)]] uint add([[vk::ext_reference]] uint place, uint scope, uint order, uint value);

[[vk::ext_type_def(0, /*OpTypeInt*/ 21)]] void defineWord([[vk::ext_literal]] uint bits, [[vk::ext_literal]] uint sign);
[[vk::ext_type_def(1, /*OpTypeArray*/ 28)]] void definePair([[vk::ext_reference]] vk::ext_type<0> element, uint count);
[[vk::ext_instruction(/*OpCompositeConstruct*/ 80)]] vk::ext_type<1> join(uint a, uint b);
[[vk::ext_instruction(/*OpCompositeExtract*/ 81)]] uint part(vk::ext_type<1> pair, [[vk::ext_literal]] uint index);

using Byte = vk::SpirvType</*OpTypeInt*/ 21, 1, 1, vk::Literal<vk::integral_constant<uint, 8> >, vk::Literal<vk::integral_constant<uint, 0> > >;
struct Packed { Byte bytes[5]; uint word; };

// The size of the group is a specialization constant, whatever `numthreads` says.
[[vk::constant_id(0)]] const int Width = 3;

[numthreads(1, 1, 1)]
void main(uint thread : SV_GroupIndex, [[vk::ext_decorate(/*BuiltIn*/ 11, /*NumWorkgroups*/ 24)]] uint3 groups : GROUPS,
          [[vk::builtin("DeviceIndex")]] uint device : DEVICE) {
  vk::ext_execution_mode_id(/*LocalSizeId*/ 38, Width, 1, 1);
  add(Texels[1], vk::DeviceScope, 0, 10 + thread);
  if (thread != 0)
    return;
  Carried wide = addWide(0xFFFFFFFE, Out[0]);
  uint items[] = {wide.sum, wide.carry, groups.y};
  float3x2 flipped = flip(float2x3(1, 2, 3, 4, 5, Out[0]));

  defineWord(32, 0);
  vk::ext_type<0> word;
  definePair(word, 2);
  vk::ext_type<1> pair = join(8, 9);

  Out[0] = pick(items, 0) + 10 * pick(items, 1) + 100 * pick(items, 2);
  Out[1] = 10 * flipped[2][0] + flipped[2][1];
  Out[2] = part(pair, 1) + device;
  Out[3] = sizeof(Packed);
}

// JOB: dispatch 1 1 1
// JOB: RWStructuredBuffer Out u0 : 7 0 0 0
// JOB: RWBuffer Texels u1 format=u32 : 1 2
// JOB: expect Out : 115 37 9 12
// JOB: expect Texels : 1 35
