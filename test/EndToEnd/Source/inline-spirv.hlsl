// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=cs --only=spirv

RWStructuredBuffer<uint> Out : register(u0);

[[vk::ext_instruction(/*OpBitReverse*/ 204)]] uint reverse(uint value);
[[vk::ext_instruction(/*UMax*/ 41, "GLSL.std.450")]] uint greater(uint a, uint b);
[[vk::ext_instruction(/*OpCompositeExtract*/ 81)]] uint pick(uint3 lanes, [[vk::ext_literal]] uint lane);
[[vk::ext_instruction(/*OpStore*/ 62)]] void put([[vk::ext_reference]] uint place, uint value);
[[vk::ext_builtin_input(/*NumWorkgroups*/ 24)]] static const uint3 Groups;

typedef vk::SpirvOpaqueType</*OpTypeVector*/ 23, uint, vk::Literal<vk::integral_constant<uint, 2> > > Pair;
[[vk::ext_instruction(/*OpCompositeConstruct*/ 80)]] Pair join(uint a, uint b);
[[vk::ext_instruction(/*OpCompositeExtract*/ 81)]] uint part(Pair pair, [[vk::ext_literal]] uint lane);

[[vk::ext_instruction(/*OpAtomicIAdd*/ 234)]] uint add([[vk::ext_reference]] uint place, uint scope, uint order, uint value);
[[vk::ext_storage_class(/*Workgroup*/ 4)]] static uint2 Shared;

using Byte [[vk::ext_capability(/*Int8*/ 39), vk::ext_capability(/*StorageBuffer8BitAccess*/ 4448)]] =
    vk::SpirvType</*OpTypeInt*/ 21, 1, 1, vk::Literal<vk::integral_constant<uint, 8> >, vk::Literal<vk::integral_constant<uint, 0> > >;
[[vk::ext_instruction(/*OpUConvert*/ 113)]] Byte narrow(uint value);
[[vk::ext_instruction(/*OpUConvert*/ 113)]] vk::ext_result_id<uint> widen(Byte value);
struct Packed { Byte bytes[3]; Byte last; uint word; };
RWStructuredBuffer<Packed> Items : register(u1);

[numthreads(1, 1, 1)]
void main() {
  uint local = 1;
  put(local, 8);
  Pair pair = join(3, local);
  Out[0] = reverse(1);
  Out[1] = greater(local, 5);
  Out[2] = pick(Groups, 1);
  Out[3] = part(pair, 1) + 1;

  Out[4] = 1;
  uint before = Out[4];
  add(Out[4], vk::DeviceScope, 0, 20);
  Shared.y = Out[4] + before;
  add(Shared.y, vk::WorkgroupScope, 0, 300);
  Out[5] = Shared.y;

  Packed item = Items[0];
  item.word = widen(item.bytes[local - 6]);
  Byte chosen;
  if (Out[1] == 8)
    chosen = narrow(0x177);
  item.last = Out[2] ? chosen : item.last;
  Items[1] = item;
}

// JOB: dispatch 1 1 1
// JOB: RWStructuredBuffer Out u0 : 0*6
// JOB: RWStructuredBuffer Items u1 : u8 1 2 3 4 u32 5  0 0
// JOB: expect Out : 0x80000000 8 1 9 21 322
// JOB: expect Items : u8 1 2 3 4 u32 5  u8 1 2 3 0x77 u32 3
