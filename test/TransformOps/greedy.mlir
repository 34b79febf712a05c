// Each set that stands in `transform.apply_patterns`.
// RUN: split-file %s %t
// DEFINE: %{script} = sh %S/Inputs/script.sh greedy > %t/script.mlir
// DEFINE: %{apply} = hlslres-opt --transform-preload-library=transform-library-paths=%t/script.mlir --transform-interpreter

// RUN: %{script} canonicalize && %{apply} %t/canonicalize.mlir | FileCheck %s --check-prefix=CANONICALIZE
// CANONICALIZE: @A[%arg0] range 4 non_uniform
//--- canonicalize.mlir
!R = !hlslres.raw_buffer
hlslres.resource @A : !R range 4
func.func @f(%i: i32) -> !R {
  %marked = hlslres.non_uniform %i
  %a = hlslres.handle_from_implicit_binding @A[%marked] range 4 : !R
  return %a : !R
}

// RUN: %{script} expand_aggregates && %{apply} %t/expand_aggregates.mlir | FileCheck %s --check-prefix=EXPAND-AGGREGATES
// EXPAND-AGGREGATES: %[[LAST:.*]] = hlslres.load %arg0[1]
// EXPAND-AGGREGATES-NEXT: hlslres.store %[[LAST]], %arg1[1]
//--- expand_aggregates.mlir
!Pair = !hlslres.ref<!hlslres.array<2 x i32>>
func.func @f(%a: !Pair, %b: !Pair) {
  hlslres.copy %a to %b : !Pair to !Pair
  return
}

// RUN: %{script} expand_vectors && %{apply} %t/expand_vectors.mlir | FileCheck %s --check-prefix=EXPAND-VECTORS
// EXPAND-VECTORS-COUNT-4: arith.mulf
//--- expand_vectors.mlir
func.func @f(%v: vector<2xf32>, %w: vector<2xf32>) -> vector<2x2xf32> {
  %0 = vector.outerproduct %v, %w : vector<2xf32>, vector<2xf32>
  return %0 : vector<2x2xf32>
}

// RUN: %{script} expand_math && %{apply} %t/expand_math.mlir | FileCheck %s --check-prefix=EXPAND-MATH
// EXPAND-MATH: math.sin %arg0
// EXPAND-MATH: math.cos %arg0
//--- expand_math.mlir
func.func @f(%x: f32) -> (f32, f32) {
  %sin, %cos = math.sincos %x : f32
  return %sin, %cos : f32, f32
}

// RUN: %{script} scalarize && %{apply} %t/scalarize.mlir | FileCheck %s --check-prefix=SCALARIZE
// SCALARIZE: ^bb1(%{{.*}}: f32, %{{.*}}: f32):
// SCALARIZE-COUNT-2: arith.mulf %{{.*}} : f32
//--- scalarize.mlir
func.func @f(%c: i1, %v: vector<2xf32>) -> vector<2xf32> {
  cf.br ^loop(%v : vector<2xf32>)
^loop(%w: vector<2xf32>):
  %0 = arith.mulf %w, %w : vector<2xf32>
  cf.cond_br %c, ^loop(%0 : vector<2xf32>), ^end
^end:
  return %0 : vector<2xf32>
}

// RUN: %{script} peepholes && %{apply} %t/peepholes.mlir | FileCheck %s --check-prefix=PEEPHOLES
// PEEPHOLES: %[[QUOTIENT:.*]] = arith.shrui %arg0, %c3_i32
// PEEPHOLES: arith.addi %[[QUOTIENT]], %c-8_i32
// PEEPHOLES: @factors
// PEEPHOLES: arith.constant 60
//--- peepholes.mlir
func.func @f(%x: i32) -> i32 {
  %eight = arith.constant 8 : i32
  %0 = arith.divui %x, %eight : i32
  %1 = arith.subi %0, %eight : i32
  return %1 : i32
}
func.func @factors() -> i32 {
  %three = arith.constant 3 : i32
  %four = arith.constant 4 : i32
  %five = arith.constant 5 : i32
  %0 = arith.muli %four, %three : i32
  %1 = arith.muli %five, %0 : i32
  return %1 : i32
}

// RUN: %{script} flatten_branches && %{apply} %t/flatten_branches.mlir | FileCheck %s --check-prefix=FLATTEN-BRANCHES
// FLATTEN-BRANCHES: arith.select %arg0
//--- flatten_branches.mlir
func.func @f(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^then, ^end(%x : i32)
^then:
  %square = arith.muli %x, %x : i32
  cf.br ^end(%square : i32)
^end(%r: i32):
  return %r : i32
}

// RUN: %{script} convert_gpu_to_hlslres && %{apply} %t/convert_gpu_to_hlslres.mlir | FileCheck %s --check-prefix=CONVERT-GPU-TO-HLSLRES
// CONVERT-GPU-TO-HLSLRES: hlslres.system_value group_thread_id
//--- convert_gpu_to_hlslres.mlir
func.func @f() -> i32 {
  %x = gpu.thread_id x
  %0 = arith.index_castui %x : index to i32
  return %0 : i32
}

// RUN: %{script} dxil_expand_math && %{apply} %t/dxil_expand_math.mlir | FileCheck %s --check-prefix=DXIL-EXPAND-MATH
// DXIL-EXPAND-MATH: math.exp2
//--- dxil_expand_math.mlir
func.func @f(%x: f32) -> f32 {
  %0 = math.exp %x fastmath<afn> : f32
  return %0 : f32
}

// RUN: %{script} dxil_remove_undef && %{apply} %t/dxil_remove_undef.mlir | FileCheck %s --check-prefix=DXIL-REMOVE-UNDEF
// DXIL-REMOVE-UNDEF: %[[ZERO:.*]] = arith.constant 0.0
// DXIL-REMOVE-UNDEF: return %[[ZERO]]
//--- dxil_remove_undef.mlir
func.func @f() -> f32 {
  %0 = ub.poison : f32
  return %0 : f32
}

// RUN: %{script} spirv_simplify && %{apply} %t/spirv_simplify.mlir | FileCheck %s --check-prefix=SPIRV-SIMPLIFY
// SPIRV-SIMPLIFY: spirv.VectorTimesScalar %arg0, %arg1
//--- spirv_simplify.mlir
spirv.func @f(%v: vector<2xf32>, %x: f32) -> vector<2xf32> "None" {
  %s = spirv.CompositeConstruct %x, %x : (f32, f32) -> vector<2xf32>
  %r = spirv.FMul %s, %v : vector<2xf32>
  spirv.ReturnValue %r : vector<2xf32>
}
