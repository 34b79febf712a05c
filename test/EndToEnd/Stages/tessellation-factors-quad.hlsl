// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=vs,hs,ds

// Each factor cuts its own edge. A mark is a twelfth.

RWStructuredBuffer<uint> Marks : register(u0);

struct Control { float value : VALUE; };
struct Constants { float edges[4] : SV_TessFactor; float insides[2] : SV_InsideTessFactor; };

Control vertexMain() { return (Control)1; }

Constants makeConstants() {
  Constants made = {2, 4, 6, 12, 4, 6};
  return made;
}

[domain("quad")] [partitioning("fractional_even")] [outputtopology("triangle_cw")] [outputcontrolpoints(1)]
[patchconstantfunc("makeConstants")]
Control hullMain(InputPatch<Control, 1> inputs) { return inputs[0]; }

void mark(uint edge, float along) { InterlockedOr(Marks[edge], 1u << uint(round(12 * along))); }

[domain("quad")]
float4 domainMain(Constants constants, float2 at : SV_DomainLocation) : SV_Position {
  if (at.x == 0) mark(0, at.y);
  if (at.y == 0) mark(1, at.x);
  if (at.x == 1) mark(2, at.y);
  if (at.y == 1) mark(3, at.x);
  if (all(at > 0) && all(at < 1)) {
    mark(4, at.x);
    mark(5, at.y);
  }
  return 0;
}

// JOB: draw 1 stages=vs,hs,ds primitive=1
// JOB: RWStructuredBuffer Marks u0 : 0*6
// JOB: expect Marks : 0x1041 0x1249 0x1555 0x1FFF 0x248 0x554
