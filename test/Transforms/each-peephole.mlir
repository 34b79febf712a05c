// Every peephole of each family fires alone.
// RUN: split-file %s %t

// RUN: hlslres-opt %t/absorb-sign.mlir --hlslres-apply-pattern="label=absorb-sign expect=each"
// RUN: hlslres-opt %t/absorb-sign.mlir --hlslres-apply-pattern="label=drop-repeated-function expect=each"
//--- absorb-sign.mlir
func.func @f(%x: f32, %y: f32) {
  %minus = arith.negf %x : f32
  %other = arith.negf %y : f32
  %addf = arith.addf %other, %minus : f32
  %subf = arith.subf %other, %minus : f32
  %mulf = arith.mulf %other, %minus : f32
  %divf = arith.divf %other, %minus : f32
  %difference = arith.subf %x, %y fastmath<nsz> : f32
  %negated = arith.negf %difference fastmath<nsz> : f32
  %size = math.absf %minus : f32
  %once = hlslres.saturate %x : f32
  %twice = hlslres.saturate %once : f32
  return
}

// RUN: hlslres-opt %t/combine-bools.mlir --hlslres-apply-pattern="label=combine-bools expect=each"
// RUN: hlslres-opt %t/combine-bools.mlir --hlslres-apply-pattern="label=convert-bool expect=each"
//--- combine-bools.mlir
func.func @f(%c: i1, %d: i1) {
  %word = arith.extui %c : i1 to i32
  %for_andi = arith.extui %d : i1 to i32
  %andi = arith.andi %word, %for_andi : i32
  %for_ori = arith.extui %d : i1 to i32
  %ori = arith.ori %word, %for_ori : i32
  %for_xori = arith.extui %d : i1 to i32
  %xori = arith.xori %word, %for_xori : i32
  %sitofp = arith.sitofp %word : i32 to f32
  %uitofp = arith.uitofp %word : i32 to f32
  return
}

// RUN: hlslres-opt %t/convert-constant.mlir --hlslres-apply-pattern="label=convert-constant expect=each"
// RUN: hlslres-opt %t/convert-constant.mlir --hlslres-apply-pattern="label=fold-function expect=each"
//--- convert-constant.mlir
func.func @f() {
  %x = arith.constant 0.5 : f32
  %v = arith.constant dense<[1.0, 2.0, 3.0]> : vector<3xf32>
  %fptosi = arith.fptosi %x : f32 to i32
  %fptoui = arith.fptoui %x : f32 to i32
  %truncf = arith.truncf %x : f32 to f16
  %rsqrt = math.rsqrt %x : f32
  %frac = hlslres.frac %x : f32
  %saturate = hlslres.saturate %x : f32
  %length = hlslres.length %v : vector<3xf32>
  %normalize = hlslres.normalize %v : vector<3xf32>
  %dot = hlslres.dot %v, %v : vector<3xf32>
  %cross = hlslres.cross %v, %v : vector<3xf32>
  %reflect = hlslres.reflect %v, %v : vector<3xf32>
  %refract = hlslres.refract %v, %v, %x : vector<3xf32>
  %mad = hlslres.mad %x, %x, %x : f32
  %lerp = hlslres.lerp %x, %x, %x : f32
  %smoothstep = hlslres.smoothstep %x, %x, %x : f32
  return
}

// RUN: hlslres-opt %t/divide-by-zero.mlir --hlslres-apply-pattern="label=divide-by-zero expect=each"
// RUN: hlslres-opt %t/divide-by-zero.mlir --hlslres-apply-pattern="label=use-power-of-two expect=each"
// RUN: hlslres-opt %t/divide-by-zero.mlir --hlslres-apply-pattern="label=wrap-shift-count expect=each"
//--- divide-by-zero.mlir
func.func @f(%x: i32) {
  %zero = arith.constant 0 : i32
  %large = arith.constant 64 : i32
  %divsi_zero = arith.divsi %x, %zero : i32
  %divui_zero = arith.divui %x, %zero : i32
  %remsi_zero = arith.remsi %x, %zero : i32
  %remui_zero = arith.remui %x, %zero : i32
  %muli = arith.muli %x, %large : i32
  %divui = arith.divui %x, %large : i32
  %remui = arith.remui %x, %large : i32
  %shli = arith.shli %x, %large : i32
  %shrsi = arith.shrsi %x, %large : i32
  %shrui = arith.shrui %x, %large : i32
  return
}

// RUN: hlslres-opt %t/drop-access-out-of-range.mlir --hlslres-apply-pattern="label=drop-access-out-of-range expect=each"
//--- drop-access-out-of-range.mlir
!Pair = !hlslres.array<2 x i32>
!Pairs = !hlslres.structured_buffer<!Pair, writable>
!Shared = !hlslres.ref<!Pair, groupshared>
func.func @f(%pairs: !Pairs, %pair: !Shared) {
  %two = arith.constant 2 : i32
  hlslres.store %two, %pair[%two] : i32, !Shared
  hlslres.buffer.store %two, %pairs[0, %two] : i32, !Pairs
  %load = hlslres.load %pair[%two] : !Shared -> i32
  %atomic = hlslres.atomic add %pair[%two], %two : !Shared, i32
  %buffer_load = hlslres.buffer.load %pairs[0, %two] : !Pairs -> i32
  %buffer_atomic = hlslres.buffer.atomic add %pairs[0, %two], %two : !Pairs, i32
  return
}

// RUN: hlslres-opt %t/drop-mask.mlir --hlslres-apply-pattern="label=drop-mask expect=each"
//--- drop-mask.mlir
func.func @f(%x: i32) {
  %one = arith.constant 1 : i32
  %low = arith.andi %x, %one : i32
  %again = arith.andi %low, %one : i32
  %set = arith.ori %x, %one : i32
  %cleared = arith.xori %set, %one : i32
  return
}

