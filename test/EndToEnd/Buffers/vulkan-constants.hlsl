// RUN: %{run-both} --only=spirv
// RUN: %{run-both-from-ir} --only=spirv

struct Push { float scale; uint2 pair; };
[[vk::push_constant]] Push Pushed;
[[vk::constant_id(7)]] const uint Given = 1;
[[vk::constant_id(8)]] const uint Default = 2;
RWStructuredBuffer<uint> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Pushed.scale * Pushed.pair.y;
  Out[1] = Given;
  Out[2] = Default;
}

// JOB: PushConstants Pushed b0 : f32 1.5 u32 2 4 _
// JOB: specialize 7 : 70
// JOB: RWStructuredBuffer Out u0 : 0*3
// JOB: expect Out : 6 70 2
