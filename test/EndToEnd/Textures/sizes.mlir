// RUN: %{run-both} --model=6_0
// RUN: %{run-both} --model=6_6

!Out = !hlslres.raw_buffer<writable>
!Lines = !hlslres.texture<Texture1DArray, f32>
!Volume = !hlslres.texture<Texture3D, f32>
!Cubes = !hlslres.texture<TextureCubeArray, f32>
!Multis = !hlslres.texture<Texture2DMSArray, f32>
!Plane = !hlslres.texture<Texture2D, f32, writable>
hlslres.resource @Out : !Out register <0>
hlslres.resource @Lines : !Lines register <1>
hlslres.resource @Volume : !Volume register <2>
hlslres.resource @Cubes : !Cubes register <3>
hlslres.resource @Multis : !Multis register <4>
hlslres.resource @Plane : !Plane register <5>
hlslres.entry_point compute @main threads [1, 1, 1]

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %lines = hlslres.handle_from_binding @Lines : !Lines
  %volume = hlslres.handle_from_binding @Volume : !Volume
  %cubes = hlslres.handle_from_binding @Cubes : !Cubes
  %multis = hlslres.handle_from_binding @Multis : !Multis
  %plane = hlslres.handle_from_binding @Plane : !Plane
  %one = arith.constant 1 : i32

  %0 = hlslres.texture.size %lines : !Lines -> vector<2xi32>
  %1 = hlslres.texture.size %volume mip %one : !Volume -> vector<3xi32>
  %2 = hlslres.texture.mip_count %volume : !Volume
  %3 = hlslres.texture.size %cubes : !Cubes -> vector<3xi32>
  %4 = hlslres.texture.size %multis : !Multis -> vector<3xi32>
  %5 = hlslres.texture.sample_count %multis : !Multis
  %6 = hlslres.texture.size %plane : !Plane -> vector<2xi32>
  hlslres.buffer.store %0, %out[0] : vector<2xi32>, !Out
  hlslres.buffer.store %1, %out[8] : vector<3xi32>, !Out
  hlslres.buffer.store %2, %out[20] : i32, !Out
  hlslres.buffer.store %3, %out[24] : vector<3xi32>, !Out
  hlslres.buffer.store %4, %out[36] : vector<3xi32>, !Out
  hlslres.buffer.store %5, %out[48] : i32, !Out
  hlslres.buffer.store %6, %out[52] : vector<2xi32>, !Out
  return
}

// JOB: RWByteAddressBuffer Out u0 : 0*15
// JOB: Texture1DArray Lines t1 format=f32 size=5 layers=3
// JOB: Texture3D Volume t2 format=f32 size=8x4x2 mips=3
// JOB: TextureCubeArray Cubes t3 format=f32 size=4x4 layers=12
// JOB: Texture2DMSArray Multis t4 format=f32 size=6x7 layers=3
// JOB: RWTexture2D Plane u5 format=f32 size=9x2
// JOB: expect Out : 5 3  4 2 1  3  4 4 2  6 7 3  4  9 2
