// A loop that needs only some lanes of each vector reads the right ones.
// RUN: %{run-both}
// RUN: hlslres-compile %s -T cs_6_5 -spirv --emit spirv -o - | FileCheck %s
// CHECK-NOT: spirv.Load "StorageBuffer" {{.*}} : vector

struct Shape { column_major float2x2 columns; row_major float2x2 rows; float4 size; bool4 flags; };

StructuredBuffer<Shape> Shapes : register(t0);
RWStructuredBuffer<float> Out : register(u1);

[numthreads(1, 1, 1)]
void main() {
  float4 sum = 0;
  float picked = 0;
  for (uint i = 0; i < uint(Out[0]); ++i) {
    Shape shape = Shapes[i];
    sum += shape.size;
    picked += shape.flags.z ? shape.columns[1][0] : shape.rows[1][0];
  }
  Out[1] = sum.y;
  Out[2] = sum.w;
  Out[3] = picked;
}

// JOB: StructuredBuffer Shapes t0 : f32 1 2 3 4  5 6 7 8  9 10 11 12 u32 0 0 1 0
// JOB:   f32 100 200 300 400  500 600 700 800  20 40 60 80 u32 1 1 0 1
// JOB: RWStructuredBuffer Out u1 : f32 2 0 0 0
// JOB: expect Out : f32 2 50 92 702
