// Two triangles cover the pixel, and each sees what the one before has written.
// RUN: %{run-both} --draw

RasterizerOrderedTexture2D<uint> Digits : register(u1);
RasterizerOrderedByteAddressBuffer Sum : register(u2);

void vertexMain(float3 corner : POSITION, out float4 position : SV_Position,
                out nointerpolation uint digit : DIGIT) {
  position = float4(corner.xy, 0, 1);
  digit = corner.z;
}

float4 pixelMain(float4 position : SV_Position, nointerpolation uint digit : DIGIT) : SV_Target {
  Digits[position.xy] = 10 * Digits[position.xy] + digit;
  Sum.Store(0, 2 * Sum.Load(0) + digit);
  return digit;
}

// JOB: draw 6
// JOB: VertexBuffer Corners location=0 format=f32x3 : -1 1 3  3 1 3  -1 -3 3   -1 1 4  3 1 4  -1 -3 4
// JOB: RWTexture2D Digits u1 format=u32 size=1x1 : 2
// JOB: RWByteAddressBuffer Sum u2 : 1
// JOB: RenderTarget Color format=f32 size=1x1
// JOB: expect Digits : 234
// JOB: expect Sum : 14
