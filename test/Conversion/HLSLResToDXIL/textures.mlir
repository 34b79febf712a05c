// RUN: hlslres-opt --hlslres-to-dxil-pipeline %s | hlslres-translate --dxil-to-assembly | FileCheck %s

!Line = !hlslres.texture<Texture1DArray, f32>
!Image = !hlslres.texture<Texture2D, f32>
!Volume = !hlslres.texture<Texture3D, f32>
!Cubes = !hlslres.texture<TextureCubeArray, f32>
!Multi = !hlslres.texture<Texture2DMS, f32>
!Canvas = !hlslres.texture<Texture2D, vector<2xf32>, writable|unorm>
!Samples = !hlslres.texture<Texture2DMSArray, f32, writable>
!Counts = !hlslres.texture<Texture3D, i32, writable>
!Longs = !hlslres.texture<Texture1D, i64, writable>
!Out = !hlslres.raw_buffer<writable|rasterizer_ordered>
!Plain = !hlslres.sampler
!Shadow = !hlslres.sampler<comparison>

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.8">} {
hlslres.resource @Line : !Line register <0> d3d12 <0, space 0>
hlslres.resource @Image : !Image register <1> d3d12 <1, space 0>
hlslres.resource @Volume : !Volume register <2> d3d12 <2, space 0>
hlslres.resource @Cubes : !Cubes register <3> d3d12 <3, space 0>
hlslres.resource @Multi : !Multi register <4> d3d12 <4, space 0>
hlslres.resource @Canvas : !Canvas register <5> d3d12 <5, space 0>
hlslres.resource @Samples : !Samples register <6> d3d12 <6, space 0>
hlslres.resource @Counts : !Counts register <7> d3d12 <7, space 0>
hlslres.resource @Longs : !Longs register <8> d3d12 <8, space 0>
hlslres.resource @Out : !Out register <9> d3d12 <9, space 0>
hlslres.resource @Plain : !Plain register <10> d3d12 <10, space 0>
hlslres.resource @Shadow : !Shadow register <11> d3d12 <11, space 0>
hlslres.stage_variable @index "INDEX" 0 : i32
hlslres.entry_point pixel @main inputs [@index]

