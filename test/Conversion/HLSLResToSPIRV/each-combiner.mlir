// Every combiner of each family fires alone.
// RUN: split-file %s %t

// RUN: hlslres-opt %t/spirv-rebuild-vector.mlir --hlslres-apply-pattern="label=spirv-rebuild-vector expect=each"
//--- spirv-rebuild-vector.mlir
spirv.func @f(%v: vector<2xf32>) "None" {
  %x = spirv.CompositeExtract %v[0 : i32] : vector<2xf32>
  %y = spirv.CompositeExtract %v[1 : i32] : vector<2xf32>
  %built = spirv.CompositeConstruct %y, %x : (f32, f32) -> vector<2xf32>
  %inserted = spirv.CompositeInsert %x, %v[0 : i32] : f32 into vector<2xf32>
  %shuffled = spirv.VectorShuffle [0 : i32, 3 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  spirv.Return
}

// RUN: hlslres-opt %t/spirv-reduce-lanes.mlir --hlslres-apply-pattern="label=spirv-reduce-lanes expect=each"
//--- spirv-reduce-lanes.mlir
spirv.func @f(%v: vector<2xi1>) "None" {
  %x = spirv.CompositeExtract %v[0 : i32] : vector<2xi1>
  %y = spirv.CompositeExtract %v[1 : i32] : vector<2xi1>
  %any = spirv.LogicalOr %x, %y : i1
  %all = spirv.LogicalAnd %x, %y : i1
  spirv.Return
}
