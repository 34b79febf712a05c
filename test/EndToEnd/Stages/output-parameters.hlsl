// RUN: %{run-both} --draw

struct Varyings {
  nointerpolation float2 uv : TEXCOORD0;
  nointerpolation float2x2 frame : FRAME;
};

float4 vertexMain(float2 position : POSITION, inout nointerpolation float shade : SHADE,
                  out Varyings varyings, out nointerpolation int steps[2] : STEP) : SV_Position {
  shade *= 2;
  varyings.uv = float2(3, 4);
  varyings.frame = float2x2(5, 6, 7, 8);
  steps[0] = -1;
  steps[1] = -2;
  if (position.x > 0)
    return float4(position, 0, 1);
  return float4(position, 0.5, 1);
}

struct Targets { float4 color : SV_Target0; };

void pixelMain(float4 position : SV_Position, nointerpolation float shade : SHADE, in Varyings varyings,
               nointerpolation int steps[2] : STEP, out Targets targets, out int second : SV_Target1) {
  targets.color = float4(shade, varyings.uv, varyings.frame[1][0]);
  second = steps[1];
}

// JOB: draw 3
// JOB: VertexBuffer Position location=0 format=f32x2 : -1 1  3 1  -1 -3
// JOB: VertexBuffer Shade location=1 format=f32 : 0.25*3
// JOB: RenderTarget Color location=0 format=f32x4 size=1x1
// JOB: RenderTarget Second location=1 format=i32 size=1x1
// JOB: expect Color : f32 0.5 3 4 7
// JOB: expect Second : i32 -2
