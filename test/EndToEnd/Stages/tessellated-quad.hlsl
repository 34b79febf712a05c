// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=vs,hs,ds,ps

// Every kind of value that a patch has reaches a pixel.

struct Input { float2 corner : CORNER; float weight : WEIGHT; };
struct Control { float2 corner : CORNER; float2 extra : EXTRA; };
struct Constants {
  float edges[4] : SV_TessFactor;
  float insides[2] : SV_InsideTessFactor;
  float first : FIRST;
  float2 second[2] : SECOND;
};
struct Shaded { float4 position : SV_Position; float4 color : COLOR; };

Input vertexMain(uint id : SV_VertexID) {
  Input made = {float2(id % 2 ? 1 : -1, id / 2 % 2 ? -1 : 1), id + 1};
  return made;
}

Constants makeConstants(InputPatch<Input, 5> inputs, const OutputPatch<Control, 4> outputs, uint patch : SV_PrimitiveID) {
  Constants made = {2, 3, 4, 5, 3, 2, inputs[4].weight + patch, 0, 0, 0, 0};
  for (uint index = 0; index < 4; ++index)
    made.second[index / 2][index % 2] = outputs[index].extra.y;
  return made;
}

[domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(4)]
[patchconstantfunc("makeConstants")]
Control hullMain(InputPatch<Input, 5> inputs, uint id : SV_OutputControlPointID) {
  Control made = {inputs[id].corner, float2(id, 10 * inputs[3 - id].weight)};
  return made;
}

[domain("quad")]
Shaded domainMain(Constants constants, float2 uv : SV_DomainLocation, const OutputPatch<Control, 4> patch) {
  float2 corner = lerp(lerp(patch[0].corner, patch[1].corner, uv.x), lerp(patch[2].corner, patch[3].corner, uv.x), uv.y);
  Shaded made = {float4(corner, 0, 1), uv, constants.first + 10 * constants.edges[3] + 100 * constants.insides[0],
                 constants.second[0].y + constants.second[1].x / 10 + patch[3].extra.x / 10};
  return made;
}

float4 pixelMain(Shaded shaded, bool isFront : SV_IsFrontFace) : SV_Target { return isFront ? shaded.color : -1; }

// JOB: draw 5 stages=vs,hs,ds,ps primitive=5
// JOB: RenderTarget Color size=2x2
// JOB: expect Color tolerance=0.01 : f32 0.25 0.25 355 32.3  0.75 0.25 355 32.3  0.25 0.75 355 32.3  0.75 0.75 355 32.3
