// RUN: hlslres-opt --hlslres-to-dxil-pipeline=shader-model=6.1 %s | hlslres-translate --dxil-to-assembly | FileCheck %s --check-prefixes=CHECK,SM61
// RUN: hlslres-opt --hlslres-to-dxil-pipeline=shader-model=6.5 %s | hlslres-translate --dxil-to-assembly | FileCheck %s --check-prefixes=CHECK,SM65

!Item = !hlslres.struct<"Item" {id: i32, mass: f64, path: !hlslres.array<3 x vector<3xf32>>}>
!Items = !hlslres.structured_buffer<!Item, writable|counter>
!Raw = !hlslres.raw_buffer<writable>
!Pairs = !hlslres.typed_buffer<vector<2xf32>, writable>
!Doubles = !hlslres.typed_buffer<f64, writable>

hlslres.resource @Items : !Items register <0> d3d12 <0, space 0>
hlslres.resource @Raw : !Raw register <1> d3d12 <1, space 0>
hlslres.resource @Pairs : !Pairs register <2> d3d12 <2, space 0>
hlslres.resource @Doubles : !Doubles register <3> d3d12 <3, space 0>
hlslres.entry_point compute @main threads [8, 1, 1]

func.func @main() {
  // CHECK: [[ITEMS:%[0-9]+]] = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  // CHECK: [[RAW:%[0-9]+]] = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)
  // CHECK: [[I:%[0-9]+]] = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %items = hlslres.handle_from_binding @Items : !Items
  %raw = hlslres.handle_from_binding @Raw : !Raw
  %pairs = hlslres.handle_from_binding @Pairs : !Pairs
  %doubles = hlslres.handle_from_binding @Doubles : !Doubles
  %i = hlslres.system_value group_index : i32

  // The offset is in the natural layout.
  // CHECK: [[STEP:%[0-9]+]] = mul i32 [[I]], 12
  // CHECK: [[AT:%[0-9]+]] = add i32 [[STEP]], 16
  // SM61: @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle [[ITEMS]], i32 5, i32 [[AT]])
  // SM65: @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle [[ITEMS]], i32 5, i32 [[AT]], i8 7, i32 4)
  %point = hlslres.buffer.load %items[5, 2, %i] : !Items -> vector<3xf32>

  // SM61: @dx.op.bufferStore.f32(i32 69, %dx.types.Handle [[RAW]], i32 64, i32 undef, {{.*}}, float undef, i8 7)
  // SM65: @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle [[RAW]], i32 64, i32 undef, {{.*}}, float undef, i8 7, i32 4)
  hlslres.buffer.store %point, %raw[64] : vector<3xf32>, !Raw

  // Before model 6.3, 64 bits move as two words.
  // SM61: @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle [[ITEMS]], i32 [[I]], i32 8)
  // SM61: @dx.op.makeDouble.f64
  // SM65: @dx.op.rawBufferLoad.f64(i32 139, %dx.types.Handle [[ITEMS]], i32 [[I]], i32 8, i8 1, i32 8)
  %mass = hlslres.buffer.load %items[%i, 1] : !Items -> f64

  // In a typed buffer they always do, and a store fills all four components.
  // CHECK: [[WORDS:%[0-9]+]] = call %dx.types.splitdouble @dx.op.splitDouble.f64
  // CHECK: [[LOW:%[0-9]+]] = extractvalue %dx.types.splitdouble [[WORDS]], 0
  // CHECK: [[HIGH:%[0-9]+]] = extractvalue %dx.types.splitdouble [[WORDS]], 1
  // CHECK: @dx.op.bufferStore.i32(i32 69, {{.*}}, i32 [[I]], i32 undef, i32 [[LOW]], i32 [[HIGH]], i32 [[LOW]], i32 [[HIGH]], i8 15)
  hlslres.buffer.store %mass, %doubles[%i] : f64, !Doubles

  // CHECK: @dx.op.bufferLoad.f32(i32 68, {{.*}}, i32 [[I]], i32 undef)
  // CHECK: [[SLOT:%[0-9]+]] = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle [[ITEMS]], i8 -1)
  // CHECK: @dx.op.bufferStore.f32(i32 69, {{.*}}, i32 [[SLOT]], i32 undef, {{.*}}, i8 15)
  %pair = hlslres.buffer.load %pairs[%i] : !Pairs -> vector<2xf32>
  %slot = hlslres.buffer.update_counter decrement %items : !Items
  hlslres.buffer.store %pair, %pairs[%slot] : vector<2xf32>, !Pairs

  // CHECK: [[SIZES:%[0-9]+]] = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle [[RAW]], i32 undef)
  // CHECK: [[SIZE:%[0-9]+]] = extractvalue %dx.types.Dimensions [[SIZES]], 0
  // CHECK: @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle [[ITEMS]], i32 7, i32 [[I]], i32 0, i32 undef, i32 [[SIZE]])
  // CHECK: @dx.op.atomicCompareExchange.i32(i32 79, %dx.types.Handle [[RAW]], i32 4, i32 undef, i32 undef, i32 56, i32 [[I]])
  %size = hlslres.buffer.size %raw : !Raw
  %stride = hlslres.buffer.stride %items : !Items
  %0 = hlslres.buffer.atomic umax %items[%i, 0], %size : !Items, i32
  %1 = hlslres.buffer.atomic compare_exchange %raw[4], %i compare %stride : !Raw, i32

  // CHECK: [[STATUS:%[0-9]+]] = extractvalue %dx.types.ResRet.i32 {{%[0-9]+}}, 4
  // CHECK: call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 [[STATUS]])
  %mapped = hlslres.buffer.is_mapped %items[%i] : !Items
  %word = arith.extui %mapped : i1 to i32
  hlslres.buffer.store %word, %raw[0] : i32, !Raw
  return
}
