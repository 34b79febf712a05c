// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=vs,gs,ps
// RUN: sed 's/primitive=2/primitive=5/' %s > %t.job
// RUN: not %{on-newer-lavapipe} hlslres-vulkan-run %t.job %t.0.vs.spirv %t.0.gs.spirv %t.0.ps.spirv 2>&1 \
// RUN:   | grep "on Vulkan, only a hull shader takes a patch"

// Each instance of each line covers one pixel with a strip.

struct Point { float4 values : VALUES; float2 pair[2] : PAIR; };
struct Corner { float4 position : SV_Position; nointerpolation float4 color : COLOR; };

Point vertexMain(uint id : SV_VertexID) {
  Point made = {float4(id, 10 * id, 0, 0), float2(1, 2), float2(3, 100 + id)};
  return made;
}

void addPixel(inout TriangleStream<Corner> stream, uint2 pixel, float4 color) {
  for (uint corner = 0; corner < 4; ++corner) {
    Corner made = {float4(pixel.x - 1.0 + corner % 2, 1.0 - pixel.y - corner / 2, 0, 1), color};
    stream.Append(made);
  }
  stream.RestartStrip();
}

[maxvertexcount(4)] [instance(2)]
void geometryMain(line Point ends[2], uint primitive : SV_PrimitiveID, uint instance : SV_GSInstanceID,
                  inout TriangleStream<Corner> stream) {
  addPixel(stream, uint2(instance, primitive),
           float4(ends[0].values.x, ends[1].values.y, ends[instance].pair[primitive].y, instance));
}

float4 pixelMain(Corner corner, bool isFront : SV_IsFrontFace) : SV_Target { return isFront ? corner.color : -1; }

// JOB: draw 4 stages=vs,gs,ps primitive=2
// JOB: RenderTarget Color size=2x2
// JOB: expect Color : f32 0 10 2 0  0 10 2 1  2 30 102 0  2 30 103 1
