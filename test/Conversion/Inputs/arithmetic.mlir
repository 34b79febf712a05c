// One of each operation that computes with numbers.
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
