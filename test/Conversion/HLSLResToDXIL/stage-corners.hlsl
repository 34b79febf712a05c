// Validator 1.5 knows no flag for barycentrics.
// RUN: hlslres-compile %s -T ps_6_1 -E weigh --emit=dxil | grep "flags.*Barycentrics"
// RUN: hlslres-compile %s -T ps_6_1 -E weigh -validator-version 1.5 --emit=dxil | not grep "flags.*Barycentrics"
// RUN: hlslres-compile %s -T ps_6_1 -E weigh -validator-version 1.5 -Fo %t.weigh
float weigh(float3 weights : SV_Barycentrics) : SV_Target { return weights.x; }

// RUN: hlslres-compile %s -T gs_6_0 -E flag -Fo %t.flag -Fc - | grep "storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 1)"
[maxvertexcount(1)] void flag(point float one[1] : ONE, inout PointStream<bool> stream : FLAG) { stream.Append(true); }

// RUN: %if dxv %{ %{dxv} %t.weigh && %{dxv} %t.flag %}
