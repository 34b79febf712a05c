// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline=vulkan=1.1 | hlslres-translate --spirv-to-binary -o %t.spv
// RUN: %{spirv-val} --target-env vulkan1.1 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK:      OpCapability Shader
// CHECK-NEXT: OpCapability GroupNonUniform{{$}}
// CHECK-NEXT: OpCapability GroupNonUniformVote
// CHECK-NEXT: OpCapability GroupNonUniformArithmetic
// CHECK-NEXT: OpCapability GroupNonUniformBallot
// CHECK-NEXT: OpCapability GroupNonUniformShuffle
// CHECK-NEXT: OpCapability GroupNonUniformQuad
// CHECK-NEXT: OpCapability ComputeDerivativeGroupQuads
// CHECK-NEXT: OpExtension "SPV_NV_compute_shader_derivatives"
!Out = !hlslres.structured_buffer<vector<4xi32>, writable>
hlslres.resource @Out : !Out register <0>

hlslres.entry_point compute @main threads [4, 2, 1]
func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %i = hlslres.system_value group_index : i32
  // CHECK: OpGroupNonUniformElect %bool %uint_3
  // CHECK: OpGroupNonUniformAny
  // CHECK: OpGroupNonUniformBallot
  // CHECK: OpGroupNonUniformBallotBitCount %uint %uint_3 ExclusiveScan
  %first = hlslres.wave.is_first_lane
  %any = hlslres.wave.vote any %first
  %count = hlslres.wave.count_bits prefix %any
  // CHECK: OpGroupNonUniformBallot
  // CHECK: OpGroupNonUniformUMax %v4uint %uint_3 Reduce
  // CHECK: OpGroupNonUniformShuffle
  // CHECK: OpGroupNonUniformBroadcastFirst
  // CHECK: OpGroupNonUniformQuadSwap {{.*}} %uint_2
  %0 = hlslres.wave.ballot %first : vector<4xi32>
  %1 = hlslres.wave.reduce umax %0 : vector<4xi32>
  %2 = hlslres.wave.read_lane %1, %count : vector<4xi32>
  %3 = hlslres.wave.read_first_lane %2 : vector<4xi32>
  %4 = hlslres.quad.read_across diagonal %3 : vector<4xi32>
  // A lane that varies reads all four.
  // CHECK-COUNT-4: OpGroupNonUniformQuadBroadcast
  %5 = hlslres.quad.read_lane %4, %i : vector<4xi32>
  // CHECK-COUNT-4: OpGroupNonUniformAllEqual
  %6 = hlslres.wave.all_equal %5 : vector<4xi32>
  %7 = arith.uitofp %6 : vector<4xi1> to vector<4xf32>
  // CHECK: OpDPdx
  %8 = hlslres.derivative x %7 : vector<4xf32>
  %9 = arith.bitcast %8 : vector<4xf32> to vector<4xi32>
  hlslres.buffer.store %9, %out[%i] : vector<4xi32>, !Out
  return
}
