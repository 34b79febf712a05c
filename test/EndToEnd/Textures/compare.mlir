// RUN: %{run-both} --model=6_7

!Out = !hlslres.structured_buffer<vector<4xf32>, writable>
!Less = !hlslres.sampler<comparison>
!Depth = !hlslres.texture<Texture2D, f32>
hlslres.resource @Out : !Out register <0>
hlslres.resource @Less : !Less register <1>
hlslres.resource @Depth : !Depth register <2>
hlslres.entry_point compute @main threads [1, 1, 1]

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %less = hlslres.handle_from_binding @Less : !Less
  %depth = hlslres.handle_from_binding @Depth : !Depth
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %low = arith.constant 0.3 : f32
  %high = arith.constant 0.7 : f32
  %uv = arith.constant dense<[0.5, 0.5]> : vector<2xf32>

  %0 = hlslres.texture.sample %depth, %less[%uv : vector<2xf32>] compare %low level %zero
      : !Depth, !Less -> f32
  %1 = hlslres.texture.sample %depth, %less[%uv : vector<2xf32>] compare %high level %zero
      : !Depth, !Less -> f32
  %2 = hlslres.texture.sample %depth, %less[%uv : vector<2xf32>] compare %high level %one
      : !Depth, !Less -> f32
  %samples = vector.from_elements %0, %1, %2, %zero : vector<4xf32>
  %corners = hlslres.texture.gather %depth, %less[%uv : vector<2xf32>] component 0 compare %high
      : !Depth, !Less -> vector<4xf32>
  hlslres.buffer.store %samples, %out[0] : vector<4xf32>, !Out
  hlslres.buffer.store %corners, %out[1] : vector<4xf32>, !Out
  return
}

// JOB: RWStructuredBuffer Out u0 : 0*8
// JOB: Sampler Less s1 filter=linear compare=less
// JOB: Texture2D Depth t2 format=depth size=2x2 mips=2 : 0.2 0.4 0.6 0.8  0.9
// JOB: expect Out tolerance=0.01 : f32 0.75 0.25 1 0  0 1 0 0
