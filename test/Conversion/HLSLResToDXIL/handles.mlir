// RUN: hlslres-opt --hlslres-to-dxil-pipeline=shader-model=6.0 %s | hlslres-translate --dxil-to-assembly | FileCheck %s --check-prefix=SM60
// RUN: hlslres-opt --hlslres-to-dxil-pipeline=shader-model=6.6 %s | hlslres-translate --dxil-to-assembly | FileCheck %s --check-prefix=SM66
// RUN: hlslres-opt --convert-hlslres-to-dxil %s | FileCheck %s

!Tiles = !hlslres.typed_buffer<vector<3xi32>, signed>
!Out = !hlslres.structured_buffer<vector<3xi32>, writable|coherent|counter>

// Ids are dense in each class, and a counter counts only where it is used.
// CHECK-NOT: Gone
// CHECK: dxil.resource "Tiles" srv TypedBuffer id 0 register 3 space 1 range -1 element i32 components 3{{$}}
// CHECK: dxil.resource "Out" uav StructuredBuffer id 0 register 2 space 0 range 4 bytes 12 coherent
// CHECK-SAME: variables [#dxil.variable<name = "", size = 12, component = u32, bits = 32, columns = 3>]{{$}}
hlslres.resource @Gone : !Tiles unused
hlslres.resource @Tiles : !Tiles range unbounded register <3, space 1> d3d12 <3, space 1>
hlslres.resource @out : !Out range 4 named "Out" register <2> d3d12 <2, space 0>
hlslres.entry_point compute @main threads [8, 1, 1]

// The index is a register: it counts from the range's lower bound.
// SM60: [[AT:%[0-9]+]] = add i32 {{%[0-9]+}}, 3
// SM60: @dx.op.createHandle(i32 57, i8 0, i32 0, i32 [[AT]], i1 true)
// SM60: @dx.op.createHandle(i32 57, i8 1, i32 0, i32 3, i1 false)

// SM66: [[AT:%[0-9]+]] = add i32 {{%[0-9]+}}, 3
// SM66: [[TILE:%[0-9]+]] = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 3, i32 -1, i32 1, i8 0 }, i32 [[AT]], i1 true)
// SM66: @dx.op.annotateHandle(i32 216, %dx.types.Handle [[TILE]], %dx.types.ResourceProperties { i32 10, i32 772 })
// SM66: [[OUT:%[0-9]+]] = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 2, i32 5, i32 0, i8 1 }, i32 3, i1 false)
// SM66: @dx.op.annotateHandle(i32 216, %dx.types.Handle [[OUT]], %dx.types.ResourceProperties { i32 21004, i32 12 })
func.func @main() {
  %i = hlslres.system_value group_index : i32
  %one = arith.constant 1 : i32
  %tile = hlslres.handle_from_binding @Tiles[%i] range unbounded non_uniform : !Tiles
  %out = hlslres.handle_from_binding @out[%one] range 4 : !Out
  %0 = hlslres.buffer.load %tile[0] : !Tiles -> vector<3xi32>
  hlslres.buffer.store %0, %out[%i] : vector<3xi32>, !Out
  return
}
