// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=vs,hs,ds

// The first factor counts the lines, and the second cuts each. A mark is a twelfth.

RWStructuredBuffer<uint> Marks : register(u0);

struct Control { float value : VALUE; };
struct Constants { float edges[2] : SV_TessFactor; };

Control vertexMain() { return (Control)1; }

Constants makeConstants() {
  Constants made = {3, 4};
  return made;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(1)]
[patchconstantfunc("makeConstants")]
Control hullMain(InputPatch<Control, 1> inputs) { return inputs[0]; }

void mark(uint edge, float along) { InterlockedOr(Marks[edge], 1u << uint(round(12 * along))); }

[domain("isoline")]
float4 domainMain(Constants constants, float2 at : SV_DomainLocation) : SV_Position {
  mark(0, at.x);
  mark(1, at.y);
  return 0;
}

// JOB: draw 1 stages=vs,hs,ds primitive=1
// JOB: RWStructuredBuffer Marks u0 : 0*2
// JOB: expect Marks : 0x1249 0x111
