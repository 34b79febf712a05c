
!Light = !hlslres.struct<"Light" {color: vector<3xf32>, "a b": f32 at 16,
    m: !hlslres.matrix<2, 3, f32, row_major>, hits: !hlslres.array<4 x i32>}>
!Lights = !hlslres.structured_buffer<!Light, writable|coherent|counter>
!Image = !hlslres.texture<Texture2DArray, vector<4xf32>>
!Counts = !hlslres.texture<Texture2D, i32, writable|rasterizer_ordered|signed>
!Samples = !hlslres.texture<Texture2DMS, f32, unorm>
!Shared = !hlslres.ref<!hlslres.array<64 x i32>, groupshared>

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.7",
    validator = "1.7", vulkan = "1.3", flags = native_16bit|res_may_alias>} {
  hlslres.resource @Lights : !Lights range 4 named "Scene lights" role append
      order 1 counter_order 2 counter_mention 0 register <3, space 1>
      vk_binding <4> vk_counter_binding <5> d3d12 <3, space 1>
      vulkan <4, space 0> vulkan_counter <5, space 0>
  hlslres.resource @Raw : !hlslres.raw_buffer range unbounded register <space 4000000000>
  hlslres.resource @Typed : !hlslres.typed_buffer<vector<2xf16>, snorm> unused
  hlslres.resource @Push : !hlslres.constant_buffer<!Light, push_constant>
  hlslres.resource @Heap : !hlslres.sampler<comparison> range unbounded role heap
  hlslres.global "private" static @weights : !hlslres.array<2 x vector<2xf32>>
      = [dense<[1.0, 2.0]> : vector<2xf32>, #hlslres.zero]
  hlslres.global groupshared @tile : !hlslres.array<64 x i32>
  hlslres.stage_variable @uv "TEXCOORD" 1 : vector<2xf32> location 3 interpolation noperspective|centroid
  hlslres.stage_variable @ids "SV_Target" 0 : !hlslres.array<2 x i32> signed
  hlslres.entry_point pixel @stage inputs [@uv] outputs [@ids]
      root_signature [2, 0, 24, 0, 24, 0] early_depth_stencil
  hlslres.entry_point compute @memory threads [8, 8, 1] wave_size [32] maximal_reconvergence

  func.func @buffers(%i: i32) {
    %lights = hlslres.handle_from_binding @Lights[%i] range 4 non_uniform : !Lights
    %j = hlslres.non_uniform %i
    %raw = hlslres.handle_from_implicit_binding @Raw[%j] range unbounded : !hlslres.raw_buffer
    %row = hlslres.buffer.load volatile %lights[%i, 2, 1] : !Lights -> vector<3xf32>
    hlslres.buffer.store %row, %lights[0, 0] : vector<3xf32>, !Lights
    %old = hlslres.buffer.atomic compare_exchange %lights[%i, 3, %j], %i compare %j : !Lights, i32
    %slot = hlslres.buffer.update_counter increment %lights : !Lights
    %size = hlslres.buffer.size %raw : !hlslres.raw_buffer
    %stride = hlslres.buffer.stride %lights : !Lights
    %mapped = hlslres.buffer.is_mapped %raw[%i] : !hlslres.raw_buffer
    return
  }

  func.func @textures(%image: !Image, %counts: !Counts, %samples: !Samples,
                      %sampler: !hlslres.sampler, %at: vector<2xi32>,
                      %uv: vector<2xf32>, %uvw: vector<3xf32>, %i: i32, %x: f32) {
    %0 = hlslres.texture.load %samples[%at : vector<2xi32>] sample %i offset(%at : vector<2xi32>) : !Samples -> f32
    hlslres.texture.store %i, %counts[%at : vector<2xi32>] : i32, !Counts
    %1 = hlslres.texture.atomic smax %counts[%at : vector<2xi32>], %i : !Counts, i32
    %2 = hlslres.texture.sample %image, %sampler[%uvw : vector<3xf32>]
        gradients(%uv, %uv : vector<2xf32>) offset(%at : vector<2xi32>) clamp %x
        : !Image, !hlslres.sampler -> vector<4xf32>
    %3 = hlslres.texture.gather %image, %sampler[%uvw : vector<3xf32>] component 2 compare %x
        : !Image, !hlslres.sampler -> vector<4xf32>
    %4 = hlslres.texture.calculate_lod %image, %sampler[%uv : vector<2xf32>] unclamped : !Image, !hlslres.sampler
    %5 = hlslres.texture.size %image mip %i : !Image -> vector<3xi32>
    %6 = hlslres.texture.mip_count %image : !Image
    %7 = hlslres.texture.sample_count %samples : !Samples
    return
  }

  func.func @memory() {
    %id = hlslres.system_value dispatch_thread_id : vector<3xi32>
    %i = hlslres.spec_constant id 7 default 3 : i32
    %local = hlslres.variable : !hlslres.ref<vector<3xi32>>
    hlslres.store volatile %id, %local[] : vector<3xi32>, !hlslres.ref<vector<3xi32>>
    %tile = hlslres.address_of @tile : !Shared
    %0 = hlslres.load %tile[%i] : !Shared -> i32
    %1 = hlslres.atomic add %tile[3], %0 : !Shared, i32
    hlslres.barrier group_memory|group_sync
    return
  }

  func.func @stage() {
    %uv = hlslres.input.load @uv : vector<2xf32>
    %0 = hlslres.derivative x fine %uv : vector<2xf32>
    %first = hlslres.wave.is_first_lane
    hlslres.discard %first
    %1 = hlslres.wave.vote any %first
    %2 = hlslres.wave.all_equal %uv : vector<2xf32>
    %3 = hlslres.wave.ballot %first : vector<4xi32>
    %i = hlslres.wave.count_bits prefix %first
    %4 = hlslres.wave.reduce prefix sum %uv : vector<2xf32>
    %5 = hlslres.wave.read_lane %uv, %i : vector<2xf32>
    %6 = hlslres.wave.read_first_lane %i : i32
    %7 = hlslres.quad.read_across diagonal %i : i32
    %8 = hlslres.quad.read_lane %i, %i : i32
    %9 = hlslres.convergence_guard
    hlslres.output.store %i, @ids[%i] : i32
    return
  }

  func.func @math(%v: vector<3xf32>, %x: f32, %i: i32) {
    %0 = hlslres.saturate %v : vector<3xf32>
    %1 = hlslres.frac %x : f32
    %2 = hlslres.mad %x, %x, %x : f32
    %3 = hlslres.lerp %x, %x, %x : f32
    %4 = hlslres.smoothstep %x, %x, %x : f32
    %5 = hlslres.dot %v, %v : vector<3xf32>
    %6 = hlslres.length %v : vector<3xf32>
    %7 = hlslres.normalize %v : vector<3xf32>
    %8 = hlslres.cross %v, %v : vector<3xf32>
    %9 = hlslres.reflect %v, %v : vector<3xf32>
    %10 = hlslres.refract %v, %v, %x : vector<3xf32>
    %11 = hlslres.reverse_bits %i : i32
    %12 = hlslres.first_bit_low %i : i32
    %13 = hlslres.first_bit_high signed %i : i32
    %14 = hlslres.f16_to_f32 %i : i32
    %15 = hlslres.f32_to_f16 %x : f32
    %16 = hlslres.make_double %i, %i : i32
    %low, %high = hlslres.split_double %16 : f64
    return
  }
}

// The upstream operations that the importer writes most.
func.func @upstream(%v: vector<2xf32>, %i: i32, %c: i1) -> f32 {
  %x = vector.extract %v[1] : f32 from vector<2xf32>
  %root = math.sqrt %x fastmath<afn> : f32
  %sum = arith.addi %i, %i overflow<nsw> : i32
  %less = arith.cmpi ult, %sum, %i : i32
  %poison = ub.poison : f32
  %either = scf.if %c -> f32 {
    scf.yield %root : f32
  } else {
    scf.yield %poison : f32
  }
  %pair = vector.from_elements %x, %either : vector<2xf32>
  %swapped = vector.shuffle %pair, %v [1, 2] : vector<2xf32>, vector<2xf32>
  cf.cond_br %less, ^choose, ^end(%x : f32)
^choose:
  %again = func.call @upstream(%swapped, %sum, %c) : (vector<2xf32>, i32, i1) -> f32
  cf.switch %i : i32, [default: ^end(%again : f32), 7: ^end(%root : f32)]
^end(%result: f32):
  return %result : f32
}
