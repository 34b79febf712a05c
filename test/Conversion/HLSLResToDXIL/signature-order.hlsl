// The validator sorts rows by register and name, and its sort is unstable for more than 32 of them.
// RUN: hlslres-compile %s -T vs_6_8 -DROWS=29 -Fo %t.short -Fc - | FileCheck %s --check-prefix=KEPT
// RUN: hlslres-compile %s -T vs_6_6 -DROWS=30 -validator-version 1.6 -Fo %t.old -Fc - | FileCheck %s --check-prefix=KEPT
// KEPT:      ; UV 0 1 xy--
// KEPT-NEXT: ; UV 1 1 --zw

// RUN: hlslres-compile %s -T vs_6_8 -DROWS=30 -Fo %t.long -Fc - | FileCheck %s --check-prefix=APART
// APART:      ; UV 0 1 xy--
// APART-NEXT: ; Uv 1 1 --zw
// APART-NEXT: ; REST 0 2 xyzw

// RUN: not hlslres-compile %s -T vs_6_8 -DROWS=29 -DLETTER -Fo %t.none 2>&1 | FileCheck %s --check-prefix=LETTER
// LETTER: hlsl:{{.*}} error: vertex output A2 has the register and name of another element{{.*}}; give it a longer name

// RUN: hlslres-compile %s -T vs_6_8 -DROWS=27 -DCLIP -Fo %t.clip
// RUN: not hlslres-compile %s -T vs_6_8 -DROWS=28 -DCLIP -Fo %t.none 2>&1 | FileCheck %s --check-prefix=CLIP
// CLIP: hlsl:{{.*}} error: vertex output SV_ClipDistance1 has the register and name of another{{.*}}; make them one vector

#ifdef ROWS
struct Out {
  float4 position : SV_Position;
  float2 first : UV0;
  float2 second : UV1;
  float4 rest[ROWS] : REST;
#if defined(LETTER)
  float a : A0;
  float b : A1;
  float c : A2;
#elif defined(CLIP)
  float left : SV_ClipDistance0;
  float right : SV_ClipDistance1;
#endif
};
Out main() { return (Out)1; }

#else
// RUN: hlslres-compile %s -T hs_6_8 -pack-optimized -Fo %t.patch
// RUN: %if dxv %{ %{dxv} %t.short && %{dxv} %t.old && %{dxv} %t.long && %{dxv} %t.clip && %{dxv} %t.patch %}
struct Pair { int2 a; float b; };
struct Patch {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
  Pair pairs[16] : F;
};
struct Point {};
Patch patch() { return (Patch)1; }

[domain("tri")] [partitioning("fractional_odd")] [outputtopology("point")]
[outputcontrolpoints(4)] [patchconstantfunc("patch")]
Point main(InputPatch<Point, 4> points, uint id : SV_OutputControlPointID) { return points[id]; }
#endif
