// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=vs,ps --model=6_6

struct Corner { float4 position : SV_Position; float2 place : PLACE; };

Corner vertexMain(float2 corner : POSITION) {
  Corner made = {float4(corner, 0, 1), 8 * corner};
  return made;
}

float4 pixelMain(Corner corner) : SV_Target {
  float2 snapped = EvaluateAttributeSnapped(corner.place, int2(4, -2));
  return float4(snapped, EvaluateAttributeCentroid(corner.place.x), IsHelperLane());
}

// JOB: draw 3
// JOB: VertexBuffer Position location=0 format=f32x2 : -1 1  3 1  -1 -3
// JOB: RenderTarget Color size=1x1
// JOB: expect Color tolerance=0.01 : f32 4 2 0 0
