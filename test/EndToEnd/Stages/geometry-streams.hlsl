// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=vs,gs,ps

// Only the first stream is drawn, and the second leaves its outputs alone.

struct Drawn { float4 position : SV_Position; uint value : VALUE; };
struct Sized { Drawn drawn; [[vk::builtin("PointSize")]] float size : PSIZE; };
struct Kept { uint4 other : OTHER; };
struct Start { uint id : ID; };

Start vertexMain(uint id : SV_VertexID) { return (Start)id; }

[maxvertexcount(3)]
void geometryMain(point Start start[1], inout PointStream<Sized> drawn, inout PointStream<Kept> kept) {
  kept.Append((Kept)99);
  Sized made = {float4(start[0].id - 0.5, 0, 0, 1), 7 + start[0].id, 1};
  drawn.Append(made);
  kept.Append((Kept)98);
}

uint pixelMain(Drawn drawn) : SV_Target { return drawn.value; }

// JOB: draw 2 stages=vs,gs,ps primitive=1
// JOB: RenderTarget Color format=u32 size=2x1
// JOB: expect Color : 7 8
