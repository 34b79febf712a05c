; Intrinsics need no declaration, and may have an older LLVM's name and operands.
; RUN: hlslres-translate --import-hlsl-llvm %s | FileCheck %s
; RUN: hlslres-compile %s --emit=llvm | FileCheck %s --check-prefix=DXIL

target triple = "dxil-unknown-shadermodel6.6-library"

@.tiles = private constant [6 x i8] c"Tiles\00"

; CHECK:      hlslres.resource @Tiles : !hlslres.typed_buffer<f32> range 8 register <2, space 1>
; CHECK-NEXT: hlslres.resource @resource : !hlslres.typed_buffer<i32, writable> register <3>
; CHECK-NEXT: hlslres.resource @resource_1 : !hlslres.structured_buffer<i32, {{.*}} order 7
; CHECK-NOT:  hlslres.resource

; The flag after the index marks it as non-uniform.
; CHECK-LABEL: func @flagged(
; CHECK:       %[[INDEX:.*]] = hlslres.non{{_?}}uniform %arg0
; CHECK:       hlslres.handle_from_binding @Tiles[%[[INDEX]]]
; DXIL-LABEL:  define float @flagged(
; DXIL:        getelementptr {{.*}} !dx.nonuniform
define float @flagged(i32 %i) {
  %h = call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 2, i32 8, i32 %i, i1 true, ptr @.tiles)
  %v = call float @llvm.dx.typedBufferLoad(target("dx.TypedBuffer", float, 0, 0, 0) %h, i32 0)
  ret float %v
}

; Today's operands, under the same name, reach the same resource.
; CHECK-LABEL: func @current(
; CHECK:       hlslres.handle_from_binding @Tiles[%arg0]
; DXIL-LABEL:  define i1 @current(
; DXIL-NOT:    !dx.nonuniform
; DXIL:        @dx.op.checkAccessFullyMapped
define i1 @current(i32 %i) {
  %h = call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 2, i32 8, i32 %i, ptr @.tiles)
  %v = call {float, i1} @llvm.dx.typedBufferLoad.checkbit.f32(target("dx.TypedBuffer", float, 0, 0, 0) %h, i32 0)
  %mapped = extractvalue {float, i1} %v, 1
  ret i1 %mapped
}

; CHECK-LABEL: func @nameless(
; CHECK:       hlslres.buffer.update_counter decrement
; CHECK:       hlslres.buffer.store
define void @nameless() {
  %out = call target("dx.TypedBuffer", i32, 1, 0, 0) @llvm.dx.handle.fromBinding.tdx.TypedBuffer_i32_1_0_0t(i32 0, i32 3, i32 1, i32 0, i1 false)
  %stack = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 7, i32 0, i32 1, i32 0, i1 false)
  %top = call i32 @llvm.dx.bufferUpdateCounter(target("dx.RawBuffer", i32, 1, 0) %stack, i8 -1)
  call void @llvm.dx.typedBufferStore(target("dx.TypedBuffer", i32, 1, 0, 0) %out, i32 0, i32 %top)
  ret void
}

; A declaration may take several lines; "declare" in a comment is none.
declare target("dx.TypedBuffer", i32, 1, 0, 0)
    @llvm.dx.handle.fromBinding.tdx.TypedBuffer_i32_1_0_0t(i32, i32, i32, i32, i1)

; An intrinsic and a literal that are newer than LLVM 22.
; CHECK-LABEL: func @newer(
; CHECK:       arith.constant 1.500000e+00 : f32
; CHECK:       hlslres.wave.reduce product
define float @newer() {
  %v = call float @llvm.dx.wave.product(float f0x3FC00000)
  ret float %v
}
