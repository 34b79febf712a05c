// HLSLRes sees what tally.count does before it is lowered.
// RUN: hlslres-opt %{plugin} %s --hlslres-resolve-pipeline --hlslres-resolve-implicit-bindings=model=d3d12 \
// RUN:   --dxil-print-shader-flags 2>&1 | FileCheck %s
// CHECK-DAG: remark: {{.*}}ResMayNotAlias
// CHECK-DAG: hlslres.resource @Spare {{.*}} unused
// CHECK-DAG: hlslres.resource @Even {{.*}} d3d12 <0, space 0>
// CHECK-DAG: hlslres.resource @Odd {{.*}} d3d12 <1, space 0>
// CHECK-DAG: tally.count %Even
// CHECK-DAG: tally.count %Odd

// RUN: tally-compile dxil %s > %t.dxil
// RUN: tally-compile spirv %s > %t.spv
// RUN: spirv-val %t.spv
// RUN: hlslres-run %s %t.dxil
// RUN: hlslres-run %s %t.spv
// JOB: RWStructuredBuffer Even u0 : u32 0 0
// JOB: RWStructuredBuffer Odd u1 : u32 0 0
// JOB: expect Even : u32 2 10
// JOB: expect Odd : u32 4 12

!Bins = !hlslres.structured_buffer<i32, writable>
module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.7">} {
  hlslres.resource @Spare : !Bins
  hlslres.resource @Even : !Bins
  hlslres.resource @Odd : !Bins
  hlslres.entry_point compute @main threads [8, 1, 1]

  func.func @main() {
    %spare = hlslres.handle_from_implicit_binding @Spare : !Bins
    %even = hlslres.handle_from_implicit_binding @Even : !Bins
    %odd = hlslres.handle_from_implicit_binding @Odd : !Bins
    %thread = hlslres.system_value group_index : i32
    %is_odd = arith.trunci %thread : i32 to i1
    %bins = arith.select %is_odd, %odd, %even : !Bins
    %four = arith.constant 4 : i32
    %bin = arith.divui %thread, %four : i32
    tally.count %bins[%bin], %thread : !Bins, i32
    return
  }
}
