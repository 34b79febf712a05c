// For Direct3D, a change to or from minimum precision starts a row.
// RUN: %{run-both} --only dxil

// Vulkan has no such rule, and neither have real 16-bit types.
// DEFINE: %{import} = hlslres-compile %s -T cs_6_5 --emit=hlslres
// RUN: %{import} -spirv | FileCheck %s
// RUN: %{import} -enable-16bit-types | FileCheck %s
// CHECK: "Constants" {Gain: f{{16|32}} as min16, Bias: f32, Step: i{{16|32}} as signed|min16, Pair:

typedef min16float Small;
struct Inner { float wide; min16float narrow; };

cbuffer Constants : register(b0) {
  min16float Gain;
  float Bias;
  min16int Step;
  min16uint2 Pair;
  Small Aliased;
  half Half;
  float Table[2];
  min16float AfterTable;
  min16float Levels[1];
  min16float AfterLevels;
  Inner Nested;
  float AfterNested;
  vector<min16float, 2> Generic;
}
float Loose;
min16float LooseSmall;
RWStructuredBuffer<float> Out : register(u2);

[numthreads(1, 1, 1)]
void main() {
  float values[] = {Gain, Bias, Step, Pair.x, Pair.y, Aliased, Half, Table[1], AfterTable, Levels[0],
                    AfterLevels, Nested.wide, Nested.narrow, AfterNested, Generic.y, Loose, LooseSmall};
  for (uint index = 0; index < 17; ++index)
    Out[index] = values[index];
}

// JOB: ConstantBuffer Constants b0 : f32 1 _*3  2 _*3  i32 3 4 5 f32 6  7 _*3  _*4  8 _*3  9 _*3  10 11 _ _  12 13 14 _  _ 15 _ _
// JOB: ConstantBuffer Globals b1 : f32 16 _*3  17 _*3
// JOB: RWStructuredBuffer Out u2 : f32 _*17
// JOB: expect Out : f32 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17
