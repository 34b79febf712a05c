!Light = !hlslres.struct<"Light" {color: vector<3xf32>, "a b": f32 at 16,
    m: !hlslres.matrix<2, 3, f32, row_major>, hits: !hlslres.array<4 x i32>}>
!Lights = !hlslres.structured_buffer<!Light, writable|coherent|counter>
!Image = !hlslres.texture<Texture2DArray, vector<4xf32>>
!Counts = !hlslres.texture<Texture2D, i32, writable|rasterizer_ordered|signed>
!Samples = !hlslres.texture<Texture2DMS, f32, unorm>
!Shared = !hlslres.ref<!hlslres.array<64 x i32>, groupshared>
!Item = !hlslres.struct<"Item" {count: i32 as unsigned, small: vector<2xi32> as signed|min16 at 16, on: i32 as bool}>
!Items = !hlslres.structured_buffer<!Item, writable>
!Bytes = !hlslres.structured_buffer<i32>
!Left = !hlslres.wave_matrix<8, 4, i8, left>
!Right = !hlslres.wave_matrix<4, 8, i8, right>
!Sum = !hlslres.wave_matrix<8, 8, i32, accumulator>
!Half = !hlslres.wave_matrix<8, 8, f16, accumulator>
!Task = !hlslres.struct<"Task" {size: f32}>
!Payload = !hlslres.struct<"Payload" {value: f32}>
!Scene = !hlslres.acceleration_structure
!Floats = !hlslres.structured_buffer<f32, writable|addressed>
!Earlier = !hlslres.subpass_input<Texture2D, vector<4xf32>>
!Byte = !hlslres.spirv_type<21, [array<i32: 8, 0>]>
!Feedback = !hlslres.feedback_texture<Texture2D, min_mip>
!Bits = !hlslres.texture<Texture2D, i32>

