// RUN: hlslres-translate --dxil-to-container %s | obj2yaml | FileCheck %s

// CHECK: MinimumPrecision: true
// CHECK: NativeLowPrecision: false
// CHECK: Name: ISG1
// CHECK: CompType: Float16
// CHECK: MinPrecision: Float16

// Elements without a register come last.
// CHECK: Name: OSG1
// CHECK: Name: SV_Target
// CHECK: Register: 1
// CHECK: Name: SV_DepthLessEqual
// CHECK: SystemValue: DepthLE
// CHECK: Register: 4294967295

// CHECK: Name: PSV0
// CHECK: DepthOutput: 1
// CHECK-NEXT: SampleFrequency: 1
// CHECK-NEXT: MinimumWaveLaneCount: 0
// CHECK-NEXT: MaximumWaveLaneCount: 4294967295

// CHECK: Name: RTS0
// CHECK: RegisterSpace: 0
// CHECK-NEXT: ShaderRegister: 7

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.0", validator = "1.8">} {
  dxil.resource "Settings" cbv CBuffer id 0 register 7 space 0 range 1 bytes 16
  dxil.entry_point pixel @shade
    inputs [
      #dxil.element<name = "TINT", index = 0, kind = arbitrary, component_type = f16, interpolation = linear,
                    rows = 1, columns = 1, start_row = 0, start_column = 0, used = 1>,
      #dxil.element<name = "SV_SampleIndex", index = 0, kind = sample_index, component_type = u32, interpolation = constant,
                    rows = 1, columns = 1, start_row = -1, start_column = -1, used = 0>]
    outputs [
      #dxil.element<name = "SV_DepthLessEqual", index = 0, kind = depth_less_equal, component_type = f32, interpolation = undefined,
                    rows = 1, columns = 1, start_row = -1, start_column = -1, used = 1>,
      #dxil.element<name = "SV_Target", index = 1, kind = target, component_type = f32, interpolation = undefined,
                    rows = 1, columns = 1, start_row = 1, start_column = 0, used = 1>]
    // RootConstants(num32BitConstants = 4, b7)
    root_signature [2, 1, 24, 0, 48, 0,  1, 0, 36,  7, 0, 4]
    flags LowPrecisionPresent

  llvm.func @shade() {
    %0 = llvm.mlir.constant(0 : i32) : i32
    %1 = llvm.mlir.constant(1 : i32) : i32
    %x = llvm.mlir.constant(0 : i8) : i8
    %none = llvm.mlir.undef : i32
    %tint = dxil.load_input %0, %0, %x, %none : (i32, i32, i8, i32) -> f16
    %v = llvm.fpext %tint : f16 to f32
    dxil.store_output %0, %0, %x, %v : (i32, i32, i8, f32) -> ()
    dxil.store_output %1, %0, %x, %v : (i32, i32, i8, f32) -> ()
    llvm.return
  }
}
