// A file may hold what we cannot compile. It is refused by name only where the entry point reaches it.
// RUN: rm -f %t.none && hlslres-compile %s -T cs_6_5 -WX -Fo %t.dxil
// DEFINE: %{refuse} = not hlslres-compile %s -Fo %t.none 2>&1
// RUN: %{refuse} -T lib_6_8 | grep "hlsl:.* error: 'node' shaders, and so work graphs, are not supported"
// RUN: %{refuse} -T cs_6_9 | grep "error: shader model 6.9 is not supported"
// RUN: %{refuse} -T ps_6_5 -E record -spirv | grep "hlsl:.* error: .*feedback"
// RUN: %{refuse} -T ps_6_7 -E gather -spirv | grep "hlsl:.* error: Vulkan has no 'GatherRaw'"
// RUN: %{refuse} -T cs_6_5 -DWRONG | grep "error: no method named 'Apend'"
// RUN: not test -e %t.none

FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> Feedback;
Texture2D Image;
SamplerState Sampler;
void record(float2 uv : UV) { Feedback.WriteSamplerFeedback(Image, Sampler, uv); }
Texture2D<uint> Bits;
uint4 gather(float2 uv : UV) : SV_Target { return Bits.GatherRaw(Sampler, uv); }

struct Vertex { float4 position : SV_Position; };
[maxvertexcount(3)] void patches(InputPatch<Vertex, 5> corners, inout TriangleStream<Vertex> stream) {
#ifdef WRONG
  stream.Apend(corners[0]);
#endif
  stream.Append(corners[0]);
}

[Shader("node")] [NodeLaunch("thread")]
void node(ThreadNodeInputRecord<Vertex> input, [MaxRecords(1)] NodeOutputArray<Vertex> outputs) {
  ThreadNodeOutputRecords<Vertex> record = outputs[0].GetThreadNodeOutputRecords(1);
  record.Get().position = input.Get().position;
  record.OutputComplete();
}

[numthreads(1, 1, 1)] void main() {}
