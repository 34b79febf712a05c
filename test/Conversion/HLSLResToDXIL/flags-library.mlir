// DEFINE: %{options} =
// DEFINE: %{show} = hlslres-opt %s --hlslres-to-dxil-pipeline="%{options}" --dxil-print-shader-flags -o /dev/null 2>&1 | grep -o "remark: .*" | FileCheck %s --match-full-lines --check-prefix

// From validator 1.8, ResMayNotAlias is for the functions that reach a UAV.
// REDEFINE: %{options} = shader-model=6.7 validator=1.8
// RUN: %{show} USED
// USED:      remark: flags of the module: 0x200082014 (Doubles|RawAndStructuredBuffers|TypedUAVLoadAdditionalFormats|WaveOps|ResMayNotAlias)
// USED-NEXT: remark: flags of 'only_srv': 0x14 (Doubles|RawAndStructuredBuffers)
// USED-NEXT: remark: flags of 'read_pair': 0x200002000 (TypedUAVLoadAdditionalFormats|ResMayNotAlias)
// USED-NEXT: remark: flags of 'middle': 0x200082000 (TypedUAVLoadAdditionalFormats|WaveOps|ResMayNotAlias)
// USED-NEXT: remark: flags of 'caller': 0x200082000 (TypedUAVLoadAdditionalFormats|WaveOps|ResMayNotAlias)

// Before, it is for every function of a module that has one.
// REDEFINE: %{options} = shader-model=6.7 validator=1.7
// RUN: %{show} DECLARED
// DECLARED: remark: flags of 'only_srv': 0x200010014 (Doubles|RawAndStructuredBuffers|UAVsAtEveryStage|ResMayNotAlias)

// REDEFINE: %{options} = shader-model=6.6
// RUN: %{show} UNSET
// REDEFINE: %{options} = shader-model=6.8 flags=res_may_alias
// RUN: %{show} UNSET
// UNSET: remark: flags of the module: 0x82014 ({{.*}}|WaveOps)
// UNSET: remark: flags of 'caller': 0x82000 (TypedUAVLoadAdditionalFormats|WaveOps)

// Handles and accesses count through their interfaces before they are lowered.
// RUN: hlslres-opt %s --hlslres-set-profile=shader-model=6.7 --dxil-print-shader-flags -o /dev/null 2>&1 | FileCheck %s --check-prefix=EARLY
// EARLY: remark: flags of 'read_pair': 0x2000 (TypedUAVLoadAdditionalFormats)
// EARLY: remark: flags of 'caller': 0x200002000 (TypedUAVLoadAdditionalFormats|ResMayNotAlias)

!Pairs = !hlslres.typed_buffer<vector<2xf32>, writable>
!Result = !hlslres.ref<!hlslres.struct<"Result" {pair: vector<2xf32>}>>
hlslres.resource @In : !hlslres.raw_buffer register <0>
hlslres.resource @Pairs : !Pairs register <0>

func.func @only_srv() -> f64 {
  %in = hlslres.handle_from_binding @In : !hlslres.raw_buffer
  %0 = hlslres.buffer.load %in[0] : !hlslres.raw_buffer -> f64
  return %0 : f64
}

func.func private @read_pair(%pairs: !Pairs, %result: !Result) {
  %0 = hlslres.buffer.load %pairs[0] : !Pairs -> vector<2xf32>
  hlslres.store %0, %result[0] : vector<2xf32>, !Result
  return
}

func.func private @middle() -> f32 {
  %pairs = hlslres.handle_from_binding @Pairs : !Pairs
  %result = hlslres.variable : !Result
  call @read_pair(%pairs, %result) : (!Pairs, !Result) -> ()
  %0 = hlslres.load %result[0, 1] : !Result -> f32
  %1 = hlslres.wave.reduce sum %0 : f32
  return %1 : f32
}

func.func @caller() -> f32 {
  %0 = call @middle() : () -> f32
  return %0 : f32
}
