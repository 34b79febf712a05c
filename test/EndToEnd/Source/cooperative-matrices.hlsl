// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=cs --only=spirv

#include <vk/khr/cooperative_matrix.h>

StructuredBuffer<float> Ramp : register(t0);
globallycoherent RWStructuredBuffer<float> Products : register(u1);
RWStructuredBuffer<int> Integers : register(u2);
groupshared float tile[64];

static const vk::CooperativeMatrixLayout byRows = vk::CooperativeMatrixLayoutRowMajorKHR,
                                         byColumns = vk::CooperativeMatrixLayoutColumnMajorKHR;
using Floats = vk::khr::CooperativeMatrixAccumulator<float, vk::ScopeSubgroup, 8, 8>;
using Ints = vk::khr::CooperativeMatrixAccumulator<int, vk::ScopeSubgroup, 8, 8>;

[numthreads(8, 1, 1)]
void main() {
  // Each row of the ramp is 0 to 7, so its product with its transpose is 140 everywhere.
  auto left = vk::khr::CooperativeMatrixA<float, vk::ScopeSubgroup, 8, 8>::Load<byRows>(Ramp, 0, 8);
  auto right = vk::khr::CooperativeMatrixB<float, vk::ScopeSubgroup, 8, 8>::Load<byColumns>(Ramp, 0, 8);
  Floats product = cooperativeMatrixMultiplyAdd(left, right, Floats::Splat(0.5));
  product.Store<byRows>(vk::GetGroupSharedAddress(tile[0]), 8);
  GroupMemoryBarrierWithGroupSync();
  Floats again = Floats::Load<byRows>(vk::GetGroupSharedAddress(tile[0]), 8);
  again = (again * 2.0 - Floats::Splat(1)) / Floats::Splat(16);
  again.CoherentStore<byRows>(Products, 0, 8);

  Ints whole = again.negate().cast<int>() / Ints::Splat(2);
  for (uint index = 0; index < Ints::GetLength(); ++index)
    whole.Set(whole.Get(index) + 1, index);
  whole = whole * whole + Ints::Load<vk::MemoryAccessNontemporalMask, byRows>(Integers, 0, 8);
  whole.Store<byRows>(Integers, 0, 8);
}

// JOB: dispatch 1 1 1
// JOB: StructuredBuffer Ramp t0 : f32 0 1 2 3 4 5 6 7  0 1 2 3 4 5 6 7  0 1 2 3 4 5 6 7  0 1 2 3 4 5 6 7  0 1 2 3 4 5 6 7  0 1 2 3 4 5 6 7  0 1 2 3 4 5 6 7  0 1 2 3 4 5 6 7
// JOB: RWStructuredBuffer Products u1 : 0*64
// JOB: RWStructuredBuffer Integers u2 : 100*32 200*32
// JOB: expect Products : f32 17.5*64
// JOB: expect Integers : 149*32 249*32
