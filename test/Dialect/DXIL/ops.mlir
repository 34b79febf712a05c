// RUN: hlslres-opt --verify-roundtrip %s | FileCheck %s

// CHECK-DAG: !Handle = !llvm.struct<"dx.types.Handle", (ptr)>
// CHECK-DAG: !ResRet_f32 = !llvm.struct<"dx.types.ResRet.f32", (f32, f32, f32, f32, i32)>
!handle = !llvm.struct<"dx.types.Handle", (ptr)>
!texel = !llvm.struct<"dx.types.ResRet.f32", (f32, f32, f32, f32, i32)>

// CHECK: dxil.resource "Tiles" uav StructuredBuffer id 0 register 3 space 1 range -1 bytes 16 coherent counter atomic64
dxil.resource "Tiles" uav StructuredBuffer id 0 register 3 space 1 range -1 bytes 16 coherent counter atomic64
// CHECK: dxil.resource "Image" srv Texture2D id 0 register 0 space 0 range 1 element unorm_f32 components 4
dxil.resource "Image" srv Texture2D id 0 register 0 space 0 range 1 element unorm_f32 components 4

// CHECK: dxil.entry_point pixel @main outputs [#dxil.element<name = "SV_Depth", {{.*}}, used = 1>] flags WaveOps|ResMayNotAlias
dxil.entry_point pixel @main
    outputs [#dxil.element<name = "SV_Depth", index = 0, kind = depth, component_type = f32,
        interpolation = undefined, rows = 1, columns = 1, start_row = -1, start_column = -1, used = 1>]
    flags WaveOps|ResMayNotAlias

llvm.func @main(%h: !handle, %i: i32, %x: f16) {
  // CHECK: dxil.buffer_load %arg0, %arg1, %arg1 : (!Handle, i32, i32) -> !ResRet_f32
  %0 = dxil.buffer_load %h, %i, %i : (!handle, i32, i32) -> !texel
  // CHECK: dxil.fmad %arg2, %arg2, %arg2 {dxil.precise} : f16
  %1 = dxil.fmad %x, %x, %x {dxil.precise} : f16
  // CHECK: dxil.barrier %arg1 : (i32) -> ()
  dxil.barrier %i : (i32) -> ()
  llvm.return
}
