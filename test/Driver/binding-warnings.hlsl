// DEFINE: %{compile} = hlslres-compile %s -T cs_6_5 -Fo %t.dxil -Fspv %t.spv
// DEFINE: %{quiet} = -Wno-layout-mismatch -Wno-binding-overlap -Wno-non-uniform-index
// RUN: %{compile} -Wno-layout-mismatch 2>&1 | FileCheck %s
// RUN: rm %t.dxil && not %{compile} 2>&1 | FileCheck %s --check-prefix=LAYOUT && not ls %t.dxil
// RUN: %{compile} -WX %{quiet} 2>&1 | count 0
// RUN: not %{compile} -WX -Wno-layout-mismatch -Wno-non-uniform-index 2>&1 | grep 'error: .*-Wbinding-overlap'
// RUN: not %{compile} -WX -Wno-layout-mismatch -Wno-binding-overlap 2>&1 | grep 'error: .*-Wnon-uniform-index'
// RUN: %{compile} -WX -fvk-use-dx-layout -fvk-u-shift 1 all -D INDEX=NonUniformResourceIndex

// One target has no other layout to differ from, unless asked.
// RUN: hlslres-compile %s -T cs_6_5 -Fo %t.dxil -WX -Wno-non-uniform-index
// RUN: not hlslres-compile %s -T cs_6_5 -Fo %t.dxil -WX -Wno-non-uniform-index -Wlayout-mismatch
// RUN: not hlslres-compile %s -T cs_6_5 -spirv -Werror=layout-mismatch 2>&1 | FileCheck %s --check-prefix=LAYOUT
// RUN: hlslres-compile %s -T cs_6_5 -spirv -Wno-layout-mismatch -Werror=layout-mismatch -Fo %t.spv

// A link may build both targets in two jobs.
// RUN: printf '%%s\n' '"%s" -Fo "%t.dxil"' '"%s" -spirv -Fo "%t.spv"' > %t.jobs
// RUN: not hlslres-compile --batch=%t.jobs --link -T cs_6_5 -fvk-u-shift 1 all 2>&1 | FileCheck %s --check-prefix=LAYOUT

// The index is marked as if the source had done it, unless the warning is off.
// RUN: hlslres-compile %s -T cs_6_5 -Fo %t.dxil -Fspv %t.spv -fvk-use-dx-layout -D INDEX=NonUniformResourceIndex
// RUN: hlslres-compile %s -T cs_6_5 -Fo %t.2.dxil -Fspv %t.2.spv -fvk-use-dx-layout && cmp %t.dxil %t.2.dxil && cmp %t.spv %t.2.spv
// RUN: hlslres-compile %s -T cs_6_5 -Wno-non-uniform-index --emit=hlslres | not grep non_uniform

#ifndef INDEX
#define INDEX
#endif

struct Light { float2 uv; float4 color; };
// LAYOUT: hlsl:[[#@LINE+1]]:{{.*}} error: 'Lights' is laid out differently on the two targets: member 'color' of 'Light' is at byte 8 in DXIL and 16 in SPIR-V; -fvk-use-dx-layout makes them agree
StructuredBuffer<Light> Lights : register(t0);
// CHECK-DAG: hlsl:[[#@LINE+1]]:{{.*}} warning: 'Out' (binding 0 of set 0) overlaps 'Lights' (binding 0 of set 0)
RWBuffer<float4> Out[4] : register(u0);

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  // CHECK-DAG: hlsl:[[#@LINE+1]]:{{.*}} warning: the index into 'Out' may differ between lanes
  Out[INDEX(lane)][0] = Lights[0].color;
}
