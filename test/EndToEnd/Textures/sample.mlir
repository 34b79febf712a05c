// RUN: %{run-both} --model=6_0
// RUN: %{run-both} --model=6_6

!Out = !hlslres.structured_buffer<f32, writable>
!Linear = !hlslres.sampler
!Line = !hlslres.texture<Texture1D, f32>
!Lines = !hlslres.texture<Texture1DArray, f32>
!Plane = !hlslres.texture<Texture2D, f32>
!Planes = !hlslres.texture<Texture2DArray, f32>
!Volume = !hlslres.texture<Texture3D, f32>
!Cube = !hlslres.texture<TextureCube, f32>
!Cubes = !hlslres.texture<TextureCubeArray, f32>
hlslres.resource @Out : !Out register <0>
hlslres.resource @Linear : !Linear register <1>
hlslres.resource @Line : !Line register <2>
hlslres.resource @Lines : !Lines register <3>
hlslres.resource @Plane : !Plane register <4>
hlslres.resource @Planes : !Planes register <5>
hlslres.resource @Volume : !Volume register <6>
hlslres.resource @Cube : !Cube register <7>
hlslres.resource @Cubes : !Cubes register <8>
hlslres.entry_point compute @main threads [1, 1, 1]

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %linear = hlslres.handle_from_binding @Linear : !Linear
  %line = hlslres.handle_from_binding @Line : !Line
  %lines = hlslres.handle_from_binding @Lines : !Lines
  %plane = hlslres.handle_from_binding @Plane : !Plane
  %planes = hlslres.handle_from_binding @Planes : !Planes
  %volume = hlslres.handle_from_binding @Volume : !Volume
  %cube = hlslres.handle_from_binding @Cube : !Cube
  %cubes = hlslres.handle_from_binding @Cubes : !Cubes
  %zero = arith.constant 0.0 : f32
  %half = arith.constant 0.5 : f32
  %one = arith.constant 1 : i32
  %ul = arith.constant dense<[0.25, 1.0]> : vector<2xf32>
  %uv = arith.constant dense<[0.5, 0.25]> : vector<2xf32>
  %uvl = arith.constant dense<[0.25, 0.5, 1.0]> : vector<3xf32>
  %uvw = arith.constant dense<[0.75, 0.25, 0.5]> : vector<3xf32>
  %down = arith.constant dense<[0.1, -1.0, 0.1]> : vector<3xf32>
  %back = arith.constant dense<[0.1, 0.1, -1.0, 1.0]> : vector<4xf32>
  %ddx = arith.constant dense<[1.0, 0.0]> : vector<2xf32>
  %ddy = arith.constant dense<[0.0, 0.5]> : vector<2xf32>

  %0 = hlslres.texture.sample %line, %linear[%half : f32] level %half : !Line, !Linear -> f32
  %1 = hlslres.texture.sample %lines, %linear[%ul : vector<2xf32>] level %zero
      offset(%one : i32) : !Lines, !Linear -> f32
  %2 = hlslres.texture.sample %plane, %linear[%uv : vector<2xf32>] level %zero
      : !Plane, !Linear -> f32
  %3 = hlslres.texture.sample %plane, %linear[%uv : vector<2xf32>]
      gradients(%ddx, %ddy : vector<2xf32>) : !Plane, !Linear -> f32
  %4 = hlslres.texture.sample %planes, %linear[%uvl : vector<3xf32>] level %zero
      : !Planes, !Linear -> f32
  %5 = hlslres.texture.sample %volume, %linear[%uvw : vector<3xf32>] level %zero
      : !Volume, !Linear -> f32
  %6 = hlslres.texture.sample %cube, %linear[%down : vector<3xf32>] level %zero
      : !Cube, !Linear -> f32
  %7 = hlslres.texture.sample %cubes, %linear[%back : vector<4xf32>] level %zero
      : !Cubes, !Linear -> f32
  hlslres.buffer.store %0, %out[0] : f32, !Out
  hlslres.buffer.store %1, %out[1] : f32, !Out
  hlslres.buffer.store %2, %out[2] : f32, !Out
  hlslres.buffer.store %3, %out[3] : f32, !Out
  hlslres.buffer.store %4, %out[4] : f32, !Out
  hlslres.buffer.store %5, %out[5] : f32, !Out
  hlslres.buffer.store %6, %out[6] : f32, !Out
  hlslres.buffer.store %7, %out[7] : f32, !Out
  return
}

// JOB: RWStructuredBuffer Out u0 : 0*8
// JOB: Sampler Linear s1 filter=linear mip=linear
// JOB: Texture1D Line t2 format=f32 size=2 mips=2 : 10 12  21
// JOB: Texture1DArray Lines t3 format=f32 size=2 layers=2 : 20 21  22 23
// JOB: Texture2D Plane t4 format=f32 size=2x2 mips=2 : 30 32 34 36  39
// JOB: Texture2DArray Planes t5 format=f32 size=2x2 layers=2 : 0*4  40 42 44 46
// JOB: Texture3D Volume t6 format=f32 size=2x2x2 : 50 51 52 53 54 55 56 57
// JOB: TextureCube Cube t7 format=f32 size=4x4 : 60*16 61*16 62*16 63*16 64*16 65*16
// JOB: TextureCubeArray Cubes t8 format=f32 size=4x4 layers=12 : 0*96 70*80 75*16
// JOB: expect Out tolerance=0.01 : f32 16 23 31 39 42 53 63 75
