// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=vs,gs,ps

// Without the cut, the two strips would cover the middle pixel too.

struct Corner { float4 position : SV_Position; float value : VALUE; };

Corner vertexMain(uint id : SV_VertexID) {
  Corner made = {float4(0, 0, 0, 1), id + 1};
  return made;
}

[maxvertexcount(8)]
void geometryMain(triangleadj Corner corners[6], inout TriangleStream<Corner> stream) {
  for (uint side = 0; side < 2; ++side) {
    for (uint corner = 0; corner < 4; ++corner) {
      Corner made = corners[4 * side + corner % 2];
      made.position.xy = float2((2.0 * side + corner % 2) * 2 / 3 - 1, corner / 2 ? -1 : 1);
      stream.Append(made);
    }
    stream.RestartStrip();
  }
}

float pixelMain(Corner corner) : SV_Target { return corner.value; }

// JOB: draw 6 stages=vs,gs,ps primitive=6
// JOB: RenderTarget Color format=f32 size=3x1
// JOB: expect Color tolerance=0.01 : f32 1.5 0 5.5
