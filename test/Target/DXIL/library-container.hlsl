// The validator makes the runtime data again from the code, and demands the same bytes.
// RUN: hlslres-compile %s -T lib_6_3 -Fo %t.old -Fc %t.txt && FileCheck %s < %t.txt
// RUN: hlslres-compile %s -T lib_6_8 -Fo %t.new
// RUN: %if dxv %{ %{dxv} %t.old && %{dxv} %t.new %}
// RUN: obj2yaml %t.new | grep "Name: *RDAT"
// RUN: grep -a Limits %t.new && grep -a Group %t.new

// The names are DXC's, so that its libraries link with ours.
// CHECK-DAG: declare float @"\01?outside@@YAMUItem@@AIAH@Z"(
// CHECK-DAG: define void @"\01?scale@@YA?AUItem@@U1@V?$matrix@M$01$02@@@Z"(
// CHECK-DAG: define i32 @"\01?getStride@@YAIXZ"(
// CHECK-DAG: define void @"\01?shade@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z"(
// CHECK-DAG: define void @"\01?arrays@@YAXY01$$CAM0Y01M1Y01$$CBM2@Z"(
// CHECK-DAG: define void @"\01?qualified@@YAXUItem@@U1@U1@0@Z"(
// CHECK-DAG: define void @count(

// RUN: hlslres-compile %s -T lib_6_3 -exports "renamed=getStride;shade" -Fc - | FileCheck %s --check-prefix=CHOSEN --implicit-check-not=define
// CHOSEN-DAG: define i32 @"\01?renamed@@YAIXZ"(
// CHOSEN-DAG: define void @"\01?shade@@
// RUN: hlslres-compile %s -T lib_6_3 -export-shaders-only -Fc - | not grep getStride
// RUN: hlslres-compile %s -T lib_6_3 -default-linkage external -Fc - | grep "define.*?inside@@"
// RUN: not grep inside %t.txt

struct Item { float weight; float2 parts[2]; };
struct [raypayload] Payload { float color : read(caller) : write(closesthit); };

RWStructuredBuffer<Item> Items[2];
RWStructuredBuffer<Item> OnlyMeasured, AlsoMeasured;
Texture2D<float> Images[] : register(t0, space1);

GlobalRootSignature Global = {"DescriptorTable(UAV(u0, numDescriptors = 3))"};
LocalRootSignature Local = {"DescriptorTable(SRV(t0, space = 1, numDescriptors = unbounded))"};
TriangleHitGroup Group = {"", "shade"};
SubobjectToExportsAssociation Tied = {"Local", "Group"};
RaytracingShaderConfig Limits = {4, 8};
RaytracingPipelineConfig Depth = {1};

float outside(Item item, inout int calls);
float neverCalled();
float inside(uint index) { return Images[NonUniformResourceIndex(index)][uint2(0, 0)]; }

export Item scale(Item item, float2x3 factors) {
  int calls = 0;
  item.weight = outside(item, calls) * factors[1][calls];
  return item;
}

export void arrays(inout float a[2], inout float b[2], float c[2], float d[2], const float e[2], const float f[2]) {}
export void qualified(const Item a, inout Item b, Item c, const Item d) {}

export uint getStride() {
  uint size, stride;
  AlsoMeasured.GetDimensions(size, stride);
  OnlyMeasured.GetDimensions(size, stride);
  return stride == 3 ? neverCalled() : stride;
}

[shader("closesthit")]
void shade(inout Payload payload, BuiltInTriangleIntersectionAttributes at) {
  payload.color = inside(InstanceID()) * at.barycentrics.x;
}

[shader("compute")] [numthreads(1, 1, 1)]
void count(uint id : SV_GroupID) { Items[id].IncrementCounter(); }
