// DEFINE: %{compile} = hlslres-compile %s -T cs_6_5 --emit=hlslres -o -
// RUN: %{compile} | FileCheck %s
// RUN: %{compile} -spirv -DPUSH | FileCheck %s --check-prefixes=CHECK,PUSH
// RUN: %{compile} -Zpr -Gis | FileCheck %s --check-prefix=FLAGS --implicit-check-not=fastmath
// RUN: not %{compile} -DRAW 2>&1 | FileCheck %s --check-prefix=RAW
// RUN: not %{compile} -DELEMENT -Zpr 2>&1 | FileCheck %s --check-prefix=ELEMENT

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
// CHECK-DAG: Base::normals" : {{.*}}snorm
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
// ELEMENT: modifiers.hlsl:[[@LINE+1]]:{{.*}}error: resource 'Matrices': 'row_major' must be on a member
StructuredBuffer<float2x3> Matrices;
#endif

struct Rows { row_major float2x2 matrices[2]; };
struct Outer { Rows rows; };
ByteAddressBuffer Bytes;

[numthreads(1, 1, 1)] void main() {
  Aliased[0] = transform[1][2] * 3 + transform[0][0];
  Used[0] = 1;
  bundle.normals[0] = bundle.inner.normals[0] + bundle.plain[0];
  bundle.flags[0] = 2;
#ifdef PUSH
  bundle.plain[0] = Pushed.scale;
#endif
#ifdef RAW
  // RAW: modifiers.hlsl:[[@LINE+1]]:{{.*}}error: 'Load<Outer>' of a byte-address buffer does not support 'row_major'
  bundle.plain[0] = Bytes.Load<Outer>(0).rows.matrices[1][0][1];
#endif
}
