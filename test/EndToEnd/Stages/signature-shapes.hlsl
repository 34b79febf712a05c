// RUN: %{run-both} --draw

struct Varyings {
  float4 position : SV_Position;
  nointerpolation float3x2 frames[2] : FRAME;
  nointerpolation float2 grid[2][2] : GRID;
  nointerpolation bool2 flags : FLAGS;
  nointerpolation uint index : INDEX;
};

Varyings vertexMain(float2 position : POSITION) {
  Varyings result;
  result.position = float4(position, 0, 1);
  result.frames[0] = float3x2(1, 2, 3, 4, 5, 6);
  result.frames[1] = float3x2(7, 8, 9, 10, 11, 12);
  for (int i = 0; i < 4; ++i)
    result.grid[i / 2][i % 2] = float2(20 + i, 30 + i);
  result.flags = bool2(false, true);
  result.index = 1;
  return result;
}

float4 pixelMain(Varyings pixel) : SV_Target {
  return float4(pixel.frames[pixel.index][2][0], pixel.frames[0][1][pixel.index],
                pixel.grid[pixel.index][0].y, pixel.flags.x + 2.0 * pixel.flags.y);
}

// JOB: draw 3
// JOB: VertexBuffer Position location=0 format=f32x2 : -1 1  3 1  -1 -3
// JOB: RenderTarget Color format=f32x4 size=1x1
// JOB: expect Color : f32 11 4 32 2
