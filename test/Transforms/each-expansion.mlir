// Every pattern of each family that legalizes fires alone.
// RUN: split-file %s %t

// RUN: hlslres-opt %t/expand-lane-arithmetic.mlir --hlslres-apply-pattern="label=expand-lane-arithmetic expect=each"
//--- expand-lane-arithmetic.mlir
func.func @f(%x: f32, %point: vector<f32>, %v: vector<2xf32>, %m: vector<2x2xf32>, %active: vector<2xi1>) {
  %contract = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]} %v, %v, %x : vector<2xf32>, vector<2xf32> into f32
  %mask = vector.mask %active { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  %multi_reduction = vector.multi_reduction <add>, %m, %v [0] : vector<2x2xf32> to vector<2xf32>
  %outerproduct = vector.outerproduct %v, %v : vector<2xf32>, vector<2xf32>
  %reduction = vector.reduction <add>, %point : vector<f32> into f32
  %scan:2 = vector.scan <add>, %m, %v {inclusive = true, reduction_dim = 0} : vector<2x2xf32>, vector<2xf32>
  return
}

// RUN: hlslres-opt %t/expand-lane-move.mlir --hlslres-apply-pattern="label=expand-lane-move expect=each"
//--- expand-lane-move.mlir
func.func @f(%v: vector<2xf32>, %m: vector<2x2xf32>, %n: index) {
  %bitcast = vector.bitcast %m : vector<2x2xf32> to vector<2x2xi32>
  %broadcast = vector.broadcast %v : vector<2xf32> to vector<2x2xf32>
  %constant_mask = vector.constant_mask [1] : vector<2xi1>
  %create_mask = vector.create_mask %n : vector<2xi1>
  %extract = vector.extract %m[1] : vector<2xf32> from vector<2x2xf32>
  %extract_strided_slice = vector.extract_strided_slice %v {offsets = [1], sizes = [1], strides = [1]}
      : vector<2xf32> to vector<1xf32>
  %insert = vector.insert %v, %m[1] : vector<2xf32> into vector<2x2xf32>
  %insert_strided_slice = vector.insert_strided_slice %v, %m {offsets = [1, 0], strides = [1]}
      : vector<2xf32> into vector<2x2xf32>
  %interleave = vector.interleave %v, %v : vector<2xf32> -> vector<4xf32>
  %shape_cast = vector.shape_cast %m : vector<2x2xf32> to vector<4xf32>
  %shuffle = vector.shuffle %m, %m [1, 2] : vector<2x2xf32>, vector<2x2xf32>
  %step = vector.step : vector<2xindex>
  %transpose = vector.transpose %m, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %even, %odd = vector.deinterleave %v : vector<2xf32> -> vector<1xf32>
  %lanes:4 = vector.to_elements %m : vector<2x2xf32>
  return
}

// RUN: hlslres-opt %t/expand-math-formula.mlir --hlslres-apply-pattern="label=expand-math-formula expect=each"
// RUN: hlslres-opt %t/expand-math-formula.mlir --hlslres-apply-pattern="label=expand-math-polynomial expect=each"
// RUN: hlslres-opt %t/expand-math-formula.mlir --hlslres-apply-pattern="label=expand-math-precise expect=each"
//--- expand-math-formula.mlir
func.func @f(%x: f32, %h: f16, %i: i32, %v: vector<3xf32>) {
  %cbrt = math.cbrt %x : f32
  %expm1 = math.expm1 %x : f32
  %log1p = math.log1p %x : f32
  %sincos:2 = math.sincos %x : f32
  %erf = math.erf %x : f32
  %erfc = math.erfc %x : f32
  %fpowi = math.fpowi %x, %i : f32, i32
  %ipowi = math.ipowi %i, %i : i32
  %powf = math.powf %x, %x : f32
  %erf_of_half = math.erf %h : f16
  %erfc_of_half = math.erfc %h : f16
  %length = hlslres.length precise %v : vector<3xf32>
  %normalize = hlslres.normalize precise %v : vector<3xf32>
  %dot = hlslres.dot precise %v, %v : vector<3xf32>
  %cross = hlslres.cross precise %v, %v : vector<3xf32>
  %reflect = hlslres.reflect precise %v, %v : vector<3xf32>
  %refract = hlslres.refract precise %v, %v, %x : vector<3xf32>
  %mad = hlslres.mad precise %x, %x, %x : f32
  %lerp = hlslres.lerp precise %x, %x, %x : f32
  %smoothstep = hlslres.smoothstep precise %x, %x, %x : f32
  return
}

// RUN: hlslres-opt %t/scalarize-lane-move.mlir --hlslres-apply-pattern="label=scalarize-lane-move expect=each"
// RUN: hlslres-opt %t/scalarize-lane-move.mlir --hlslres-apply-pattern="label=scalarize-variable-access expect=each"
// RUN: hlslres-opt %t/scalarize-lane-move.mlir --hlslres-apply-pattern="label=scalarize-vector-arithmetic expect=each"
//--- scalarize-lane-move.mlir
!Ref = !hlslres.ref<vector<2xf32>>
func.func @f(%x: f32, %v: vector<2xf32>, %n: index, %ref: !Ref) {
  %bitcast = vector.bitcast %v : vector<2xf32> to vector<2xi32>
  %broadcast = vector.broadcast %x : f32 to vector<2xf32>
  %extract = vector.extract %v[%n] : f32 from vector<2xf32>
  %insert = vector.insert %x, %v[1] : f32 into vector<2xf32>
  %shuffle = vector.shuffle %v, %v [1, 2] : vector<2xf32>, vector<2xf32>
  %fma = vector.fma %v, %v, %v : vector<2xf32>
  %reduction = vector.reduction <add>, %v : vector<2xf32> into f32
  %load = hlslres.load %ref[] : !Ref -> vector<2xf32>
  %lanes:2 = vector.to_elements %v : vector<2xf32>
  hlslres.store %v, %ref[] : vector<2xf32>, !Ref
  return
}