module @version_1 attributes {hlslres.profile = #hlslres.profile<shader_model = "6.7",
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

module @declarations attributes {hlslres.profile = #hlslres.profile<flags = library>} {
  hlslres.resource @Offsets : !hlslres.structured_buffer<i32> as signed range 2
  hlslres.resource @Grid : !Items range 4 {hlslres.declaration = #hlslres.declaration<dimensions = 2,
      element = <name = "", member = 0, fields = [#hlslres.field<name = "count", member = 0, is_vector = true>]>>}
  hlslres.resource @Mask : !hlslres.texture<Texture2D, f32, writable format r8>
  hlslres.resource @Ids : !hlslres.typed_buffer<i32 format r16ui>

  hlslres.stage_variable @corner "SV_Position" 0 : vector<4xf32> rate vertex
  hlslres.stage_variable @edges "SV_TessFactor" 0 : !hlslres.array<3 x f32> rate patch
  hlslres.stage_variable @lit "LIT" 0 : i32 as bool stream 1

  hlslres.stage_variable @rows "ROW" 1 : !hlslres.array<2 x f32> as snorm indices [1, 4] blend_index 1
  hlslres.entry_point pixel @main modes denorm_flush|depth_unchanged

  hlslres.entry_point hull @main inputs [@corner] outputs [@edges]
      state <input = triangle, output = triangle_clockwise, input_vertices = 3, output_vertices = 3,
             partitioning = integer, max_tess_factor = 16.0 : f32, patch_function = @patch>
  hlslres.entry_point geometry @main outputs [@lit] state <input = line, output = point, output_vertices = 2, instances = 4>
  hlslres.entry_point closesthit @main state <payload = !Item, hit_attributes = vector<2xf32>>
  func.func @main() { return }
  func.func private @patch() { return }

  func.func @samples(%image: !hlslres.texture<Texture2DMS, f32>, %index: i32) {
    %0 = hlslres.texture.sample_position %image, %index : !hlslres.texture<Texture2DMS, f32>
    %moved = hlslres.evaluate sample(%index : i32) %0 : vector<2xf32>
    %1 = hlslres.target_sample_position %index
    return
  }

  func.func @code(%items: !Items, %item: !hlslres.ref<!Item>, %word: !hlslres.ref<i32>, %x: f32, %c: i1) {
    hlslres.buffer.load_into %items[0] to %item : !Items to !hlslres.ref<!Item>
    %count = hlslres.part %item[0] : !hlslres.ref<!Item> -> !hlslres.ref<i32>
    hlslres.copy %word to %count : !hlslres.ref<i32> to !hlslres.ref<i32>
    hlslres.buffer.store_from %item to %items[1] : !hlslres.ref<!Item> to !Items
    %mad = hlslres.mad precise %x, %x, %x : f32
    %exact = hlslres.precise %mad : f32
    hlslres.debug_value #hlslres.local<name = "uv", type = vector<2xf32>, line = 7, argument = 1>[1] = %x : f32
    hlslres.debug_value #hlslres.local<name = "n", type = i32, scalar = signed>[]
    cf.br ^header
  ^header:
    hlslres.anchor
    cf.cond_br %c, ^latch, ^end {hlslres.branch_hint = #hlslres.branch_hint<flatten>}
  ^latch:
    cf.br ^header {hlslres.loop_hint = #hlslres.loop_hint<unroll, 4>}
  ^end:
    return
  }
}

module @wave_matrices {
  func.func @every_operation(%bytes: !Bytes, %shared: !Shared, %i: i32, %half: !Half)
      attributes {example.targets = [#hlslres.target<vulkan>, #hlslres.target<d3d12, "-T cs_6_6">]} {
    %left = hlslres.wave_matrix.load %bytes[%i] stride 16 column_major : !Bytes, !Left
    %right = hlslres.wave_matrix.splat %i : !Right
    %start = hlslres.wave_matrix.load %shared[%i] stride 8 : !Shared, !Sum
    %sum = hlslres.wave_matrix.multiply %left signed, %right, %start : !Left, !Right, !Sum
    %ratio = hlslres.wave_matrix.elementwise udivide %sum, %start : !Sum
    %byte = hlslres.wave_matrix.extract %left[%i] : !Left
    %dot = hlslres.packed_dot signed %byte, %i, %i
    %changed = hlslres.wave_matrix.insert %dot, %ratio[%i] : !Sum
    hlslres.wave_matrix.store %changed, %shared[%i] stride 8 : !Shared, !Sum
    %wide = hlslres.wave_matrix.convert %half : !Half -> !hlslres.wave_matrix<8, 8, f32, accumulator>
    %waves = hlslres.system_value wave_count : i32
    return
  }
}

module @arithmetic {
  func.func @arith(%x: f32, %y: f32, %i: i32, %j: i32, %c: i1, %h: f16, %n: index) {
    %constant = arith.constant 1 : i32
    %poison = ub.poison : f32
    %negf = arith.negf %x : f32
    %addf = arith.addf %x, %y : f32
    %subf = arith.subf %x, %y : f32
    %mulf = arith.mulf %x, %y : f32
    %divf = arith.divf %x, %y : f32
    %remf = arith.remf %x, %y : f32
    %maximumf = arith.maximumf %x, %y : f32
    %maxnumf = arith.maxnumf %x, %y : f32
    %minimumf = arith.minimumf %x, %y : f32
    %minnumf = arith.minnumf %x, %y : f32
    %addi = arith.addi %i, %j : i32
    %subi = arith.subi %i, %j : i32
    %muli = arith.muli %i, %j : i32
    %divsi = arith.divsi %i, %j : i32
    %divui = arith.divui %i, %j : i32
    %remsi = arith.remsi %i, %j : i32
    %remui = arith.remui %i, %j : i32
    %ceildivsi = arith.ceildivsi %i, %j : i32
    %ceildivui = arith.ceildivui %i, %j : i32
    %floordivsi = arith.floordivsi %i, %j : i32
    %andi = arith.andi %i, %j : i32
    %ori = arith.ori %i, %j : i32
    %xori = arith.xori %i, %j : i32
    %shli = arith.shli %i, %j : i32
    %shrsi = arith.shrsi %i, %j : i32
    %shrui = arith.shrui %i, %j : i32
    %maxsi = arith.maxsi %i, %j : i32
    %maxui = arith.maxui %i, %j : i32
    %minsi = arith.minsi %i, %j : i32
    %minui = arith.minui %i, %j : i32
    %mulsi_extended:2 = arith.mulsi_extended %i, %j : i32
    %mului_extended:2 = arith.mului_extended %i, %j : i32
    %addui_extended:2 = arith.addui_extended %i, %j : i32, i1
    %cmpf = arith.cmpf olt, %x, %y : f32
    %cmpi = arith.cmpi ult, %i, %j : i32
    %select = arith.select %c, %x, %y : f32
    %extf = arith.extf %h : f16 to f32
    %truncf = arith.truncf %x : f32 to f16
    %trunci = arith.trunci %i : i32 to i16
    %extsi = arith.extsi %i : i32 to i64
    %extui = arith.extui %i : i32 to i64
    %bitcast = arith.bitcast %x : f32 to i32
    %fptosi = arith.fptosi %x : f32 to i32
    %fptoui = arith.fptoui %x : f32 to i32
    %sitofp = arith.sitofp %i : i32 to f32
    %uitofp = arith.uitofp %i : i32 to f32
    %index_cast = arith.index_cast %n : index to i32
    %index_castui = arith.index_castui %n : index to i32
    return
  }

  func.func @math(%x: f32, %y: f32, %i: i32, %d: f64) {
    %absf = math.absf %x : f32
    %acos = math.acos %x : f32
    %acosh = math.acosh %x : f32
    %asin = math.asin %x : f32
    %asinh = math.asinh %x : f32
    %atan = math.atan %x : f32
    %atanh = math.atanh %x : f32
    %ceil = math.ceil %x : f32
    %cos = math.cos %x : f32
    %cosh = math.cosh %x : f32
    %exp = math.exp %x : f32
    %exp2 = math.exp2 %x : f32
    %floor = math.floor %x : f32
    %isfinite = math.isfinite %x : f32
    %isinf = math.isinf %x : f32
    %isnan = math.isnan %x : f32
    %isnormal = math.isnormal %x : f32
    %log = math.log %x : f32
    %log10 = math.log10 %x : f32
    %log2 = math.log2 %x : f32
    %round = math.round %x : f32
    %roundeven = math.roundeven %x : f32
    %rsqrt = math.rsqrt %x : f32
    %sin = math.sin %x : f32
    %sinh = math.sinh %x : f32
    %sqrt = math.sqrt %x : f32
    %tan = math.tan %x : f32
    %tanh = math.tanh %x : f32
    %trunc = math.trunc %x : f32
    %atan2 = math.atan2 %x, %y : f32
    %copysign = math.copysign %x, %y : f32
    %powf = math.powf %x, %y fastmath<afn> : f32
    %clampf = math.clampf %x to [%x, %y] : f32
    %fma = math.fma %d, %d, %d : f64
    %isfinite_of_double = math.isfinite %d : f64
    %isinf_of_double = math.isinf %d : f64
    %isnan_of_double = math.isnan %d : f64
    %isnormal_of_double = math.isnormal %d : f64
    %absi = math.absi %i : i32
    %ctlz = math.ctlz %i : i32
    %ctpop = math.ctpop %i : i32
    %cttz = math.cttz %i : i32
    return
  }

  func.func @intrinsics(%x: f32, %v: vector<3xf32>, %i: i32, %d: f64) {
    %length = hlslres.length %v : vector<3xf32>
    %normalize = hlslres.normalize %v : vector<3xf32>
    %dot = hlslres.dot %v, %v : vector<3xf32>
    %cross = hlslres.cross %v, %v : vector<3xf32>
    %reflect = hlslres.reflect %v, %v : vector<3xf32>
    %refract = hlslres.refract %v, %v, %x : vector<3xf32>
    %mad = hlslres.mad %x, %x, %x : f32
    %lerp = hlslres.lerp %x, %x, %x : f32
    %smoothstep = hlslres.smoothstep %x, %x, %x : f32
    %doubles = vector.broadcast %d : f64 to vector<2xf64>
    %dot_of_doubles = hlslres.dot %doubles, %doubles : vector<2xf64>
    %saturate = hlslres.saturate %x : f32
    %frac = hlslres.frac %x : f32
    %f32_to_f16 = hlslres.f32_to_f16 %x : f32
    %reverse_bits = hlslres.reverse_bits %i : i32
    %first_bit_low = hlslres.first_bit_low %i : i32
    %packed_dot = hlslres.packed_dot signed %i, %i, %i
    %masked_differences = hlslres.masked_differences %i, %i, %i
    %first_bit_high = hlslres.first_bit_high %i : i32
    %f16_to_f32 = hlslres.f16_to_f32 %i : i32
    %make_double = hlslres.make_double %i, %i : i32
    %split_double:2 = hlslres.split_double %d : f64
    return
  }
}

module @pixel {
  hlslres.stage_variable @depth "DEPTH" 0 : f32
  hlslres.stage_variable @color "SV_Target" 0 : f32
  hlslres.entry_point pixel @main inputs [@depth] outputs [@color]
  func.func @main() {
    %depth = hlslres.input.load @depth : f32
    %slope = hlslres.derivative x %depth : f32
    hlslres.output.store %slope, @color : f32
    %hidden = hlslres.spec_constant id 0 default false
    hlslres.discard %hidden
    %moved = hlslres.input.evaluate centroid @depth : f32
    %lane_index = hlslres.wave.lane_index
    hlslres.spirv.require capabilities [39]
    %is_helper = hlslres.is_helper_lane
    %lane = hlslres.system_value lane_index : i32
    %position = hlslres.target_sample_position %lane
    return
  }
}

module @geometry {
  hlslres.stage_variable @height "HEIGHT" 0 : f32 rate vertex
  hlslres.stage_variable @depth "DEPTH" 0 : f32
  hlslres.entry_point geometry @main inputs [@height] outputs [@depth] state <input = line, output = point, output_vertices = 1>
  func.func @main() {
    %one = arith.constant 1 : i32
    %height = hlslres.input.load_at @height at %one : f32
    hlslres.output.store %height, @depth : f32
    hlslres.stream.emit 0
    hlslres.stream.cut 0
    return
  }
}

module @hull {
  hlslres.stage_variable @height "HEIGHT" 0 : f32
  hlslres.stage_variable @edges "SV_TessFactor" 0 : !hlslres.array<2 x f32> rate patch
  hlslres.entry_point hull @main outputs [@height, @edges]
      state <input = line, output = line, input_vertices = 2, output_vertices = 2, partitioning = integer, patch_function = @patch>
  func.func @main() { return }
  func.func @patch() {
    %one = arith.constant 1 : i32
    %height = hlslres.output.load_at @height at %one : f32
    hlslres.output.store %height, @edges[%one] : f32
    return
  }
}

module @amplification {
  hlslres.entry_point amplification @main threads [1, 1, 1]
  func.func @main() {
    %one = arith.constant 1 : i32
    %task = hlslres.variable : !hlslres.ref<!Task>
    hlslres.mesh.dispatch %one, %one, %one, %task : !hlslres.ref<!Task>
    return
  }
}

module @mesh {
  hlslres.stage_variable @position "SV_Position" 0 : vector<4xf32> rate vertex
  hlslres.entry_point mesh @main threads [1, 1, 1] outputs [@position]
      state <output = line, output_vertices = 2, output_primitives = 1, payload = !Task>
  func.func @main() {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %ends = arith.constant dense<0> : vector<2xi32>
    %task = hlslres.incoming : !hlslres.ref<!Task, mesh_payload>
    %size = hlslres.load %task[0] : !hlslres.ref<!Task, mesh_payload> -> f32
    hlslres.mesh.set_counts %one, %one
    hlslres.output.store_at %size, @position lane 3 at %zero : f32
    hlslres.mesh.store_indices %ends at %zero : vector<2xi32>
    return
  }
}

module @waves {
  func.func @f(%c: i1, %i: i32) {
    hlslres.anchor
    %convergence_guard = hlslres.convergence_guard
    %wave_is_first_lane = hlslres.wave.is_first_lane
    %wave_vote = hlslres.wave.vote any %c
    %wave_all_equal = hlslres.wave.all_equal %i : i32
    %wave_ballot = hlslres.wave.ballot %c : vector<4xi32>
    %wave_count_bits = hlslres.wave.count_bits %c
    %wave_reduce = hlslres.wave.reduce sum %i : i32
    %wave_read_lane = hlslres.wave.read_lane %i, %i : i32
    %wave_read_first_lane = hlslres.wave.read_first_lane %i : i32
    %wave_lane_index = hlslres.wave.lane_index
    %wave_match = hlslres.wave.match %i : i32
    %wave_multi_prefix = hlslres.wave.multi_prefix sum %i, %wave_match : i32
    %quad_read_across = hlslres.quad.read_across diagonal %i : i32
    %quad_read_lane = hlslres.quad.read_lane %i, %i : i32
    return
  }
}

module @rays attributes {hlslres.profile = #hlslres.profile<shader_model = "6.6", vulkan = "1.3", flags = library>} {
  hlslres.subobject shader_config "Limits" numbers [4, 4] names []
  hlslres.payload_access [33] : !Payload
  hlslres.resource @Scene : !Scene d3d12 <0, space 0> vulkan <0, space 0>

  hlslres.entry_point raygeneration @generate
  func.func @generate() {
    %i = arith.constant 1 : i32
    %t = arith.constant 1.0 : f32
    %v = arith.constant dense<1.0> : vector<3xf32>
    %scene = hlslres.handle_from_binding @Scene : !Scene
    %payload = hlslres.variable : !hlslres.ref<!Payload>
    hlslres.ray.trace %scene flags %i mask %i hit_group %i, %i miss %i ray(%v, %t, %v, %t) %payload : !hlslres.ref<!Payload>
    hlslres.ray.call %i, %payload : !hlslres.ref<!Payload>

    %query = hlslres.query.create flags 0
    hlslres.query.trace %query, %scene flags %i mask %i ray(%v, %t, %v, %t)
    %more = hlslres.query.proceed %query
    %distance = hlslres.query.get candidate t %query : f32
    hlslres.query.commit %query at %distance
    hlslres.query.abort %query
    return
  }

  hlslres.entry_point intersection @intersect
  func.func @intersect() {
    %kind = arith.constant 1 : i32
    %t = hlslres.ray.value t : f32
    %attributes = hlslres.variable : !hlslres.ref<!Payload>
    %is_taken = hlslres.ray.report_hit %t, %kind, %attributes : !hlslres.ref<!Payload>
    return
  }

  hlslres.entry_point anyhit @filter state <payload = !Payload, hit_attributes = !Payload>
  func.func @filter() {
    hlslres.ray.end_hit ignore
    return
  }
}

module @vulkan_only {
  func.func @vulkan_only(%address: i64, %earlier: !Earlier, %pair: !hlslres.ref<!hlslres.array<2 x i32>>) {
    %floats = hlslres.handle_from_address %address alignment 4 : i64 -> !Floats
    %first = hlslres.spirv.pointer %floats[0] : !Floats -> !hlslres.ref<f32, addressed>
    %color = hlslres.subpass.load %earlier : !Earlier -> vector<4xf32>
    hlslres.spirv.require capabilities [39]
    %second = hlslres.part %pair[1] : !hlslres.ref<!hlslres.array<2 x i32>> -> !hlslres.ref<i32>
    %loaded = hlslres.spirv.instruction 61 [unit] (%second) : (!hlslres.ref<i32>) -> i32
    %byte = hlslres.spirv.instruction 113 [unit] (%loaded) : (i32) -> !Byte
    return
  }
}

module @direct3d_only {
  hlslres.resource @Unbound : !hlslres.raw_buffer

  func.func @direct3d_only(%feedback: !Feedback, %bits: !Bits, %sampler: !hlslres.sampler, %uv: vector<2xf32>) {
    %unbound = hlslres.handle_from_implicit_binding @Unbound : !hlslres.raw_buffer
    hlslres.feedback.write %feedback, %bits, %sampler[%uv : vector<2xf32>] : !Feedback, !Bits, !hlslres.sampler
    %size = hlslres.feedback.size %feedback : !Feedback -> vector<2xi32>
    %texels = hlslres.texture.gather_raw %bits, %sampler[%uv : vector<2xf32>] : !Bits, !hlslres.sampler -> vector<4xi32>
    return
  }
}

module @optional_attributes {
  hlslres.resource @Earlier : !Earlier attachment 3 {hlslres.decorations = [array<i32: 0>]}
  hlslres.resource @Words : !hlslres.raw_buffer<writable> range 2
  hlslres.stage_variable @fog "FOG" 0 : f32 {hlslres.source_name = "Fog"}

  func.func @exported(%result: !hlslres.ref<!Task> {hlslres.result},
                      %m: !hlslres.ref<!hlslres.matrix<2, 2, f32, row_major>> {hlslres.by_value})
      attributes {hlslres.link_name = "exported_name"} {
    return
  }

  func.func @code(%i: i32, %x: f32, %v: vector<3xf32>, %shared: !Shared, %left: !Left, %right: !Right, %sum: !Sum) {
    %count = hlslres.spec_constant id 1 {hlslres.signed, hlslres.source_name = "Count"} default 2 : i32
    %words = hlslres.handle_from_implicit_binding @Words[%i] range 2 non_uniform : !hlslres.raw_buffer<writable>
    hlslres.buffer.store volatile %i, %words[%i] : i32, !hlslres.raw_buffer<writable>
    %word = hlslres.load volatile %shared[%i] : !Shared -> i32
    %0 = hlslres.lerp precise %x, %x, %x : f32
    %1 = hlslres.smoothstep precise %x, %x, %x : f32
    %2 = hlslres.dot precise %v, %v : vector<3xf32>
    %3 = hlslres.length precise %v : vector<3xf32>
    %4 = hlslres.normalize precise %v : vector<3xf32>
    %5 = hlslres.cross precise %v, %v : vector<3xf32>
    %6 = hlslres.reflect precise %v, %v : vector<3xf32>
    %7 = hlslres.refract precise %v, %v, %x : vector<3xf32>
    %8 = hlslres.ray.value object_to_world column 3 : vector<3xf32>
    %9 = hlslres.query.get committed world_to_object column 1 %i : vector<3xf32>
    hlslres.spirv.require extensions ["SPV_KHR_shader_clock"] mode [38, 8, 4, 1] by_ids
    %10 = hlslres.spirv.instruction 13 of "GLSL.std.450" [unit] (%x) : (f32) -> f32
    %11 = hlslres.wave_matrix.multiply %left, %right signed, %sum : !Left, !Right, !Sum
    hlslres.wave_matrix.store %11, %shared[%i] stride 8 column_major : !Shared, !Sum
    return
  }
}

module @enumerations attributes {example.cases = [
  #hlslres.branch_hint<branch>, #hlslres.branch_hint<flatten>, #hlslres<scalar none>, #hlslres<scalar signed>,
  #hlslres<scalar unsigned>, #hlslres<scalar bool>, #hlslres<scalar min16>, #hlslres<scalar unorm>,
  #hlslres<scalar snorm>, #hlslres<modes none>, #hlslres<modes denorm_any>, #hlslres<modes denorm_preserve>,
  #hlslres<modes denorm_flush>, #hlslres<modes pack_optimized>, #hlslres<modes early_and_late_tests>,
  #hlslres<modes post_depth_coverage>, #hlslres<modes depth_unchanged>,
  #hlslres<modes stencil_ref_unchanged_front>, #hlslres<modes stencil_ref_greater_equal_front>,
  #hlslres<modes stencil_ref_less_equal_front>, #hlslres<modes stencil_ref_unchanged_back>,
  #hlslres<modes stencil_ref_greater_equal_back>, #hlslres<modes stencil_ref_less_equal_back>,
  #hlslres<modes helpers_in_waves>, #hlslres<rate vertex>, #hlslres<rate patch>, #hlslres<rate primitive>,
  #hlslres<role append>, #hlslres<role consume>, #hlslres<role heap>, #hlslres<role combined>,
  #hlslres<space local>, #hlslres<space static>, #hlslres<space groupshared>, #hlslres<space ray_payload>,
  #hlslres<space call_data>, #hlslres<space hit_attributes>, #hlslres<space mesh_payload>,
  #hlslres<space input>, #hlslres<space output>, #hlslres<space buffer>, #hlslres<space addressed>,
  #hlslres<atomic add>, #hlslres<atomic and>, #hlslres<atomic or>, #hlslres<atomic xor>,
  #hlslres<atomic smin>, #hlslres<atomic smax>, #hlslres<atomic umin>, #hlslres<atomic umax>,
  #hlslres<atomic exchange>, #hlslres<atomic compare_exchange>, #hlslres<counter_direction increment>,
  #hlslres<counter_direction decrement>, #hlslres<stage compute>, #hlslres<stage vertex>,
  #hlslres<stage pixel>, #hlslres<stage geometry>, #hlslres<stage hull>, #hlslres<stage domain>,
  #hlslres<stage mesh>, #hlslres<stage amplification>, #hlslres<stage raygeneration>,
  #hlslres<stage intersection>, #hlslres<stage anyhit>, #hlslres<stage closesthit>, #hlslres<stage miss>,
  #hlslres<stage callable>, #hlslres<system_value dispatch_thread_id>, #hlslres<system_value group_id>,
  #hlslres<system_value group_thread_id>, #hlslres<system_value group_index>,
  #hlslres<system_value lane_index>, #hlslres<system_value lane_count>,
  #hlslres<system_value target_sample_count>, #hlslres<system_value wave_index>,
  #hlslres<system_value wave_count>, #hlslres<interpolation none>, #hlslres<interpolation nointerpolation>,
  #hlslres<interpolation noperspective>, #hlslres<interpolation centroid>, #hlslres<interpolation sample>,
  #hlslres<barrier none>, #hlslres<barrier group_memory>, #hlslres<barrier device_memory>,
  #hlslres<barrier group_sync>, #hlslres<barrier device_memory_in_group>, #hlslres<axis x>, #hlslres<axis y>,
  #hlslres<derivative_precision coarse>, #hlslres<derivative_precision fine>, #hlslres<wave_reduction sum>,
  #hlslres<wave_reduction product>, #hlslres<wave_reduction fmin>, #hlslres<wave_reduction fmax>,
  #hlslres<wave_reduction smin>, #hlslres<wave_reduction smax>, #hlslres<wave_reduction umin>,
  #hlslres<wave_reduction umax>, #hlslres<wave_reduction and>, #hlslres<wave_reduction or>,
  #hlslres<wave_reduction xor>, #hlslres<wave_vote any>, #hlslres<wave_vote all>,
  #hlslres<matrix_arithmetic add>, #hlslres<matrix_arithmetic subtract>, #hlslres<matrix_arithmetic multiply>,
  #hlslres<matrix_arithmetic divide>, #hlslres<matrix_arithmetic udivide>, #hlslres<matrix_arithmetic fmin>,
  #hlslres<matrix_arithmetic fmax>, #hlslres<evaluation_point centroid>, #hlslres<evaluation_point sample>,
  #hlslres<evaluation_point offset>, #hlslres<evaluation_point vertex>, #hlslres<ray_property launch_index>,
  #hlslres<ray_property launch_size>, #hlslres<ray_property flags>, #hlslres<ray_property world_origin>,
  #hlslres<ray_property world_direction>, #hlslres<ray_property t_min>, #hlslres<ray_property t>,
  #hlslres<ray_property object_origin>, #hlslres<ray_property object_direction>,
  #hlslres<ray_property object_to_world>, #hlslres<ray_property world_to_object>,
  #hlslres<ray_property instance_index>, #hlslres<ray_property instance_id>,
  #hlslres<ray_property geometry_index>, #hlslres<ray_property primitive_index>,
  #hlslres<ray_property hit_kind>, #hlslres<ray_property status>, #hlslres<ray_property hit_group_offset>,
  #hlslres<ray_property barycentrics>, #hlslres<ray_property is_front_face>,
  #hlslres<ray_property is_non_opaque_box>, #hlslres<ray_hit candidate>, #hlslres<ray_hit committed>,
  #hlslres<hit_verdict ignore>, #hlslres<hit_verdict accept_and_end_search>,
  #hlslres<subobject state_object_config>, #hlslres<subobject global_root_signature>,
  #hlslres<subobject local_root_signature>, #hlslres<subobject association>,
  #hlslres<subobject shader_config>, #hlslres<subobject pipeline_config>, #hlslres<subobject hit_group>,
  #hlslres<subobject pipeline_config1>, #hlslres<quad_direction x>, #hlslres<quad_direction y>,
  #hlslres<quad_direction diagonal>]} {
}
