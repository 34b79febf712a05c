// RUN: %{run-both} --model=6_7

!Out = !hlslres.structured_buffer<f32, writable>
!Multi = !hlslres.texture<Texture2DMS, f32, writable>
hlslres.resource @Out : !Out register <0>
hlslres.resource @Multi : !Multi register <1>
hlslres.entry_point compute @main threads [1, 1, 1]

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %multi = hlslres.handle_from_binding @Multi : !Multi
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %xy = arith.constant dense<[1, 0]> : vector<2xi32>
  %value = arith.constant 5.0 : f32

  hlslres.texture.store %value, %multi[%xy : vector<2xi32>] sample %two : f32, !Multi
  %0 = hlslres.texture.load %multi[%xy : vector<2xi32>] sample %one : !Multi -> f32
  %1 = hlslres.texture.load %multi[%xy : vector<2xi32>] sample %two : !Multi -> f32
  hlslres.buffer.store %0, %out[0] : f32, !Out
  hlslres.buffer.store %1, %out[1] : f32, !Out
  return
}

// JOB: RWStructuredBuffer Out u0 : 0*2
// JOB: RWTexture2DMS Multi u1 format=f32 size=2x2 : 7
// JOB: expect Out : f32 7 5
