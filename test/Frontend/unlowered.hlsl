// A file may hold the constructs of every stage. Each is refused by name where the entry point reaches it.
// RUN: hlslres-compile %s -T cs_6_5 -WX -Fo %t.dxil
// DEFINE: %{refuse} = not hlslres-compile %s -Fo %t.none 2>&1
// RUN: %{refuse} -T cs_6_5 -E query | grep "hlsl:12:.* error: 'RayQuery' is not supported"
// RUN: %{refuse} -T ps_6_5 -E pull | grep "error: 'EvaluateAttributeCentroid' is not supported"
// RUN: %{refuse} -T gs_6_5 -E geometry | grep "error: geometry shaders are not supported"
// RUN: %{refuse} -T cs_6_5 -DWRONG | grep "error: no method named 'Apend'"
// RUN: not test -e %t.none

RaytracingAccelerationStructure Scene;
[numthreads(1, 1, 1)] void query() {
  RayQuery<RAY_FLAG_FORCE_OPAQUE> rays;
  rays.TraceRayInline(Scene, 0, 255, (RayDesc)0);
}

float4 pull(float4 color : COLOR) : SV_Target { return EvaluateAttributeCentroid(color); }

struct Vertex { float4 position : SV_Position; };
[maxvertexcount(3)] void geometry(triangle Vertex corners[3], inout TriangleStream<Vertex> stream) {
#ifdef WRONG
  stream.Apend(corners[0]);
#endif
  stream.Append(corners[0]);
}

[domain("tri")] Vertex domain(const OutputPatch<Vertex, 3> patch) { return patch[0]; }

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void mesh(out vertices Vertex corners[3], out indices uint3 triangles[1]) { SetMeshOutputCounts(3, 1); }

struct [raypayload] Payload { float4 color : read(caller) : write(closesthit); };
[shader("closesthit")] void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes at) {
  payload.color = at.barycentrics.x + RayTCurrent();
}
RaytracingShaderConfig Sizes = {16, 8};

[Shader("node")] [NodeLaunch("thread")]
void node(ThreadNodeInputRecord<Vertex> input, [MaxRecords(1)] NodeOutputArray<Vertex> outputs) {
  ThreadNodeOutputRecords<Vertex> record = outputs[0].GetThreadNodeOutputRecords(1);
  record.Get().position = input.Get().position;
  record.OutputComplete();
}

[numthreads(1, 1, 1)] void main() {}
