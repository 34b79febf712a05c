// What a ray brings, and what another shader writes, differs between lanes.

// RUN: hlslres-compile -T lib_6_5 %s -Fo %t.dxil 2>&1 | FileCheck %s --implicit-check-not=warning:

Buffer<float> ByIndex[8], ByInstance[8], ByPayload[8], ByCall[8], BySize[8];
RWBuffer<float> Out;

struct Data {
  uint index;
  float value;
};

// CHECK-DAG: warning: the index into 'ByIndex' may differ between lanes
// CHECK-DAG: warning: the index into 'ByCall' may differ between lanes
[shader("raygeneration")] void generate() {
  Out[0] = ByIndex[DispatchRaysIndex().x][0];
  Out[1] = BySize[DispatchRaysDimensions().x][0];
  Data data = {0, 0};
  CallShader(0, data);
  Out[2] = ByCall[data.index][0];
}

// CHECK-DAG: warning: the index into 'ByInstance' may differ between lanes
// CHECK-DAG: warning: the index into 'ByPayload' may differ between lanes
[shader("closesthit")] void hit(inout Data data, BuiltInTriangleIntersectionAttributes where) {
  data.value = ByInstance[InstanceID()][0] + ByPayload[data.index][0];
}
