// RUN: %{run-both} --model=6_0
// RUN: %{run-both} --model=6_6

!Line = !hlslres.texture<Texture1D, i32, writable|signed>
!Lines = !hlslres.texture<Texture1DArray, i32, writable>
!Plane = !hlslres.texture<Texture2D, vector<4xf32>, writable>
!Planes = !hlslres.texture<Texture2DArray, vector<2xf32>, writable>
!Volume = !hlslres.texture<Texture3D, i32, writable>
hlslres.resource @Line : !Line register <0>
hlslres.resource @Lines : !Lines register <1>
hlslres.resource @Plane : !Plane register <2>
hlslres.resource @Planes : !Planes register <3>
hlslres.resource @Volume : !Volume register <4>
hlslres.entry_point compute @main threads [1, 1, 1]

func.func @main() {
  %line = hlslres.handle_from_binding @Line : !Line
  %lines = hlslres.handle_from_binding @Lines : !Lines
  %plane = hlslres.handle_from_binding @Plane : !Plane
  %planes = hlslres.handle_from_binding @Planes : !Planes
  %volume = hlslres.handle_from_binding @Volume : !Volume
  %one = arith.constant 1 : i32
  %xy = arith.constant dense<[1, 0]> : vector<2xi32>
  %yx = arith.constant dense<[0, 1]> : vector<2xi32>
  %xyz = arith.constant dense<[0, 1, 1]> : vector<3xi32>
  %pair = arith.constant dense<[1.5, 2.5]> : vector<2xf32>

  %whole = hlslres.texture.load %line[%one : i32] : !Line -> i32
  %square = arith.muli %whole, %whole : i32
  hlslres.texture.store %square, %line[%one : i32] : i32, !Line
  hlslres.texture.store %square, %lines[%yx : vector<2xi32>] : i32, !Lines
  %color = hlslres.texture.load %plane[%xy : vector<2xi32>] : !Plane -> vector<4xf32>
  hlslres.texture.store %color, %plane[%yx : vector<2xi32>] : vector<4xf32>, !Plane
  hlslres.texture.store %pair, %planes[%xyz : vector<3xi32>] : vector<2xf32>, !Planes
  %old = hlslres.texture.atomic add %volume[%xyz : vector<3xi32>], %square : !Volume, i32
  %0 = hlslres.texture.atomic compare_exchange %lines[%xy : vector<2xi32>], %old compare %one
      : !Lines, i32
  return
}

// JOB: RWTexture1D Line u0 format=i32 size=2 : 1 -3
// JOB: RWTexture1DArray Lines u1 format=u32 size=2 layers=2 : 0 1 0 0
// JOB: RWTexture2D Plane u2 format=f32x4 size=2x2 : 0*4 1 2 3 4 0*8
// JOB: RWTexture2DArray Planes u3 format=f32x2 size=1x2 layers=2
// JOB: RWTexture3D Volume u4 format=u32 size=2x2x2 : 0*6 100 0
// JOB: expect Line : 1 9
// JOB: expect Lines : 0 100 9 0
// JOB: expect Plane : f32 0*4 1 2 3 4 1 2 3 4 0*4
// JOB: expect Planes : f32 0*6 1.5 2.5
// JOB: expect Volume : 0*6 109 0
