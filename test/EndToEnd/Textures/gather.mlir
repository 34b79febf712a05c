// RUN: %{run-both} --model=6_0
// RUN: %{run-both} --model=6_6

!Out = !hlslres.structured_buffer<vector<4xf32>, writable>
!Point = !hlslres.sampler
!Plane = !hlslres.texture<Texture2D, vector<2xf32>>
!Planes = !hlslres.texture<Texture2DArray, f32>
!Cube = !hlslres.texture<TextureCube, f32>
hlslres.resource @Out : !Out register <0>
hlslres.resource @Point : !Point register <1>
hlslres.resource @Plane : !Plane register <2>
hlslres.resource @Planes : !Planes register <3>
hlslres.resource @Cube : !Cube register <4>
hlslres.entry_point compute @main threads [1, 1, 1]

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %point = hlslres.handle_from_binding @Point : !Point
  %plane = hlslres.handle_from_binding @Plane : !Plane
  %planes = hlslres.handle_from_binding @Planes : !Planes
  %cube = hlslres.handle_from_binding @Cube : !Cube
  %uv = arith.constant dense<[0.5, 0.5]> : vector<2xf32>
  %step = arith.constant dense<[1, 0]> : vector<2xi32>
  %uvl = arith.constant dense<[0.5, 0.5, 1.0]> : vector<3xf32>
  %right = arith.constant dense<[1.0, 0.0, 0.0]> : vector<3xf32>

  %0 = hlslres.texture.gather %plane, %point[%uv : vector<2xf32>] component 1
      : !Plane, !Point -> vector<4xf32>
  %1 = hlslres.texture.gather %plane, %point[%uv : vector<2xf32>] component 0
      offset(%step : vector<2xi32>) : !Plane, !Point -> vector<4xf32>
  %2 = hlslres.texture.gather %planes, %point[%uvl : vector<3xf32>] component 0
      : !Planes, !Point -> vector<4xf32>
  %3 = hlslres.texture.gather %cube, %point[%right : vector<3xf32>] component 0
      : !Cube, !Point -> vector<4xf32>
  hlslres.buffer.store %0, %out[0] : vector<4xf32>, !Out
  hlslres.buffer.store %1, %out[1] : vector<4xf32>, !Out
  hlslres.buffer.store %2, %out[2] : vector<4xf32>, !Out
  hlslres.buffer.store %3, %out[3] : vector<4xf32>, !Out
  return
}

// JOB: RWStructuredBuffer Out u0 : 0*16
// JOB: Sampler Point s1 address=repeat
// JOB: Texture2D Plane t2 format=f32x2 size=2x2 : 1 11 2 12 3 13 4 14
// JOB: Texture2DArray Planes t3 format=f32 size=2x2 layers=2 : 0*4  21 22 23 24
// JOB: TextureCube Cube t4 format=f32 size=2x2 : 31 32 33 34 0*20
// JOB: expect Out : f32 13 14 12 11  4 3 1 2  23 24 22 21  33 34 32 31
