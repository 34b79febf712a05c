// RUN: %{run-both} --draw

bool3 vertexMain(float2 corner : POSITION, out float4 position : SV_Position) : FLAGS {
  position = float4(corner, 0, 1);
  return bool3(true, false, true);
}

float4 pixelMain(nointerpolation bool3 flags : FLAGS) : SV_Target { return float4(flags, 5); }

// JOB: draw 3
// JOB: VertexBuffer Position location=0 format=f32x2 : -1 1  3 1  -1 -3
// JOB: RenderTarget Color format=f32x4 size=1x1
// JOB: expect Color : f32 1 0 1 5
