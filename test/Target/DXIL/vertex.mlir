// RUN: hlslres-translate --dxil-to-assembly %s | FileCheck %s
// RUN: hlslres-translate --dxil-to-container %s | obj2yaml | FileCheck %s --check-prefix=PART

// CHECK: ; Output Index Register Mask Used Type Interpolation
// CHECK-NEXT: ; SV_Position 0 0 xyzw xyzw f32 linear_noperspective
// CHECK-NEXT: ; TEXCOORD 3 1 xy-- x--- f32 linear
// CHECK-NEXT: ; TEXCOORD 1 1 --z- --z- f32 linear

// CHECK: !dx.viewIdState = !{![[VIEW:.*]]}
// Of 6 inputs, the two that are read reach the 6 of 7 outputs that are written.
// CHECK: ![[VIEW]] = !{[9 x i32] [i32 6, i32 7, i32 95, i32 0, i32 95, i32 0, i32 0, i32 0, i32 95]}
// CHECK: ![[INDICES:.*]] = !{i32 4, i32 5}
// CHECK: ![[MASKS:.*]] = !{i32 2, i32 2, i32 3, i32 2}
// CHECK: !{i32 0, !"WEIGHT", i8 9, i8 0, ![[INDICES]], i8 0, i32 2, i8 2, i32 0, i8 0, ![[MASKS]]}
// CHECK: !{i32 0, !"SV_Position", i8 9, i8 3, !{{.*}}, i8 4, i32 1, i8 4, i32 0, i8 0, !{{.*}}}

// PART: ViewID: true
// PART: Name: ISG1
// PART: Name: WEIGHT
// PART-NEXT: Index: 4
// PART: Register: 0
// PART-NEXT: Mask: 3
// PART-NEXT: ExclusiveMask: 2
// PART: Index: 5
// PART: Register: 1
// PART: Name: OSG1
// PART: SystemValue: Position
// PART: Index: 3
// PART: Mask: 3
// PART-NEXT: ExclusiveMask: 14
// PART: Index: 1
// PART: Mask: 4
// PART-NEXT: ExclusiveMask: 11
// PART: Name: PSV0
// PART: OutputPositionPresent: 1
// PART: UsesViewID: 1
// PART-NEXT: SigInputVectors: 2
// PART-NEXT: SigOutputVectors: [ 2, 0, 0, 0 ]

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.1", validator = "1.8">} {
  dxil.entry_point vertex @main
    inputs [
      #dxil.element<name = "WEIGHT", index = 4, kind = arbitrary, component_type = f32, interpolation = undefined,
                    rows = 2, columns = 2, start_row = 0, start_column = 0, used = 2, indexed = 2>]
    outputs [
      #dxil.element<name = "SV_POSITION", index = 0, kind = position, component_type = f32, interpolation = linear_noperspective,
                    rows = 1, columns = 4, start_row = 0, start_column = 0, used = 15>,
      #dxil.element<name = "TEXCOORD", index = 3, kind = arbitrary, component_type = f32, interpolation = linear,
                    rows = 1, columns = 2, start_row = 1, start_column = 0, used = 1>,
      #dxil.element<name = "TEXCOORD", index = 1, kind = arbitrary, component_type = f32, interpolation = linear,
                    rows = 1, columns = 1, start_row = 1, start_column = 2, used = 1>]
    flags ViewID

  llvm.func @main() {
    %0 = llvm.mlir.constant(0 : i32) : i32
    %1 = llvm.mlir.constant(1 : i32) : i32
    %2 = llvm.mlir.constant(2 : i32) : i32
    %x = llvm.mlir.constant(0 : i8) : i8
    %y = llvm.mlir.constant(1 : i8) : i8
    %z = llvm.mlir.constant(2 : i8) : i8
    %w = llvm.mlir.constant(3 : i8) : i8
    %none = llvm.mlir.undef : i32
    %view = dxil.view_id : () -> i32
    %v = dxil.load_input %0, %view, %y, %none : (i32, i32, i8, i32) -> f32
    dxil.store_output %0, %0, %x, %v : (i32, i32, i8, f32) -> ()
    dxil.store_output %0, %0, %y, %v : (i32, i32, i8, f32) -> ()
    dxil.store_output %0, %0, %z, %v : (i32, i32, i8, f32) -> ()
    dxil.store_output %0, %0, %w, %v : (i32, i32, i8, f32) -> ()
    dxil.store_output %1, %0, %x, %v : (i32, i32, i8, f32) -> ()
    dxil.store_output %2, %0, %x, %v : (i32, i32, i8, f32) -> ()
    llvm.return
  }
}
