// DEFINE: %{compile} = hlslres-compile %s -T cs_6_5 --emit=hlslres -o -
// RUN: %{compile} | FileCheck %s
// RUN: %{compile} -spirv -DPUSH | FileCheck %s --check-prefixes=CHECK,PUSH
// RUN: %{compile} -Zpr -Gis | FileCheck %s --check-prefix=FLAGS --implicit-check-not=fastmath
// RUN: %{compile} -DELEMENT -Zpr | grep "@Matrices : .*row_major"

// A modifier holds wherever it is written.
typedef unorm float4 Color;
typedef RWBuffer<Color> Colors;
using Shared = globallycoherent RWBuffer<uint>;
// CHECK: @Aliased : {{.*}}unorm
Colors Aliased;
// CHECK: @Used : {{.*}}coherent
Shared Used;

struct Base { RWBuffer<snorm float> normals; };
struct Bundle : Base { Base inner; globallycoherent RWBuffer<uint> flags; RWBuffer<float> plain; };
// CHECK-DAG: @bundle.normals : {{.*}}snorm
// CHECK-DAG: inner.normals{{.*}}snorm
// CHECK-DAG: .flags{{.*}}coherent
// CHECK-DAG: .plain : !hlslres.typed_buffer<f32, writable>
Bundle bundle;

// FLAGS: transform: !hlslres.matrix<2, 3, f32, row_major>
cbuffer Frame { float2x3 transform; };

#ifdef PUSH
struct Push { float scale; };
// PUSH: @Pushed : {{.*}}push_constant
[[vk::push_constant]] ConstantBuffer<Push> Pushed;
#endif

#ifdef ELEMENT
StructuredBuffer<float2x3> Matrices;
#endif

[numthreads(1, 1, 1)] void main() {
  Aliased[0] = transform[1][2] * 3 + transform[0][0];
  Used[0] = 1;
  bundle.normals[0] = bundle.inner.normals[0] + bundle.plain[0];
  bundle.flags[0] = 2;
#ifdef PUSH
  bundle.plain[0] = Pushed.scale;
#endif
#ifdef ELEMENT
  Used[1] = Matrices[0][1][2];
#endif
}
