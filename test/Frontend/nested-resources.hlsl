// RUN: hlslres-compile %s -T cs_6_5 --emit=hlslres | FileCheck %s
// RUN: hlslres-compile %s -T cs_6_5 --emit=hlslres --binding-policy=dxc -Wno-lost-bindings | FileCheck %s --check-prefix=DXC

// Each element of an array of structs has resources of its own. For DXC, so has each of an array inside.
// CHECK: @Layers.1.maps : {{.*}} range 2 {{.*}} d3d12 <6, space 0>
// CHECK-NOT: {{^}}  hlslres.resource @Layers{{.*}}d3d12
// DXC: @Layers.1.maps.1 : {{.*}} d3d12 <7, space 0>
struct Layer { Buffer<float> maps[2]; };
Layer Layers[2] : register(t4);
RWBuffer<float> Out;

[numthreads(1, 1, 1)] void main() { Out[0] = Layers[1].maps[1][0]; }
