// RUN: hlslres-translate --dxil-to-assembly %s | FileCheck %s
// RUN: hlslres-translate --dxil-to-container %s | obj2yaml | FileCheck %s --check-prefix=PART

!Handle = !llvm.struct<"dx.types.Handle", (ptr)>
!ResBind = !llvm.struct<"dx.types.ResBind", (i32, i32, i32, i8)>
!Properties = !llvm.struct<"dx.types.ResourceProperties", (i32, i32)>

// CHECK: ; compute shader main, shader model 6.6, validator 1.8
// CHECK: ; Resource Kind Register Space Count
// CHECK-NEXT: ; Images Texture2D t4 2 unbounded
// CHECK: ; Items StructuredBuffer u3 1 4

// CHECK-DAG: %dx.types.Handle = type { i8* }
// CHECK-DAG: %class.Texture2D.unorm_f32x4 = type { <4 x float> }
// CHECK: call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 3, i32 6, i32 1, i8 1 }, i32 3, i1 false)

// CHECK: !dx.resources = !{![[ALL:.*]]}
// CHECK: ![[TYPED:.*]] = !{i32 0, i32 14}
// CHECK: ![[IMAGES:.*]] = !{i32 0, [0 x %class.Texture2D.unorm_f32x4]* undef, !"Images", i32 2, i32 4, i32 -1, i32 2, i32 0, ![[TYPED]]}
// CHECK: ![[BYTES:.*]] = !{i32 1, %class.RawBuffer* undef, !"Bytes", i32 0, i32 0, i32 1, i32 11, i32 0, null}
// CHECK: ![[SRVS:.*]] = !{![[IMAGES]], ![[BYTES]]}
// CHECK: ![[STRIDE:.*]] = !{i32 1, i32 16}
// CHECK: !{i32 0, [4 x %class.StructuredBuffer.16]* undef, !"Items", i32 1, i32 3, i32 4, i32 12, i1 false, i1 true, i1 false, ![[STRIDE]]}
// CHECK: ![[ATOMIC:.*]] = !{i32 0, i32 5, i32 3, i32 1}
// CHECK: !"Totals", i32 0, i32 0, i32 1, i32 10, i1 true, i1 false, i1 false, ![[ATOMIC]]}
// CHECK: !"Settings", i32 0, i32 1, i32 1, i32 48, null}
// CHECK: !"Shadow", i32 0, i32 2, i32 1, i32 1, null}
// CHECK: ![[ALL]] = !{![[SRVS]], !{{.*}}, !{{.*}}, !{{.*}}}
// CHECK: ![[THREADS:.*]] = !{i32 8, i32 4, i32 2}
// CHECK: ![[WAVE:.*]] = !{i32 32}
// CHECK: ![[TAGS:.*]] = !{i32 0, i64 524304, i32 4, ![[THREADS]], i32 11, ![[WAVE]]}
// CHECK: !{void ()* @main, !"main", null, ![[ALL]], ![[TAGS]]}

// PART: Name: SFI0
// PART-NOT: true
// PART: WaveOps: true
// PART-NOT: true
// PART: Name: ISG1
// PART: Name: OSG1
// PART: Name: PSV0
// PART: MinimumWaveLaneCount: 32
// PART-NEXT: MaximumWaveLaneCount: 32
// PART: NumThreadsX: 8
// PART-NEXT: NumThreadsY: 4
// PART-NEXT: NumThreadsZ: 2
// PART-NEXT: EntryName: main
// PART: Type: CBV
// PART: Type: Sampler
// PART: Type: SRVTyped
// PART-NEXT: Space: 2
// PART-NEXT: LowerBound: 4
// PART-NEXT: UpperBound: 4294967295
// PART-NEXT: Kind: Texture2D
// PART: Type: SRVRaw
// PART: Type: UAVStructuredWithCounter
// PART-NEXT: Space: 1
// PART-NEXT: LowerBound: 3
// PART-NEXT: UpperBound: 6
// PART: Type: UAVTyped
// PART: UsedByAtomic64: true
// PART: Name: HASH
// PART: Name: DXIL
// PART: MajorVersion: 6
// PART-NEXT: MinorVersion: 6
// PART-NEXT: ShaderKind: 5

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.6">} {
  dxil.resource "Images" srv Texture2D id 0 register 4 space 2 range -1 element unorm_f32 components 4
  dxil.resource "Items" uav StructuredBuffer id 0 register 3 space 1 range 4 bytes 16 counter
  dxil.resource "Bytes" srv RawBuffer id 1 register 0 space 0 range 1
  dxil.resource "Totals" uav TypedBuffer id 1 register 0 space 0 range 1 element u32 components 1 coherent atomic64
  dxil.resource "Settings" cbv CBuffer id 0 register 1 space 0 range 1 bytes 48
  dxil.resource "Shadow" sampler Sampler id 0 register 2 space 0 range 1 comparison
  dxil.entry_point compute @main threads [8, 4, 2] wave_size [32]
      flags RawAndStructuredBuffers|WaveOps

  llvm.func @main() {
    %false = llvm.mlir.constant(false) : i1
    %three = llvm.mlir.constant(3 : i32) : i32
    %step = llvm.mlir.constant(1 : i8) : i8
    %range = llvm.mlir.constant([3 : i32, 6 : i32, 1 : i32, 1 : i8]) : !ResBind
    %shape = llvm.mlir.constant([0x900C : i32, 16 : i32]) : !Properties
    %bare = dxil.create_handle_from_binding %range, %three, %false : (!ResBind, i32, i1) -> !Handle
    %items = dxil.annotate_handle %bare, %shape : (!Handle, !Properties) -> !Handle
    %count = dxil.buffer_update_counter %items, %step : (!Handle, i8) -> i32
    %lane = dxil.wave_lane_index : () -> i32
    llvm.return
  }
}
