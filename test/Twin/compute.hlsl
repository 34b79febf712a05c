// The witness is the shader without a change. One that only rounds otherwise
// passes; each fault is found, in a container and on Vulkan.
// REQUIRES: newer-lavapipe
// DEFINE: %{compile} = hlslres-compile %s -T cs_6_6
// DEFINE: %{vulkan} = -spirv -fspv-target-env=vulkan1.3 -Wno-binding-overlap
// DEFINE: %{twin} = %{on-newer-lavapipe} hlslres-twin --reflection=%t.json %t.witness
// RUN: %{compile} -Od -DCHANGE=0 -Fo %t.witness -Fre %t.json
// RUN: %{compile} -DCHANGE=1 -Fo %t.1
// RUN: %{compile} -DCHANGE=1 %{vulkan} -Fo %t.1.spv -Fre %t.1.spv.json
// RUN: %{twin} %t.1 %t.1.spv | FileCheck %s --check-prefix=SAME
// SAME:      "differences":[],"explained":{"rounding":{{.*}}"verdict":"same"
// SAME-NEXT: "verdict":"same"

// RUN: %{compile} -DCHANGE=2 -Fo %t.2
// RUN: %{compile} -DCHANGE=3 -Fo %t.3
// RUN: %{compile} -DCHANGE=4 -Fo %t.4
// RUN: %{compile} -DCHANGE=5 -Fo %t.5
// RUN: %{compile} -DCHANGE=6 -Fo %t.6
// RUN: %{compile} -DCHANGE=3 %{vulkan} -Fo %t.3.spv -Fre %t.3.spv.json
// RUN: not %{twin} %t.2 %t.3 %t.4 %t.5 %t.6 %t.3.spv | FileCheck %s
// CHECK:      "differences":["seed 0: Results[{{[0-9]+}}] sum is
// CHECK-NEXT: "differences":["seed 0: Results[5] count is
// CHECK-NEXT: "differences":["seed 0: Results[{{[0-9]+}}] count is
// CHECK-NEXT: "differences":["seed 0: Results[{{[0-9]+}}] raw is
// CHECK-NEXT: "differences":["seed 0: Results.counter is
// CHECK-NEXT: "differences":["seed {{[0-9]}}: Results[5] count is

struct Result {
  float sum, raw;
  uint count;
};

cbuffer Frame {
  float3 weights;
  uint source;
};
ByteAddressBuffer Bytes;
RWStructuredBuffer<Result> Results;

[numthreads(8, 1, 1)] void main(uint3 thread : SV_DispatchThreadID) {
  uint id = thread.x + 16 * thread.y;
  Texture2D<float3> colors = ResourceDescriptorHeap[source % 4];
  float3 terms = colors[thread.xy] * weights;
  Result result;
  result.sum = CHANGE == 1 ? terms.z + terms.y + terms.x
                           : terms.x + terms.y + terms.z;
  if (CHANGE == 2)
    result.sum *= 1.0001;
  if (CHANGE != 4)
    result.count = source + (CHANGE == 3 && id == 5);
  result.raw = 3 * asfloat(Bytes.Load(8 * id + (CHANGE == 5 ? 4 : 0)));
  Results[id] = result;
  if (CHANGE != 6 || id != 3)
    Results.IncrementCounter();
}
