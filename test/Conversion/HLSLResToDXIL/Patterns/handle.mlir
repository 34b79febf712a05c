// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-handle expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-handle expect=decline" %t/decline.mlir

// CHECK: dxil.create_handle

//--- fire.mlir
hlslres.resource @Data : !hlslres.raw_buffer register <2> d3d12 <2, space 1>
func.func @f() {
  %0 = hlslres.handle_from_binding @Data : !hlslres.raw_buffer
  return
}

//--- decline.mlir
// Only a library may leave a binding open.
hlslres.entry_point compute @f threads [1, 1, 1]
hlslres.resource @Data : !hlslres.raw_buffer register <2> d3d12 <2, space 1>
func.func @f() {
  %0 = hlslres.handle_from_implicit_binding @Data : !hlslres.raw_buffer
  return
}
