// What the validator would refuse of a stage is an error at its place.
// DEFINE: %{refuse} = not hlslres-compile %s -Fo %t.none 2>&1
// RUN: %{refuse} -T gs_6_0 -DSCALARS | grep "hlsl:.* error: Direct3D allows at most 1024 scalars"
// RUN: %{refuse} -T hs_6_0 -DFACTORS | grep "hlsl:.* error: this domain has 3 of SV_TessFactor, not 4"
// RUN: %{refuse} -T hs_6_0 -DLINES | grep "hlsl:.* error: isolines become points or lines"
// RUN: %{refuse} -T ds_6_0 -DTHIRD | grep "hlsl:.* error: only a triangle's 'SV_DomainLocation' has a third"
// RUN: %{refuse} -T ms_6_5 -DUNCOUNTED | grep "hlsl:.* error: every path to this output must call 'SetMeshOutputCounts'"
// RUN: %{refuse} -T ms_6_5 -DREAD | grep "hlsl:.* error: the outputs of a mesh cannot be read"
// RUN: %{refuse} -T as_6_5 -DMAYBE | grep "hlsl:.* error: every path through an amplification shader must call"
// RUN: %{refuse} -T as_6_5 -DEMPTY | grep "hlsl:.* error: Direct3D needs a payload of at least 4 bytes"
// RUN: %{refuse} -T as_6_5 -DHALF -enable-16bit-types | grep "hlsl:.* error: Direct3D needs a payload of at least 4 bytes"
// RUN: %{refuse} -T lib_6_5 -DEXPORTED | grep "hlsl:.* error: 'discard' is not allowed in an exported function"
// RUN: %{refuse} -T ps_6_1 -DFLAT | grep "hlsl:.* error: pixel input SV_Barycentrics0 cannot have 'nointerpolation'"
// RUN: %{refuse} -T ps_6_0 -DPULLED | grep "hlsl:.* error: Direct3D cannot evaluate SV_Position at another point"
// RUN: %{refuse} -T lib_6_6 -DPASSED | grep "hlsl:.* error: a library of Direct3D cannot pass the 'Buffer<float>' of 'first'"
// RUN: %{refuse} -T cs_6_4 -DEARLY | grep "hlsl:.* error: .* needs shader model 6.5"
// RUN: %{refuse} -T lib_6_3 -DSHARED | grep "hlsl:.* error: groupshared memory is not allowed in a miss shader"
// RUN: %{refuse} -T ds_6_0 -DINDEXED | grep "hlsl:.* error: the semantic of tessellation factors takes no index"
// RUN: %{refuse} -T ms_6_6 -DDERIVED -validator-version 1.7 | grep "hlsl:.* error: .* in a mesh shader needs validator version 1.8"
// RUN: %{refuse} -T gs_6_0 -DLONG_PATCH | grep "hlsl:.* error: Direct3D allows at most 32 control points, not 33"
// RUN: %{refuse} -T gs_6_0 -DTWO_KINDS | grep "hlsl:.* error: a geometry shader takes a patch or a primitive, not both"
// RUN: %{refuse} -T lib_6_3 -DREREAD | grep "hlsl:.* error: in a library of Direct3D, a patch function cannot read its 'OutputPatch'"
// RUN: not test -e %t.none

struct Vertex { float4 position : SV_Position; };
uint Count;

#if SCALARS
[maxvertexcount(257)] void main(point Vertex one[1], inout PointStream<Vertex> stream) { stream.Append(one[0]); }
#elif LONG_PATCH
[maxvertexcount(1)] void main(InputPatch<Vertex, 33> points, inout PointStream<Vertex> stream) { stream.Append(points[0]); }
#elif TWO_KINDS
[maxvertexcount(1)] void main(InputPatch<Vertex, 1> points, point float one[1] : ONE, inout PointStream<Vertex> stream) {}
#elif REREAD
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
Factors makeFactors(OutputPatch<Vertex, 1> points) { return (Factors)points[0].position.x; }
[domain("tri")] [partitioning("integer")] [outputtopology("point")] [outputcontrolpoints(1)] [patchconstantfunc("makeFactors")]
[shader("hull")] Vertex main(InputPatch<Vertex, 1> points) { return points[0]; }
#elif FACTORS
struct Factors { float edges[4] : SV_TessFactor; float inside : SV_InsideTessFactor; };
Factors makeFactors() { return (Factors)1; }
[domain("tri")] [partitioning("integer")] [outputtopology("point")] [outputcontrolpoints(1)] [patchconstantfunc("makeFactors")]
Vertex main(InputPatch<Vertex, 1> points) { return points[0]; }
#elif LINES
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
Factors makeFactors() { return (Factors)1; }
[domain("tri")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(1)] [patchconstantfunc("makeFactors")]
Vertex main(InputPatch<Vertex, 1> points) { return points[0]; }
#elif THIRD
[domain("quad")] Vertex main(float3 at : SV_DomainLocation) { return (Vertex)at.z; }
#elif UNCOUNTED
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex all[1]) { if (Count) SetMeshOutputCounts(1, 0); all[0].position = 1; }
#elif READ
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex all[1]) { SetMeshOutputCounts(1, 0); all[0].position += 1; }
#elif MAYBE
[numthreads(1, 1, 1)] void main() { if (Count) DispatchMesh(1, 1, 1, (Vertex)1); }
#elif EMPTY
struct Nothing {};
[numthreads(1, 1, 1)] void main() { Nothing nothing; DispatchMesh(1, 1, 1, nothing); }
#elif HALF
struct Small { half value; };
[numthreads(1, 1, 1)] void main() { DispatchMesh(1, 1, 1, (Small)1); }
#elif EXPORTED
export void drop() { discard; }
#elif FLAT
float3 main(nointerpolation float3 weights : SV_Barycentrics) : SV_Target { return weights; }
#elif PULLED
float4 main(Vertex own) : SV_Target { return EvaluateAttributeCentroid(own.position); }
#elif PASSED
export float first(Buffer<float> all) { return all[0]; }
#elif EARLY
[numthreads(1, 1, 1)] void main() { RayQuery<0> query; query.Proceed(); }
#elif SHARED
groupshared float4 Shared;
[shader("miss")] void miss(inout Vertex payload) { payload.position = Shared; }
#elif INDEXED
[domain("isoline")] Vertex main(float edges[2] : SV_TessFactor1) { return (Vertex)edges[0]; }
#elif DERIVED
[numthreads(4, 1, 1)] [outputtopology("line")]
void main(uint id : SV_GroupIndex) { SetMeshOutputCounts(ddx(float(id)), 0); }
#endif