// RUN: hlslres-opt %t/drop-zero.mlir --hlslres-apply-pattern="label=drop-zero expect=each"
// RUN: hlslres-opt %t/drop-zero.mlir --hlslres-apply-pattern="label=pass-on-nan expect=each"
//--- drop-zero.mlir
func.func @f(%x: f32) {
  %zero = arith.constant 0.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %addf_zero = arith.addf %x, %zero fastmath<nsz> : f32
  %subf_zero = arith.subf %x, %zero fastmath<nsz> : f32
  %addf = arith.addf %x, %nan : f32
  %subf = arith.subf %x, %nan : f32
  %mulf = arith.mulf %x, %nan : f32
  %divf = arith.divf %x, %nan : f32
  return
}

// RUN: hlslres-opt %t/fold-into-select.mlir --hlslres-apply-pattern="label=fold-into-select expect=each"
//--- fold-into-select.mlir
func.func @f(%c: i1) {
  %i = arith.constant 3 : i32
  %j = arith.constant 5 : i32
  %x = arith.constant 3.0 : f32
  %y = arith.constant 5.0 : f32
  %for_cmpi = arith.select %c, %i, %j : i32
  %cmpi = arith.cmpi ult, %for_cmpi, %i : i32
  %for_addi = arith.select %c, %i, %j : i32
  %addi = arith.addi %for_addi, %i : i32
  %for_muli = arith.select %c, %i, %j : i32
  %muli = arith.muli %for_muli, %i : i32
  %for_extsi = arith.select %c, %i, %j : i32
  %extsi = arith.extsi %for_extsi : i32 to i64
  %for_extui = arith.select %c, %i, %j : i32
  %extui = arith.extui %for_extui : i32 to i64
  %for_trunci = arith.select %c, %i, %j : i32
  %trunci = arith.trunci %for_trunci : i32 to i16
  %for_sitofp = arith.select %c, %i, %j : i32
  %sitofp = arith.sitofp %for_sitofp : i32 to f32
  %for_uitofp = arith.select %c, %i, %j : i32
  %uitofp = arith.uitofp %for_uitofp : i32 to f32
  %for_cmpf = arith.select %c, %x, %y : f32
  %cmpf = arith.cmpf olt, %for_cmpf, %x : f32
  %for_addf = arith.select %c, %x, %y : f32
  %addf = arith.addf %for_addf, %x : f32
  %for_mulf = arith.select %c, %x, %y : f32
  %mulf = arith.mulf %for_mulf, %x : f32
  %for_extf = arith.select %c, %x, %y : f32
  %extf = arith.extf %for_extf : f32 to f64
  %for_truncf = arith.select %c, %x, %y : f32
  %truncf = arith.truncf %for_truncf : f32 to f16
  return
}

// RUN: hlslres-opt %t/gather-integers.mlir --hlslres-apply-pattern="label=gather-integers expect=each"
//--- gather-integers.mlir
func.func @f(%x: i32) {
  %k = arith.constant 3 : i32
  %addi = arith.addi %x, %k : i32
  %addi_again = arith.addi %addi, %k : i32
  %muli = arith.muli %x, %k : i32
  %muli_again = arith.muli %muli, %k : i32
  %andi = arith.andi %x, %k : i32
  %andi_again = arith.andi %andi, %k : i32
  %ori = arith.ori %x, %k : i32
  %ori_again = arith.ori %ori, %k : i32
  %xori = arith.xori %x, %k : i32
  %xori_again = arith.xori %xori, %k : i32
  %shli = arith.shli %x, %k : i32
  %shli_again = arith.shli %shli, %k : i32
  %shrsi = arith.shrsi %x, %k : i32
  %shrsi_again = arith.shrsi %shrsi, %k : i32
  %shrui = arith.shrui %x, %k : i32
  %shrui_again = arith.shrui %shrui, %k : i32
  %subi = arith.subi %x, %k : i32
  return
}

// RUN: hlslres-opt %t/move-constant-out.mlir --hlslres-apply-pattern="label=move-constant-out expect=each"
//--- move-constant-out.mlir
func.func @f(%x: i32, %y: i32) {
  %k = arith.constant 3 : i32
  %for_addi = arith.addi %x, %k : i32
  %addi = arith.addi %for_addi, %y : i32
  %for_muli = arith.addi %x, %k : i32
  %muli = arith.muli %for_muli, %k : i32
  %for_shli = arith.addi %x, %k : i32
  %shli = arith.shli %for_shli, %k : i32
  return
}

// RUN: hlslres-opt %t/rebuild-vector.mlir --hlslres-apply-pattern="label=rebuild-vector expect=each"
//--- rebuild-vector.mlir
func.func @f(%v: vector<2xf32>) {
  %x = vector.extract %v[0] : f32 from vector<2xf32>
  %y = vector.extract %v[1] : f32 from vector<2xf32>
  %built = vector.from_elements %x, %y : vector<2xf32>
  %inserted = vector.insert %x, %v[0] : f32 into vector<2xf32>
  %shuffled = vector.shuffle %v, %v [0, 3] : vector<2xf32>, vector<2xf32>
  return
}

// RUN: hlslres-opt %t/retype-raw-access.mlir --hlslres-apply-pattern="label=retype-raw-access expect=each"
//--- retype-raw-access.mlir
!Raw = !hlslres.raw_buffer<writable>
func.func @f(%raw: !Raw, %x: f32) {
  %word = hlslres.buffer.load %raw[0] : !Raw -> i32
  %real = arith.bitcast %word : i32 to f32
  %bits = arith.bitcast %x : f32 to i32
  hlslres.buffer.store %bits, %raw[4] : i32, !Raw
  return
}
