// DEFINE: %{compile} = hlslres-opt %s --hlslres-to-spirv-pipeline
// DEFINE: %{show} = hlslres-translate --spirv-to-binary -o %t.spv && %{spirv-val} --target-env vulkan1.3 %t.spv && spirv-dis %t.spv
// RUN: %{compile}=entry-point=last | %{show} | FileCheck %s --check-prefix=KILL
// RUN: %{compile}="entry-point=last vulkan=1.3" | %{show} | FileCheck %s --check-prefix=CORE
// RUN: %{compile}=entry-point=first | %{show} | FileCheck %s --check-prefix=EXTENSION
// RUN: %{compile}="entry-point=first extensions=KHR" 2>%t.err | %{show} | FileCheck %s --check-prefix=KILL
// RUN: FileCheck %s --check-prefix=WARNING < %t.err

// KILL-NOT:  Demote
// KILL:      OpKill
// CORE-NOT:  OpExtension
// CORE:      OpDemoteToHelperInvocation
// EXTENSION: OpExtension "SPV_EXT_demote_to_helper_invocation"
// EXTENSION: OpDemoteToHelperInvocation
// WARNING:   warning: derivatives after this discard are undefined without SPV_EXT_demote_to_helper_invocation
hlslres.stage_variable @alpha "ALPHA" 0 : f32
hlslres.stage_variable @color "SV_Target" 0 : f32

hlslres.entry_point pixel @last inputs [@alpha] outputs [@color]
func.func @last() {
  %alpha = hlslres.input.load @alpha : f32
  %slope = hlslres.derivative x %alpha : f32
  %clear = arith.cmpf olt, %alpha, %slope : f32
  hlslres.discard %clear
  hlslres.output.store %slope, @color : f32
  return
}

hlslres.entry_point pixel @first inputs [@alpha] outputs [@color]
func.func @first() {
  %alpha = hlslres.input.load @alpha : f32
  %clear = math.isnan %alpha : f32
  hlslres.discard %clear
  %slope = hlslres.derivative x %alpha : f32
  hlslres.output.store %slope, @color : f32
  return
}
