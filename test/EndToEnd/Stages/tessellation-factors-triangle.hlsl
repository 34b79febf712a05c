// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=vs,hs,ds

// Each factor cuts its own edge. A mark is a twelfth.

RWStructuredBuffer<uint> Marks : register(u0);

struct Control { float value : VALUE; };
struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

Control vertexMain() { return (Control)1; }

Constants makeConstants() {
  Constants made = {2, 2.5, 4, 2};
  return made;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_ccw")] [outputcontrolpoints(1)]
[patchconstantfunc("makeConstants")]
Control hullMain(InputPatch<Control, 1> inputs) { return inputs[0]; }

void mark(uint edge, float along) { InterlockedOr(Marks[edge], 1u << uint(round(12 * along))); }

[domain("tri")]
float4 domainMain(Constants constants, float3 at : SV_DomainLocation) : SV_Position {
  if (at.x == 0) mark(0, at.y);
  if (at.y == 0) mark(1, at.z);
  if (at.z == 0) mark(2, at.x);
  if (all(at > 0.01)) mark(3, at.x);
  return 0;
}

// JOB: draw 1 stages=vs,hs,ds primitive=1
// JOB: RWStructuredBuffer Marks u0 : 0*4
// JOB: expect Marks : 0x1041 0x1111 0x1249 0x10
