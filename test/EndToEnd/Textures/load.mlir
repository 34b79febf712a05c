// RUN: %{run-both} --model=6_0
// RUN: %{run-both} --model=6_6

!Out = !hlslres.structured_buffer<f32, writable>
!Line = !hlslres.texture<Texture1D, f32>
!Lines = !hlslres.texture<Texture1DArray, f32>
!Plane = !hlslres.texture<Texture2D, f32>
!Planes = !hlslres.texture<Texture2DArray, f32>
!Volume = !hlslres.texture<Texture3D, f32>
!Multi = !hlslres.texture<Texture2DMS, f32>
!Multis = !hlslres.texture<Texture2DMSArray, f32>
hlslres.resource @Out : !Out register <0>
hlslres.resource @Line : !Line register <1>
hlslres.resource @Lines : !Lines register <2>
hlslres.resource @Plane : !Plane register <3>
hlslres.resource @Planes : !Planes register <4>
hlslres.resource @Volume : !Volume register <5>
hlslres.resource @Multi : !Multi register <6>
hlslres.resource @Multis : !Multis register <7>
hlslres.entry_point compute @main threads [1, 1, 1]

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %line = hlslres.handle_from_binding @Line : !Line
  %lines = hlslres.handle_from_binding @Lines : !Lines
  %plane = hlslres.handle_from_binding @Plane : !Plane
  %planes = hlslres.handle_from_binding @Planes : !Planes
  %volume = hlslres.handle_from_binding @Volume : !Volume
  %multi = hlslres.handle_from_binding @Multi : !Multi
  %multis = hlslres.handle_from_binding @Multis : !Multis
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %xy = arith.constant dense<[1, 0]> : vector<2xi32>
  %step = arith.constant dense<[-1, 1]> : vector<2xi32>
  %xyz = arith.constant dense<[1, 0, 1]> : vector<3xi32>

  %0 = hlslres.texture.load %line[%one : i32] mip %one : !Line -> f32
  %1 = hlslres.texture.load %lines[%xy : vector<2xi32>] offset(%one : i32) : !Lines -> f32
  %2 = hlslres.texture.load %plane[%xy : vector<2xi32>] offset(%step : vector<2xi32>)
      : !Plane -> f32
  %3 = hlslres.texture.load %planes[%xyz : vector<3xi32>] : !Planes -> f32
  %4 = hlslres.texture.load %volume[%xyz : vector<3xi32>] : !Volume -> f32
  %5 = hlslres.texture.load %multi[%xy : vector<2xi32>] sample %two : !Multi -> f32
  %6 = hlslres.texture.load %multis[%xyz : vector<3xi32>] sample %two : !Multis -> f32
  hlslres.buffer.store %0, %out[0] : f32, !Out
  hlslres.buffer.store %1, %out[1] : f32, !Out
  hlslres.buffer.store %2, %out[2] : f32, !Out
  hlslres.buffer.store %3, %out[3] : f32, !Out
  hlslres.buffer.store %4, %out[4] : f32, !Out
  hlslres.buffer.store %5, %out[5] : f32, !Out
  hlslres.buffer.store %6, %out[6] : f32, !Out
  return
}

// JOB: RWStructuredBuffer Out u0 : 0*7
// JOB: Texture1D Line t1 format=f32 size=4 mips=2 : 10 11 12 13  14 15
// JOB: Texture1DArray Lines t2 format=f32 size=3 layers=2 : 20 21 22  23 24 25
// JOB: Texture2D Plane t3 format=f32 size=2x2 : 30 31 32 33
// JOB: Texture2DArray Planes t4 format=f32 size=2x2 layers=2 : 40 41 42 43  44 45 46 47
// JOB: Texture3D Volume t5 format=f32 size=2x3x2 : 50 51 52 53 54 55  56 57 58 59 60 61
// JOB: Texture2DMS Multi t6 format=f32 size=2x2 : 70
// JOB: Texture2DMSArray Multis t7 format=f32 size=2x2 layers=2 : 80 81
// JOB: expect Out : f32 15 22 32 45 57 70 81
