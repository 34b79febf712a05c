// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-resource expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-resource expect=decline" %t/decline.mlir

// CHECK: dxil.resource "Data" srv RawBuffer id 0 register 2 space 1 range 1

//--- fire.mlir
hlslres.resource @Data : !hlslres.raw_buffer register <2> d3d12 <2, space 1>

//--- decline.mlir
// A global is no resource.
hlslres.global static @data : f32
