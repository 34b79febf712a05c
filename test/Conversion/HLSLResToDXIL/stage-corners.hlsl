// Validator 1.5 knows no flag for barycentrics.
// RUN: hlslres-compile %s -T ps_6_1 -E weigh --emit=dxil | grep "flags.*Barycentrics"
// RUN: hlslres-compile %s -T ps_6_1 -E weigh -validator-version 1.5 --emit=dxil | not grep "flags.*Barycentrics"
// RUN: hlslres-compile %s -T ps_6_1 -E weigh -validator-version 1.5 -Fo %t.weigh
float weigh(float3 weights : SV_Barycentrics) : SV_Target { return weights.x; }

// RUN: hlslres-compile %s -T gs_6_0 -E flag -Fo %t.flag -Fc - | grep "storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 1)"
[maxvertexcount(1)] void flag(point float one[1] : ONE, inout PointStream<bool> stream : FLAG) { stream.Append(true); }

// RUN: hlslres-compile %s -T ds_6_0 -E along -Fo %t.along -Fspv %t.spv -Fc - | grep "domainLocation.f32(i32 105, i8 0)"
// RUN: %{spirv-val} %t.spv
[domain("isoline")] float4 along(float at : SV_DomainLocation) : SV_Position { return at; }

// RUN: %if dxv %{ %{dxv} %t.weigh && %{dxv} %t.flag && %{dxv} %t.along %}
