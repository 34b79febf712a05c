// RUN: %{run-both} -Wno-return-type -Wno-conversion

cbuffer Frame : register(b0) {
  uniform matrix Columns;
  row_major matrix Rows;
}
extern uniform StructuredBuffer<vector> In : register(t1);
RWStructuredBuffer<float> Out : register(u2);

namespace own {
typedef uint sampler;
sampler halve(sampler value) { return value / 2; }
}

float pick(uint which) {
  if (which == 1)
    return 7;
  Out[5] = 8;
}

[numthreads(1, 1, 1)]
void main() {
  vector values = In[0];
  Out[0] = mul(Columns, float4(0, 1, 0, 0)).x;
  Out[1] = mul(Rows, float4(0, 1, 0, 0)).x;
  Out[2] = pick(values.x);
  pick(values.y);
  uint whole = values.z;
  whole *= values.wzyx;
  Out[3] = own::halve(whole);
  float matrix = 2;
  Out[4] = matrix * values.w;
}

// JOB: ConstantBuffer Frame b0 : f32 0 1 2 3  4 5 6 7  0*8  0 1 2 3  4 5 6 7  0*8
// JOB: StructuredBuffer In t1 : f32 1 2 6 0.5
// JOB: RWStructuredBuffer Out u2 : f32 0*6
// JOB: expect Out : f32 4 1 7 1 1 8
