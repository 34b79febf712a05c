// As with DXC, a base is laid out as a first member: Vulkan pads it.
// RUN: %{run-both}

struct Base { uint first; };
struct Derived : Base { uint second; };
cbuffer Frame : register(b0) { Derived Value; }
RWStructuredBuffer<uint> Out : register(u1);

[numthreads(1, 1, 1)]
void main() { Out[0] = 10 * Value.first + Value.second; }

// JOB: d3d12 ConstantBuffer Frame b0 : 1 2 _ _
// JOB: vulkan ConstantBuffer Frame b0 : 1 _ _ _  2 _ _ _
// JOB: RWStructuredBuffer Out u1 : 0
// JOB: expect Out : 12
