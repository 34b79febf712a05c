// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline="vulkan=1.3 flags=native_16bit" | hlslres-translate --spirv-to-binary -o %t.spv
// RUN: %{spirv-val} --target-env vulkan1.3 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK:      OpCapability Shader
// CHECK-NEXT: OpCapability Float16
// CHECK-NEXT: OpCapability Float64
// CHECK-NEXT: OpCapability Int64
// CHECK-NEXT: OpCapability Int64Atomics
// CHECK-NEXT: OpCapability ImageGatherExtended
// CHECK-NEXT: OpCapability StorageImageMultisample
// CHECK-NEXT: OpCapability MinLod
// CHECK-NEXT: OpCapability Image1D
// CHECK-NEXT: OpCapability SampledCubeArray
// CHECK-NEXT: OpCapability ImageMSArray
// CHECK-NEXT: OpCapability StorageImageExtendedFormats
// CHECK-NEXT: OpCapability ImageQuery
// CHECK-NEXT: OpCapability StorageImageWriteWithoutFormat
// CHECK-NEXT: OpCapability Int64ImageEXT
// CHECK-NEXT: OpCapability ShaderNonUniform
// CHECK-NEXT: OpCapability RuntimeDescriptorArray
// CHECK-NEXT: OpCapability SampledImageArrayNonUniformIndexing
// CHECK-NEXT: OpExtension "SPV_EXT_shader_image_int64"
// CHECK-NEXT: OpMemoryModel
// CHECK:      OpDecorate %[[POINTER:[0-9]+]] NonUniform
// CHECK-NEXT: OpDecorate %[[IMAGE:[0-9]+]] NonUniform
// CHECK-NEXT: OpDecorate %[[COMBINED:[0-9]+]] NonUniform
// CHECK-DAG:  OpTypeImage %float 2D 2 1 1 2 Rgba32f
// CHECK-DAG:  OpTypeImage %float 3D 2 0 0 2 Unknown
// CHECK-DAG:  OpTypeImage %ulong 1D 2 0 0 2 R64ui
// CHECK-DAG:  OpTypeImage %uint 2D 2 0 0 2 Rg32ui
// CHECK-DAG:  OpTypeImage %float 2D 2 0 0 2 R16f
!f2 = vector<2xf32>
!f4 = vector<4xf32>
!i2 = vector<2xi32>
!i3 = vector<3xi32>
!Flat = !hlslres.texture<Texture2D, !f4>
!Cubes = !hlslres.texture<TextureCubeArray, f32>
!Layers = !hlslres.texture<Texture2DArray, vector<2xi32>, signed>
!Multi = !hlslres.texture<Texture2DMS, !f4>
!RWMulti = !hlslres.texture<Texture2DMSArray, !f4, writable>
!Volume = !hlslres.texture<Texture3D, !f4, writable|unorm>
!Wide = !hlslres.texture<Texture1D, i64, writable>
!Doubles = !hlslres.texture<Texture2D, f64, writable>
!Halves = !hlslres.texture<Texture2D, f16, writable>
!Plain = !hlslres.sampler
!Compare = !hlslres.sampler<comparison>
hlslres.resource @Heap : !Flat range unbounded named "ResourceDescriptorHeap" role heap
hlslres.resource @Flat : !Flat
hlslres.resource @Cubes : !Cubes
hlslres.resource @Layers : !Layers
hlslres.resource @Multi : !Multi
hlslres.resource @RWMulti : !RWMulti
hlslres.resource @Volume : !Volume
hlslres.resource @Wide : !Wide
hlslres.resource @Doubles : !Doubles
hlslres.resource @Halves : !Halves
hlslres.resource @Plain : !Plain
hlslres.resource @Compare : !Compare
hlslres.stage_variable @uv "UV" 0 : !f2
hlslres.stage_variable @at "AT" 0 : !i3
hlslres.stage_variable @color "SV_Target" 0 : !f4
hlslres.stage_variable @numbers "SV_Target" 1 : !i3

