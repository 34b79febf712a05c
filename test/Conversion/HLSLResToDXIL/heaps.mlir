// RUN: hlslres-opt --hlslres-to-dxil-pipeline %s | hlslres-translate --dxil-to-assembly | FileCheck %s

!Image = !hlslres.texture<Texture2D, f32>
!Out = !hlslres.structured_buffer<i64, writable>

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.6">} {
  hlslres.resource @Images : !Image range unbounded role heap
  hlslres.resource @Samplers : !hlslres.sampler range unbounded role heap
  hlslres.resource @Outs : !Out range unbounded role heap
  hlslres.entry_point compute @main threads [8, 1, 1]

  // CHECK: [[IMAGE:%[0-9]+]] = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 {{%[0-9]+}}, i1 false, i1 true)
  // CHECK: @dx.op.annotateHandle(i32 216, %dx.types.Handle [[IMAGE]], %dx.types.ResourceProperties { i32 2, i32 265 })
  // CHECK: @dx.op.createHandleFromHeap(i32 218, i32 7, i1 true, i1 false)
  // CHECK-NOT: !dx.resources
  // Both heaps, 64-bit integers, and a 64-bit atomic through the heap.
  // CHECK: !{i32 0, i64 7517241344,
  func.func @main() {
    %i = hlslres.system_value group_index : i32
    %seven = arith.constant 7 : i32
    %at = arith.constant dense<0.5> : vector<2xf32>
    %image = hlslres.handle_from_binding @Images[%i] range unbounded non_uniform : !Image
    %sampler = hlslres.handle_from_binding @Samplers[%seven] range unbounded : !hlslres.sampler
    %out = hlslres.handle_from_binding @Outs[%seven] range unbounded : !Out
    %0 = hlslres.texture.sample %image, %sampler[%at : vector<2xf32>] : !Image, !hlslres.sampler -> f32
    %1 = arith.fptoui %0 : f32 to i64
    %2 = hlslres.buffer.atomic add %out[0], %1 : !Out, i64
    return
  }
}