func.func @main() {
  %line = hlslres.handle_from_binding @Line : !Line
  %image = hlslres.handle_from_binding @Image : !Image
  %volume = hlslres.handle_from_binding @Volume : !Volume
  %cubes = hlslres.handle_from_binding @Cubes : !Cubes
  %multi = hlslres.handle_from_binding @Multi : !Multi
  %canvas = hlslres.handle_from_binding @Canvas : !Canvas
  %samples = hlslres.handle_from_binding @Samples : !Samples
  %counts = hlslres.handle_from_binding @Counts : !Counts
  %longs = hlslres.handle_from_binding @Longs : !Longs
  %out = hlslres.handle_from_binding @Out : !Out
  %plain = hlslres.handle_from_binding @Plain : !Plain
  %shadow = hlslres.handle_from_binding @Shadow : !Shadow
  // CHECK: [[I:%[0-9]+]] = call i32 @dx.op.loadInput.i32
  %i = hlslres.input.load @index : i32
  %xy = arith.constant dense<[1, 2]> : vector<2xi32>
  %xyz = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %near = arith.constant dense<[-8, 7]> : vector<2xi32>
  %far = arith.constant dense<[20, 0]> : vector<2xi32>
  %moving = vector.broadcast %i : i32 to vector<2xi32>
  %uv = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %uvw = arith.constant dense<[1.0, 2.0, 3.0]> : vector<3xf32>
  %uvwl = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>
  %zero = arith.constant 0.0 : f32
  %five = arith.constant 5.0 : f32
  %huge = arith.constant -99.0 : f32

  // CHECK: @dx.op.textureLoad.f32(i32 66, {{.*}}, i32 [[I]], i32 1, i32 2, i32 undef, i32 -8, i32 7, i32 undef)
  %0 = hlslres.texture.load %image[%xy : vector<2xi32>] mip %i offset(%near : vector<2xi32>) : !Image -> f32
  hlslres.buffer.store %0, %out[0] : f32, !Out

  // An offset that the instruction cannot hold goes into the coordinates.
  // CHECK: @dx.op.textureLoad.f32(i32 66, {{.*}}, i32 0, i32 21, i32 2, i32 undef, i32 undef, i32 undef, i32 undef)
  %1 = hlslres.texture.load %image[%xy : vector<2xi32>] offset(%far : vector<2xi32>) : !Image -> f32
  hlslres.buffer.store %1, %out[32] : f32, !Out

  // CHECK: @dx.op.textureLoad.f32(i32 66, {{.*}}, i32 [[I]], i32 1, i32 2, i32 undef, i32 undef, i32 undef, i32 undef)
  %2 = hlslres.texture.load %multi[%xy : vector<2xi32>] sample %i : !Multi -> f32
  hlslres.buffer.store %2, %out[64] : f32, !Out

  // CHECK: @dx.op.textureLoad.f32(i32 66, {{.*}}, i32 undef, i32 1, i32 2, i32 undef, i32 undef, i32 undef, i32 undef)
  %3 = hlslres.texture.load %canvas[%xy : vector<2xi32>] : !Canvas -> vector<2xf32>
  hlslres.buffer.store %3, %out[96] : vector<2xf32>, !Out

  // CHECK: @dx.op.textureLoad.i32(i32 66, {{.*}}, i32 undef, i32 [[I]], i32 undef, i32 undef, i32 undef, i32 undef, i32 undef)
  %4 = hlslres.texture.load %longs[%i : i32] : !Longs -> i64
  hlslres.buffer.store %4, %out[128] : i64, !Out

  // CHECK: @dx.op.sample.f32(i32 60, {{.*}}, float 1.000000e+00, float 2.000000e+00, float undef, float undef, i32 0, i32 undef, i32 undef, float undef)
  %5 = hlslres.texture.sample %line, %plain[%uv : vector<2xf32>] : !Line, !Plain -> f32
  hlslres.buffer.store %5, %out[160] : f32, !Out

  // CHECK: @dx.op.sampleBias.f32(i32 61, {{.*}}, float 1.000000e+00, float 2.000000e+00, float 3.000000e+00, float 4.000000e+00, i32 undef, i32 undef, i32 undef, float -1.600000e+01, float 5.000000e+00)
  %6 = hlslres.texture.sample %cubes, %plain[%uvwl : vector<4xf32>] bias %huge clamp %five : !Cubes, !Plain -> f32
  hlslres.buffer.store %6, %out[192] : f32, !Out

  // CHECK: @dx.op.sampleLevel.f32(i32 62, {{.*}}, float 1.000000e+00, float 2.000000e+00, float undef, float undef, i32 [[I]], i32 [[I]], i32 undef, float 5.000000e+00)
  %7 = hlslres.texture.sample %image, %plain[%uv : vector<2xf32>] level %five offset(%moving : vector<2xi32>) : !Image, !Plain -> f32
  hlslres.buffer.store %7, %out[224] : f32, !Out

  // CHECK: @dx.op.sampleGrad.f32(i32 63, {{.*}}, float 1.000000e+00, float 2.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 1.000000e+00, float 2.000000e+00, float undef, float 1.000000e+00, float 2.000000e+00, float undef, float undef)
  %8 = hlslres.texture.sample %image, %plain[%uv : vector<2xf32>] gradients(%uv, %uv : vector<2xf32>) : !Image, !Plain -> f32
  hlslres.buffer.store %8, %out[256] : f32, !Out

  // CHECK: @dx.op.sampleCmp.f32(i32 64, {{.*}}, float 1.000000e+00, float 2.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 5.000000e+00, float undef)
  %9 = hlslres.texture.sample %image, %shadow[%uv : vector<2xf32>] compare %five : !Image, !Shadow -> f32
  hlslres.buffer.store %9, %out[288] : f32, !Out

  // CHECK: @dx.op.sampleCmpLevelZero.f32(i32 65, {{.*}}, float 1.000000e+00, float 2.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 5.000000e+00)
  %10 = hlslres.texture.sample %image, %shadow[%uv : vector<2xf32>] compare %five level %zero : !Image, !Shadow -> f32
  hlslres.buffer.store %10, %out[320] : f32, !Out

  // CHECK: @dx.op.sampleCmpLevel.f32(i32 224, {{.*}}, float 1.000000e+00, float 2.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00, float 5.000000e+00)
  %11 = hlslres.texture.sample %image, %shadow[%uv : vector<2xf32>] compare %zero level %five : !Image, !Shadow -> f32
  hlslres.buffer.store %11, %out[352] : f32, !Out

  // CHECK: @dx.op.sampleCmpGrad.f32(i32 254, {{.*}}, float 1.000000e+00, float 2.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 5.000000e+00, float 1.000000e+00, float 2.000000e+00, float undef, float 1.000000e+00, float 2.000000e+00, float undef, float undef)
  %12 = hlslres.texture.sample %image, %shadow[%uv : vector<2xf32>] compare %five gradients(%uv, %uv : vector<2xf32>) : !Image, !Shadow -> f32
  hlslres.buffer.store %12, %out[384] : f32, !Out

  // CHECK: @dx.op.sampleCmpBias.f32(i32 255, {{.*}}, float 1.000000e+00, float 2.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00, float 5.000000e+00, float undef)
  %13 = hlslres.texture.sample %image, %shadow[%uv : vector<2xf32>] compare %zero bias %five : !Image, !Shadow -> f32
  hlslres.buffer.store %13, %out[416] : f32, !Out

  // CHECK: @dx.op.textureGather.f32(i32 73, {{.*}}, float 1.000000e+00, float 2.000000e+00, float undef, float undef, i32 20, i32 0, i32 2)
  %14 = hlslres.texture.gather %image, %plain[%uv : vector<2xf32>] component 2 offset(%far : vector<2xi32>) : !Image, !Plain -> vector<4xf32>
  hlslres.buffer.store %14, %out[448] : vector<4xf32>, !Out

  // CHECK: @dx.op.textureGatherCmp.f32(i32 74, {{.*}}, float 4.000000e+00, i32 undef, i32 undef, i32 0, float 5.000000e+00)
  %15 = hlslres.texture.gather %cubes, %shadow[%uvwl : vector<4xf32>] component 0 compare %five : !Cubes, !Shadow -> vector<4xf32>
  hlslres.buffer.store %15, %out[480] : vector<4xf32>, !Out

  // CHECK: @dx.op.calculateLOD.f32(i32 81, {{.*}}, float 1.000000e+00, float 2.000000e+00, float 3.000000e+00, i1 false)
  %16 = hlslres.texture.calculate_lod %volume, %plain[%uvw : vector<3xf32>] unclamped : !Volume, !Plain
  hlslres.buffer.store %16, %out[512] : f32, !Out

  // CHECK: @dx.op.getDimensions(i32 72, {{.*}}, i32 [[I]])
  %17 = hlslres.texture.size %cubes mip %i : !Cubes -> vector<3xi32>
  hlslres.buffer.store %17, %out[544] : vector<3xi32>, !Out

  // CHECK: @dx.op.getDimensions(i32 72, {{.*}}, i32 0)
  // CHECK-NEXT: extractvalue %dx.types.Dimensions {{%[0-9]+}}, 3
  %18 = hlslres.texture.mip_count %line : !Line
  hlslres.buffer.store %18, %out[576] : i32, !Out

  // CHECK: @dx.op.getDimensions(i32 72, {{.*}}, i32 undef)
  // CHECK-NEXT: extractvalue %dx.types.Dimensions {{%[0-9]+}}, 3
  %19 = hlslres.texture.sample_count %multi : !Multi
  hlslres.buffer.store %19, %out[608] : i32, !Out

  // CHECK: @dx.op.atomicBinOp.i32(i32 78, {{.*}}, i32 4, i32 1, i32 2, i32 3, i32 [[I]])
  %20 = hlslres.texture.atomic smin %counts[%xyz : vector<3xi32>], %i : !Counts, i32
  hlslres.buffer.store %20, %out[640] : i32, !Out

  // CHECK: @dx.op.atomicBinOp.i64(i32 78, {{.*}}, i32 0, i32 [[I]], i32 undef, i32 undef, i64
  %before = hlslres.texture.atomic add %longs[%i : i32], %4 : !Longs, i64
  // CHECK: @dx.op.textureStore.f32(i32 67, {{.*}}, i32 1, i32 2, i32 undef, float 1.000000e+00, float 2.000000e+00, float 1.000000e+00, float 2.000000e+00, i8 15)
  hlslres.texture.store %uv, %canvas[%xy : vector<2xi32>] : vector<2xf32>, !Canvas
  // CHECK: @dx.op.textureStoreSample.f32(i32 225, {{.*}}, i32 1, i32 2, i32 3, {{.*}}, i8 15, i32 [[I]])
  hlslres.texture.store %five, %samples[%xyz : vector<3xi32>] sample %i : f32, !Samples
  return
}
}
