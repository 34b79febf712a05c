// RUN: hlslres-translate %s --spirv-to-binary -o %t.spv
// RUN: %{spirv-val} --target-env vulkan1.1 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpLine --implicit-check-not=Block
// RUN: hlslres-translate %s --spirv-to-binary --source-lines -o %t.spv
// RUN: %{spirv-val} --target-env vulkan1.1 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=LINES

// Only the outer struct is a block, and i32 and ui32 are one type.
// CHECK: OpDecorate %Items Block
// CHECK: OpDecorate %{{.*}} NoContraction
// LINES: %[[FILE:.*]] = OpString "{{.*}}hand-written.mlir"
!Item = !spirv.struct<Item, (ui32 [0], f32 [4])>
!Items = !spirv.ptr<!spirv.struct<Items, (!spirv.rtarray<!Item, stride=8> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @items bind(0, 0) : !Items
  spirv.SpecConstant @step spec_id(1) = 2.0 : f32
  spirv.func @twice(%x: f32) -> f32 "None" {
    // LINES:      OpLine %[[FILE]] [[@LINE+2]] 10
    // LINES-NEXT: OpFAdd
    %0 = spirv.FAdd %x, %x {no_contraction} : f32
    spirv.ReturnValue %0 : f32
  }
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %step = spirv.mlir.referenceof @step : f32
    // CHECK:      %[[VALUE:[0-9]+]] = OpPhi %float %step %{{[0-9]+}} %[[NEXT:[0-9]+]]
    // CHECK-NEXT: OpFOrdLessThan
    // CHECK-NEXT: OpLoopMerge
    // CHECK:      %[[NEXT]] = OpFunctionCall %float %twice %[[VALUE]]
    %last = spirv.mlir.loop -> f32 {
      spirv.Branch ^header(%step : f32)
    ^header(%value: f32):
      %more = spirv.FOrdLessThan %value, %step : f32
      spirv.BranchConditional %more, ^continue, ^merge
    ^continue:
      %next = spirv.FunctionCall @twice(%value) : (f32) -> f32
      spirv.Branch ^header(%next : f32)
    ^merge:
      spirv.mlir.merge %value : f32
    }
    %items = spirv.mlir.addressof @items : !Items
    %item = spirv.AccessChain %items[%zero, %one] : !Items, i32, i32 -> !spirv.ptr<!Item, StorageBuffer>
    %member = spirv.AccessChain %item[%one] : !spirv.ptr<!Item, StorageBuffer>, i32 -> !spirv.ptr<f32, StorageBuffer>
    // CHECK: OpStore %{{.*}} %[[VALUE]] Aligned 4
    spirv.Store "StorageBuffer" %member, %last ["Aligned", 4] : f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
