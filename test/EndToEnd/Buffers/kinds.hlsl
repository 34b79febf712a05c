// RUN: %{run-both} --model=6_0
// RUN: %{run-both-from-ir} --model=6_0
// RUN: %{run-both} --model=6_6

Buffer<int2> Pairs : register(t0);
StructuredBuffer<float> Weights : register(t1, space1);
RWBuffer<float4> Colors : register(u2);
RWStructuredBuffer<uint> Sizes : register(u3);
cbuffer Constants : register(b4) { float Scale; }

[numthreads(2, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Colors[id.x] = float4(Pairs[id.x], Weights[id.x] * Scale, Colors[id.x].w + 1);
  if (id.x == 0) {
    uint count, stride;
    Pairs.GetDimensions(count);
    Sizes[0] = count;
    Weights.GetDimensions(count, stride);
    Sizes[1] = count;
    Sizes[2] = stride;
  }
}

// JOB: dispatch 2 1 1
// JOB: Buffer Pairs t0 format=i32x2 : 1 -2 3 -4 5 -6 7 -8
// JOB: StructuredBuffer Weights t1 space=1 : f32 0.5 1 1.5 2 2.5
// JOB: RWBuffer Colors u2 format=f32x4 : 0 0 0 10 0 0 0 20 0 0 0 30 0 0 0 40
// JOB: RWStructuredBuffer Sizes u3 : 0*3
// JOB: ConstantBuffer Constants b4 : f32 4 _*3
// JOB: expect Colors : f32 1 -2 2 11  3 -4 4 21  5 -6 6 31  7 -8 8 41
// JOB: expect Sizes : 4 5 4
