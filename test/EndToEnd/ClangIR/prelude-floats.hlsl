// RUN: %{run-both}
// RUN: %{run-both-from-ir}

// The prelude's own formulas and conversions. In[] is 2, -3, 0.5, 10.
StructuredBuffer<float4> In : register(t0);
RWStructuredBuffer<float4> Out : register(u1);

// A shader's own overloads stand beside the prelude's.
struct Range { float low, high; };
float lerp(Range range, float t) { return lerp(range.low, range.high, t); }

[numthreads(1, 1, 1)]
void main() {
  float4 v = In[0];
  float4 whole, exponent;
  Range range = {v.x, v.w}, other = {0, 1};
  Out[0] = clamp(v, 0, 3) + max(1, v.y);
  Out[1] = lerp(0, v, 0.5) * step(1, v);
  Out[2] = modf(v * 0.75, whole);
  Out[3] = whole;
  Out[4] = abs(frexp(v, exponent));
  Out[5] = exponent;
  Out[6] = float4(fmod(v.y, 2), ldexp(v.x, 3), rcp(v.z), dot(v.xy, v));
  Out[7] = float4(distance(v.x, v.y), lerp(select(v.x > 0, range, other), 0.25), sign(v.y), isfinite(v.x));
  Out[8] = select(v > 1, v, -1);
  Out[9] = lit(v.x, v.z, 2) + dst(v, v);
  Out[10] = faceforward(v, v, v);
}

// JOB: StructuredBuffer In t0 : f32 2 -3 0.5 10
// JOB: RWStructuredBuffer Out u1 : f32 0*44
// JOB: expect Out tolerance=0.0001 : f32 3 1 1.5 4  1 0 0 5  0.5 -0.25 0.375 0.5  1 -2 0 7
// JOB:   0.5 0.75 0.5 0.625  2 2 0 4  -1 16 2 13  5 4 -1 1  2 -1 -1 10  2 11 0.75 11  -2 3 -0.5 -10
