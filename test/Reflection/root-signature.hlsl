// The text of a generated root signature means what is embedded.
// RUN: hlslres-compile %s -T cs_6_5 -Fo %t.generated --embed-root-signature -Frs %t.txt
// RUN: FileCheck %s --check-prefix=GENERATED --match-full-lines < %t.txt
// RUN: sed 's/.*/#define SIGNATURE "&"/' %t.txt > %t.hlsl && cat %s >> %t.hlsl
// RUN: hlslres-compile %t.hlsl -T cs_6_5 -Fo %t.written && cmp %t.generated %t.written
// RUN: obj2yaml %t.generated | FileCheck %s --check-prefix=PART
// RUN: %if dxv %{ %{dxv} %t.generated %}
// GENERATED: RootFlags(0), DescriptorTable(SRV(t0, numDescriptors = 2), UAV(u3, space = 1), CBV(b0)), DescriptorTable(SRV(t2, numDescriptors = unbounded, flags = DESCRIPTORS_VOLATILE))
// PART: Name: RTS0
// PART: NumRootParameters: 2

// A written one is kept, and its text survives the same round trip.
// RUN: hlslres-compile %s -T cs_6_5 -D WRITTEN -Fo %t.first --embed-root-signature -Frs %t.txt -Fre %t.json
// RUN: sed 's/.*/#define SIGNATURE "&"/' %t.txt > %t.hlsl && cat %s >> %t.hlsl
// RUN: hlslres-compile %t.hlsl -T cs_6_5 -Fo %t.second && cmp %t.first %t.second
// RUN: %if dxv %{ %{dxv} %t.first %}
// RUN: FileCheck %s --check-prefix=PLACE < %t.json
// PLACE-LABEL: "name": "All",
// PLACE: "rootParameter": 2,
// PLACE-NEXT: "tableOffset": 7

// RUN: not hlslres-compile %s -T cs_6_5 -D 'SIGNATURE="CBV(b0), UAV(u3), DescriptorTable(SRV(t0, numDescriptors = 2))"' \
// RUN:   -Fo %t.bad 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not hlslres-compile %s -T cs_6_5 -spirv -Frs %t.txt 2>&1 | FileCheck %s --check-prefix=SPIRV
// SPIRV: error: -Frs describes DXIL, so it excludes -spirv
// RUN: not hlslres-compile %s -T lib_6_3 --emit=dxil -Frs %t.txt 2>&1 | FileCheck %s --check-prefix=LIBRARY
// LIBRARY: error: -Frs needs an entry point that is compiled to DXIL

#ifdef WRITTEN
#define SIGNATURE                                                                          \
  "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED), RootConstants(num32BitConstants = 1, b0)," \
  "UAV(u3, space = 1), DescriptorTable(SRV(t0, numDescriptors = unbounded, offset = 5)),"  \
  "StaticSampler(s1, filter = FILTER_MIN_POINT_MAG_MIP_LINEAR, mipLODBias = -0.1,"          \
  "  addressV = TEXTURE_ADDRESS_BORDER, maxLOD = 8, visibility = SHADER_VISIBILITY_PIXEL)"
#endif

cbuffer Block { uint index; }
Buffer<float> Pair[2];
// ERROR: hlsl:[[#@LINE+1]]:{{.*}} error: the root signature does not bind 'All' (t2 and up, space0) for the compute stage
Buffer<float> All[];
// ERROR: error: the root signature does not bind 'Out' (u3, space1)
RWStructuredBuffer<float> Out : register(u3, space1);

#ifdef SIGNATURE
[RootSignature(SIGNATURE)]
#endif
[numthreads(1, 1, 1)]
void main() { Out[0] = Pair[1][0] + All[index][0]; }
