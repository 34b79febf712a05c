// Each stage runs alone, and a fault in what it hands on is found.
// REQUIRES: lavapipe
// DEFINE: %{flags} =
// DEFINE: %{right} = hlslres-compile %s %{flags} -DFAULT=0
// DEFINE: %{wrong} = hlslres-compile %s %{flags} -DFAULT=1
// DEFINE: %{twin} = not hlslres-twin --reflection=%t.json %t.witness
// DEFINE: %{dxil} = %{right} -Od -Fo %t.witness -Fre %t.json && \
// DEFINE:   %{right} -Fo %t.right && %{wrong} -Fo %t.wrong && \
// DEFINE:   %{twin} %t.right %t.wrong
// DEFINE: %{spirv} = %{right} -spirv -Fo %t.right -Fre %t.right.json && \
// DEFINE:   %{wrong} -spirv -Fo %t.wrong -Fre %t.wrong.json && \
// DEFINE:   %{twin} %t.right %t.wrong
// CHECK:      "verdict":"same"
// CHECK-NEXT: "differences":["seed {{[0-9]}}: {{[^"]*}}[[PLACE]]

struct Vertex {
  float4 position : SV_Position;
  float2 uv : UV;
  nointerpolation int layer : LAYER;
};

float4x4 Camera;
Texture2DArray Colors : register(t1);
SamplerState Filter : register(s2);

// REDEFINE: %{flags} = -T vs_6_0 -E place
// RUN: %{dxil} | FileCheck %s -DPLACE=SV_POSITION0
// RUN: %{spirv} | FileCheck %s -DPLACE=SV_POSITION0
Vertex place(float4 position : POSITION, uint number : SV_VertexID) {
  Vertex vertex = {FAULT ? mul(position, Camera) : mul(Camera, position),
                   position.zw, number};
  return vertex;
}

// REDEFINE: %{flags} = -T ps_6_0 -E shade
// RUN: %{dxil} | FileCheck %s -DPLACE=SV_TARGET0
// RUN: %{spirv} | FileCheck %s -DPLACE=SV_TARGET0
float4 shade(Vertex vertex) : SV_Target {
  float4 color = Colors.Sample(Filter, float3(vertex.uv, vertex.layer));
  if (vertex.position.x > 7 - FAULT)
    discard;
  return color;
}

// REDEFINE: %{flags} = -T gs_6_0 -E grow
// RUN: %{dxil} | FileCheck %s -DPLACE=cut
[maxvertexcount(4)] void grow(line Vertex ends[2], inout LineStream<Vertex> lines) {
  for (int i = 0; i < 4; ++i) {
    lines.Append(ends[i % 2]);
    if (i == 3 && !FAULT)
      lines.RestartStrip();
  }
}

// REDEFINE: %{flags} = -T lib_6_3
// RUN: %{dxil} | FileCheck %s -DPLACE="payload: field 1"
struct Payload {
  float2 light;
};
[shader("miss")] void miss(inout Payload payload) {
  payload.light.y += WorldRayDirection()[FAULT];
}
