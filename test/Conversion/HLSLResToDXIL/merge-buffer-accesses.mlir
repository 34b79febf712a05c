// RUN: hlslres-opt --convert-hlslres-to-dxil --dxil-merge-buffer-accesses %s | FileCheck %s

!Quad = !hlslres.struct<"Quad" {a: f32, b: vector<2xf32>, c: f32, d: f32, n: i32}>
!In = !hlslres.structured_buffer<!Quad>
!Raw = !hlslres.raw_buffer<writable>
!Typed = !hlslres.typed_buffer<f32>
hlslres.resource @In : !In register <0> d3d12 <0, space 0>
hlslres.resource @Typed : !Typed register <1> d3d12 <1, space 0>
hlslres.resource @Raw : !Raw register <0> d3d12 <0, space 0>
hlslres.resource @Other : !Raw register <1> d3d12 <1, space 0>

// In any order and past a barrier, since nothing writes the buffer; four at most.
// CHECK-LABEL: @members
// CHECK: [[ALL:%.+]] = llvm.mlir.constant(15 : i8)
// CHECK-NEXT: [[START:%.+]] = llvm.mlir.constant(0 : i32)
// CHECK-NEXT: [[FOUR:%.+]] = dxil.raw_buffer_load %{{.*}}, %arg0, [[START]], [[ALL]],
// CHECK-NEXT: llvm.extractvalue [[FOUR]][3]
// CHECK-NEXT: dxil.barrier
// CHECK-NEXT: llvm.extractvalue [[FOUR]][1]
// CHECK-NEXT: llvm.extractvalue [[FOUR]][2]
// CHECK-NEXT: llvm.extractvalue [[FOUR]][0]
// CHECK-COUNT-2: dxil.raw_buffer_load
func.func @members(%i: i32) {
  %in = hlslres.handle_from_binding @In : !In
  %c = hlslres.buffer.load %in[%i, 2] : !In -> f32
  hlslres.barrier device_memory
  %b = hlslres.buffer.load %in[%i, 1] : !In -> vector<2xf32>
  %a = hlslres.buffer.load %in[%i, 0] : !In -> f32
  %d = hlslres.buffer.load %in[%i, 3] : !In -> f32
  %n = hlslres.buffer.load %in[%i, 4] : !In -> i32
  return
}

// CHECK-LABEL: @stores
// CHECK-NOT: llvm.add
// CHECK: [[TWO:%.+]] = llvm.mlir.constant(3 : i8)
// CHECK-NEXT: dxil.raw_buffer_store %{{[0-9]+}}, %arg0, %{{[0-9]+}}, %arg1, %arg2, %{{[0-9]+}}, %{{[0-9]+}}, [[TWO]],
// CHECK-NEXT: llvm.return
func.func @stores(%at: i32, %x: f32, %y: f32) {
  %raw = hlslres.handle_from_binding @Raw : !Raw
  %four = arith.constant 4 : i32
  %next = arith.addi %at, %four : i32
  hlslres.buffer.store %x, %raw[%at] : f32, !Raw
  hlslres.buffer.store %y, %raw[%next] : f32, !Raw
  return
}

// CHECK-LABEL: @store_between_loads
// CHECK-COUNT-2: dxil.raw_buffer_load
func.func @store_between_loads(%x: f32) {
  %raw = hlslres.handle_from_binding @Raw : !Raw
  %0 = hlslres.buffer.load %raw[0] : !Raw -> f32
  hlslres.buffer.store %x, %raw[4] : f32, !Raw
  %1 = hlslres.buffer.load %raw[4] : !Raw -> f32
  return
}

// The other view may be of the same memory.
// CHECK-LABEL: @load_between_stores
// CHECK-COUNT-2: dxil.raw_buffer_store
func.func @load_between_stores(%x: f32) {
  %raw = hlslres.handle_from_binding @Raw : !Raw
  %other = hlslres.handle_from_binding @Other : !Raw
  hlslres.buffer.store %x, %raw[0] : f32, !Raw
  %0 = hlslres.buffer.load %other[64] : !Raw -> f32
  hlslres.buffer.store %0, %raw[4] : f32, !Raw
  return
}

// CHECK-LABEL: @barrier_and_gap
// CHECK-COUNT-3: dxil.raw_buffer_store
func.func @barrier_and_gap(%x: f32) {
  %raw = hlslres.handle_from_binding @Raw : !Raw
  hlslres.buffer.store %x, %raw[0] : f32, !Raw
  hlslres.barrier device_memory
  hlslres.buffer.store %x, %raw[4] : f32, !Raw
  hlslres.buffer.store %x, %raw[12] : f32, !Raw
  return
}

// CHECK-LABEL: @texels
// CHECK-COUNT-2: dxil.buffer_load
func.func @texels() {
  %typed = hlslres.handle_from_binding @Typed : !Typed
  %0 = hlslres.buffer.load %typed[0] : !Typed -> f32
  %1 = hlslres.buffer.load %typed[4] : !Typed -> f32
  return
}
