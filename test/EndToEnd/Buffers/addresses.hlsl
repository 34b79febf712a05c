// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=cs --only=spirv

struct Node { float3 place; uint count; };
struct Roots { uint64_t address; };
[[vk::push_constant]] Roots Given;

[numthreads(1, 1, 1)]
void main() {
  vk::BufferPointer<Node> first = vk::BufferPointer<Node>(Given.address);
  first.Get().count += first.Get().place.y;
  Node second = vk::RawBufferLoad<Node>(Given.address + 16, 16);
  vk::RawBufferStore<float2>(Given.address + 32, second.place.zx + second.count, 8);
}

// JOB: PushConstants Given b0 : u64 0
// JOB: RWByteAddressBuffer Nodes u0 address-in=Given : f32 1 2 3 u32 4  f32 5 6 7 u32 10  f32 0 0
// JOB: expect Nodes : f32 1 2 3 u32 6  f32 5 6 7 u32 10  f32 17 15
