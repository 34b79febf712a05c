// RUN: hlslres-opt %s --verify-diagnostics --hlslres-warn-layout-mismatch
// RUN: grep -v expected- %s | hlslres-opt -o /dev/null --hlslres-warn-layout-mismatch=layout=dx 2>&1 | count 0

!Light = !hlslres.struct<"Light" {uv: vector<2xf32>, color: vector<3xf32>}>
!Same = !hlslres.struct<"Same" {color: vector<3xf32>, range: f32}>

// expected-warning @below {{'Lights' is laid out differently on the two targets: member 'color' of 'Light' is at byte 8 in DXIL and 16 in SPIR-V [-Wlayout-mismatch]}}
hlslres.resource @Lights
    : !hlslres.structured_buffer<!hlslres.struct<"Outer" {light: !hlslres.array<1 x !Light>}>>
// expected-warning @below {{its elements have a stride of 12 in DXIL and 16 in SPIR-V}}
hlslres.resource @Points : !hlslres.structured_buffer<vector<3xf32>>
// expected-warning @below {{member 'p' of 'Face' has a stride of 12 in DXIL and 16 in SPIR-V}}
hlslres.resource @Faces
    : !hlslres.structured_buffer<!hlslres.struct<"Face" {p: !hlslres.array<3 x vector<3xf32>>}>>
// expected-warning @below {{member 'after' of 'Block' is at byte 36 in DXIL and 48 in SPIR-V}}
hlslres.resource @Block
    : !hlslres.constant_buffer<!hlslres.struct<"Block" {a: !hlslres.array<3 x f32>, after: f32}>>

hlslres.resource @Agrees : !hlslres.structured_buffer<!Same>
hlslres.resource @OnlyPadding : !hlslres.constant_buffer<!hlslres.struct<"One" {x: f32}>>
hlslres.resource @Dead : !hlslres.structured_buffer<!Light> unused
