// The validator takes SampleCmpGradientOrBias from a function's last sample without a given level.
// DEFINE: %{compile} = hlslres-compile %s -T ps_6_8 -Fc -
// DEFINE: %{kept} = FileCheck %s --check-prefix=KEPT
// DEFINE: %{lost} = FileCheck %s --check-prefix=LOST
// KEPT: ; Flags: SampleCmpGradientOrBias
// LOST-NOT: SampleCmpGradientOrBias
// LOST: define void @main

// RUN: %{compile} -DFIRST=plain -DLAST=comparesBiased -Fo %t.0 | %{kept}
// RUN: %{compile} -DFIRST=comparesSloped -DLAST=atLevel -Fo %t.1 | %{kept}
// RUN: %{compile} -DFIRST=comparesBiased -DLAST=plain -Fo %t.2 | %{lost}
// RUN: %{compile} -DFIRST=comparesBiased -DLAST=sloped -Fo %t.3 | %{lost}
// RUN: %{compile} -DFIRST=comparesSloped -DLAST=biased -Fo %t.4 | %{lost}
// RUN: %{compile} -DFIRST=comparesSloped -DLAST=compares -Fo %t.5 | %{lost}
// RUN: %if dxv %{ %{dxv} %t.0 && %{dxv} %t.1 && %{dxv} %t.2 && %{dxv} %t.3 && %{dxv} %t.4 && %{dxv} %t.5 %}

Texture2D<float> Image;
SamplerState Filter;
SamplerComparisonState Test;

float plain(float at) { return Image.Sample(Filter, at); }
float biased(float at) { return Image.SampleBias(Filter, at, 1); }
float sloped(float at) { return Image.SampleGrad(Filter, at, 1, 1); }
float atLevel(float at) { return Image.SampleLevel(Filter, at, 1); }
float compares(float at) { return Image.SampleCmp(Test, at, 0.5); }
float comparesBiased(float at) { return Image.SampleCmpBias(Test, at, 0.5, 1); }
float comparesSloped(float at) { return Image.SampleCmpGrad(Test, at, 0.5, 1, 1); }

float main(float at : PLACE) : SV_Target { return LAST(FIRST(at)); }