hlslres.entry_point pixel @main inputs [@uv, @at] outputs [@color, @numbers]
// CHECK: OpFunction
func.func @main() {
  %uv = hlslres.input.load @uv : !f2
  %at3 = hlslres.input.load @at : !i3
  %at = vector.shuffle %at3, %at3 [0, 1] : !i3, !i3
  %i = vector.extract %at3[2] : i32 from !i3
  %x = vector.extract %uv[0] : f32 from !f2
  %offset = arith.constant dense<[1, -1]> : !i2
  %plain = hlslres.handle_from_implicit_binding @Plain : !Plain
  %compare = hlslres.handle_from_implicit_binding @Compare : !Compare

  // CHECK: %[[POINTER]] = OpAccessChain %{{.*}} %ResourceDescriptorHeap
  // CHECK: %[[IMAGE]] = OpLoad %{{.*}} %[[POINTER]]
  // CHECK: %[[COMBINED]] = OpSampledImage %{{.*}} %[[IMAGE]]
  // CHECK: OpImageSampleImplicitLod %v4float %[[COMBINED]] %{{[0-9]+}} Bias %
  %heap = hlslres.handle_from_implicit_binding @Heap[%i] range unbounded non_uniform : !Flat
  %a = hlslres.texture.sample %heap, %plain[%uv : !f2] bias %x : !Flat, !Plain -> !f4
  hlslres.output.store %a, @color : !f4

  %flat = hlslres.handle_from_implicit_binding @Flat : !Flat
  // CHECK: OpImageSampleExplicitLod {{.*}} Grad|ConstOffset|MinLod
  %b = hlslres.texture.sample %flat, %plain[%uv : !f2] gradients(%uv, %uv : !f2)
      offset(%offset : !i2) clamp %x : !Flat, !Plain -> !f4
  // CHECK: %[[LEVELS:.*]] = OpImageQueryLod
  // CHECK: OpCompositeExtract %float %[[LEVELS]] 1
  %lod = hlslres.texture.calculate_lod %flat, %plain[%uv : !f2] unclamped : !Flat, !Plain
  // CHECK: OpImageGather {{.*}} %uint_2 Offset %
  %c = hlslres.texture.gather %flat, %plain[%uv : !f2] component 2 offset(%at : !i2) : !Flat, !Plain -> !f4
  %cubes = hlslres.handle_from_implicit_binding @Cubes : !Cubes
  // CHECK: OpImageSampleDrefExplicitLod %float {{.*}} Lod
  %lit = hlslres.texture.sample %cubes, %compare[%b : !f4] compare %x level %lod : !Cubes, !Compare -> f32
  // CHECK: OpImageDrefGather
  %d = hlslres.texture.gather %cubes, %compare[%c : !f4] component 0 compare %lit : !Cubes, !Compare -> !f4
  hlslres.output.store %d, @color : !f4

  // An offset that is no constant moves the coordinates, but not the layer.
  // CHECK: %[[STEP:.*]] = OpVectorShuffle %v3uint
  // CHECK: %[[MOVED:.*]] = OpIAdd %v3uint %{{.*}} %[[STEP]]
  // CHECK: OpImageFetch %v4int %{{.*}} %[[MOVED]] Lod %uint_0
  %layers = hlslres.handle_from_implicit_binding @Layers : !Layers
  %pair = hlslres.texture.load %layers[%at3 : !i3] offset(%at : !i2) : !Layers -> !i2
  // CHECK: OpImageQueryLevels
  // CHECK: OpImageQuerySizeLod %v3uint
  %mips = hlslres.texture.mip_count %layers : !Layers
  %size = hlslres.texture.size %layers mip %mips : !Layers -> !i3
  hlslres.output.store %size, @numbers : !i3

  // CHECK: OpImageQuerySamples
  // CHECK: OpImageFetch {{.*}} Sample
  // CHECK: OpImageWrite {{.*}} Sample
  %multi = hlslres.handle_from_implicit_binding @Multi : !Multi
  %samples = hlslres.texture.sample_count %multi : !Multi
  %e = hlslres.texture.load %multi[%pair : !i2] sample %samples : !Multi -> !f4
  %rwMulti = hlslres.handle_from_implicit_binding @RWMulti : !RWMulti
  hlslres.texture.store %e, %rwMulti[%at3 : !i3] sample %i : !f4, !RWMulti

  // CHECK: OpImageQuerySize %v3uint
  %volume = hlslres.handle_from_implicit_binding @Volume : !Volume
  %extent = hlslres.texture.size %volume : !Volume -> !i3
  hlslres.texture.store %e, %volume[%extent : !i3] : !f4, !Volume

  // CHECK: OpAtomicIAdd %ulong
  %wide = hlslres.handle_from_implicit_binding @Wide : !Wide
  %one = arith.constant 1 : i64
  %old = hlslres.texture.atomic add %wide[%i : i32], %one : !Wide, i64

  // CHECK: OpImageRead %v4uint
  // CHECK: OpBitcast %double
  // CHECK: OpFConvert %half
  // CHECK: OpFConvert %float
  %doubles = hlslres.handle_from_implicit_binding @Doubles : !Doubles
  %double = hlslres.texture.load %doubles[%at : !i2] : !Doubles -> f64
  %half = arith.truncf %double : f64 to f16
  %halves = hlslres.handle_from_implicit_binding @Halves : !Halves
  hlslres.texture.store %half, %halves[%at : !i2] : f16, !Halves
  return
}
