// RUN: hlslres-opt --hlslres-to-dxil-pipeline %s | hlslres-translate --dxil-to-assembly | FileCheck %s

!Frame = !hlslres.constant_buffer<!hlslres.struct<"Frame" {
  scale: f32, tint: vector<3xf32>, steps: !hlslres.array<4 x i32>,
  far: vector<3xf64>, view: !hlslres.matrix<3, 2, f32, column_major>}>>
!Out = !hlslres.raw_buffer<writable>

hlslres.resource @Frame : !Frame register <0> d3d12 <0, space 0>
hlslres.resource @Out : !Out register <0> d3d12 <0, space 0>
hlslres.entry_point compute @main threads [8, 1, 1]

func.func @main() {
  %frame = hlslres.handle_from_binding @Frame : !Frame
  %out = hlslres.handle_from_binding @Out : !Out
  // CHECK: [[I:%[0-9]+]] = call i32 @dx.op.flattenedThreadIdInGroup
  %i = hlslres.system_value group_index : i32

  // Two members of one row share its load; a variable lane is chosen.
  // CHECK: [[ROW:%[0-9]+]] = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, {{.*}}, i32 0)
  // CHECK-NEXT: extractvalue %dx.types.CBufRet.f32 [[ROW]], 0
  // CHECK-NEXT: [[X:%[0-9]+]] = extractvalue %dx.types.CBufRet.f32 [[ROW]], 1
  // CHECK-NEXT: [[Y:%[0-9]+]] = extractvalue %dx.types.CBufRet.f32 [[ROW]], 2
  // CHECK-NEXT: extractvalue %dx.types.CBufRet.f32 [[ROW]], 3
  // CHECK-NEXT: [[IS_Y:%[0-9]+]] = icmp eq i32 [[I]], 1
  // CHECK-NEXT: select i1 [[IS_Y]], float [[Y]], float [[X]]
  %scale = hlslres.buffer.load %frame[0] : !Frame -> f32
  %tint = hlslres.buffer.load %frame[1, %i] : !Frame -> f32
  hlslres.buffer.store %scale, %out[0] : f32, !Out
  hlslres.buffer.store %tint, %out[16] : f32, !Out

  // Each element of an array has a row.
  // CHECK: [[AT:%[0-9]+]] = add i32 [[I]], 1
  // CHECK: @dx.op.cbufferLoadLegacy.i32(i32 59, {{.*}}, i32 [[AT]])
  %step = hlslres.buffer.load %frame[2, %i] : !Frame -> i32
  hlslres.buffer.store %step, %out[32] : i32, !Out

  // Three doubles take two rows.
  // CHECK: @dx.op.cbufferLoadLegacy.f64(i32 59, {{.*}}, i32 5)
  // CHECK: [[NEXT:%[0-9]+]] = call %dx.types.CBufRet.f64 @dx.op.cbufferLoadLegacy.f64(i32 59, {{.*}}, i32 6)
  // CHECK: extractvalue %dx.types.CBufRet.f64 [[NEXT]], 0
  %far = hlslres.buffer.load %frame[3] : !Frame -> vector<3xf64>
  hlslres.buffer.store %far, %out[48] : vector<3xf64>, !Out

  // CHECK: [[COLUMN:%[0-9]+]] = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, {{.*}}, i32 8)
  // CHECK: extractvalue %dx.types.CBufRet.f32 [[COLUMN]], 2
  %cell = hlslres.buffer.load %frame[4, 1, 2] : !Frame -> f32
  hlslres.buffer.store %cell, %out[96] : f32, !Out
  return
}

// CHECK: !"Frame", i32 0, i32 0, i32 1, i32 140, null}
