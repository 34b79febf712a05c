// Functions that a target has no single instruction for.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}

StructuredBuffer<float4> In : register(t0);
RWStructuredBuffer<float4> Out : register(u1);
RWStructuredBuffer<int4> Whole : register(u2);

[numthreads(1, 1, 1)]
void main() {
  float4 a = In[0], b = In[1];
  Out[0] = float4(exp(a.x), log(a.y), log10(a.w), pow(a.y, a.z));
  Out[1] = atan2(b, b.yxwz * float4(1, 1, -1, 1));
  Out[2] = fmod(b, a.yyyy);
  Out[3] = float4(cross(a.xyz, b.xyz), length(a.zw));
  Out[4] = float4(normalize(a.zw), smoothstep(a.x, a.z, a.y), lerp(a.x, a.z, 0.25));
  Out[5] = float4(round(b.z), frac(b.z), reflect(a.xy, float2(0, 1)));
  int4 n = (int4)b;
  Whole[0] = n % 2;
  Whole[1] = sign(n) * 10 + abs(n);
  Whole[2] = (int4)firstbithigh(n);
  Whole[3] = int4(firstbitlow(n.z), countbits(n.x), reversebits((uint)n.y) >> 28, n.y << 33);
}

// JOB: StructuredBuffer In t0 : f32 1 2 3 4  -3 3 -2.5 0
// JOB: RWStructuredBuffer Out u1 : 0*24
// JOB: RWStructuredBuffer Whole u2 : 0*16
// JOB: expect Out tolerance=0.001 : f32 2.71828 0.69315 0.60206 8
// JOB:   -0.78540 2.35619 -1.57080 3.14159  -1 1 -0.5 0  -14 -6.5 9 5
// JOB:   0.6 0.8 0.5 1.5  -2 0.5 1 -2
// JOB: expect Whole : i32 -1 1 0 0  -7 13 -8 0  1 1 0 -1  1 31 12 6
