// RUN: hlslres-opt %s --hlslres-spirv-simplify | FileCheck %s

// CHECK-LABEL:   @loads
// CHECK-COUNT-1: spirv.Load "Uniform"
// CHECK-COUNT-2: spirv.Load "StorageBuffer"
// CHECK-NOT:     spirv.Load
spirv.func @loads(%fixed: !spirv.ptr<i32, Uniform>, %changing: !spirv.ptr<i32, StorageBuffer>) -> vector<4xi32> "None" {
  %0 = spirv.Load "Uniform" %fixed : i32
  %1 = spirv.Load "StorageBuffer" %changing : i32
  %2 = spirv.Load "Uniform" %fixed : i32
  %3 = spirv.Load "StorageBuffer" %changing : i32
  %unused = spirv.Load "StorageBuffer" %changing : i32
  %all = spirv.CompositeConstruct %0, %1, %2, %3 : (i32, i32, i32, i32) -> vector<4xi32>
  spirv.ReturnValue %all : vector<4xi32>
}

// What every path computes is shared, but never a value from other lanes.
// CHECK-LABEL: @branches
// CHECK:       spirv.GroupNonUniformShuffle
// CHECK-NEXT:  spirv.IMul
// CHECK-NEXT:  spirv.BranchConditional
// CHECK:       spirv.GroupNonUniformShuffle
// CHECK-NOT:   spirv.IMul
spirv.func @branches(%c: i1, %x: i32) -> i32 "None" {
  %0 = spirv.GroupNonUniformShuffle <Subgroup> %x, %x : i32, i32
  spirv.BranchConditional %c, ^then, ^end(%0 : i32)
^then:
  %1 = spirv.GroupNonUniformShuffle <Subgroup> %x, %x : i32, i32
  %2 = spirv.IMul %x, %x : i32
  %3 = spirv.IAdd %1, %2 : i32
  spirv.Branch ^end(%3 : i32)
^end(%y: i32):
  %4 = spirv.IMul %x, %x : i32
  %5 = spirv.IAdd %y, %4 : i32
  spirv.ReturnValue %5 : i32
}

// CHECK-LABEL: @insertions
// CHECK-NEXT:  %[[JOINED:.*]] = spirv.CompositeConstruct %arg0, %arg1
// CHECK-NEXT:  spirv.ReturnValue %[[JOINED]]
spirv.func @insertions(%xy: vector<2xf32>, %z: f32) -> vector<3xf32> "None" {
  %x = spirv.CompositeExtract %xy[0 : i32] : vector<2xf32>
  %y = spirv.CompositeExtract %xy[1 : i32] : vector<2xf32>
  %0 = spirv.Undef : vector<3xf32>
  %1 = spirv.CompositeInsert %x, %0[0 : i32] : f32 into vector<3xf32>
  %2 = spirv.CompositeInsert %y, %1[1 : i32] : f32 into vector<3xf32>
  %3 = spirv.CompositeInsert %z, %2[2 : i32] : f32 into vector<3xf32>
  spirv.ReturnValue %3 : vector<3xf32>
}
