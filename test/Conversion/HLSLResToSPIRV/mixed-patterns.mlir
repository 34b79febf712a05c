// RUN: hlslres-mix-patterns %s | hlslres-opt --hlslres-spirv-infer-requirements \
// RUN:   | hlslres-translate --spirv-to-binary -o %t.spv
// RUN: %{spirv-val} --target-env vulkan1.0 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

!Data = !hlslres.structured_buffer<i32, writable>
hlslres.resource @Data : !Data vulkan <0, space 0>

hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %data = hlslres.handle_from_binding @Data : !Data
  // CHECK:      %[[FIRST:.*]] = OpAccessChain %{{.*}} %Data %uint_0 %uint_0
  // CHECK-NEXT: %[[WORD:.*]] = OpLoad %uint %[[FIRST]]
  %word = "downstream.first_word"(%data) : (!Data) -> i32
  // CHECK-NEXT: %[[SIZE:.*]] = OpExtInst %uint %{{.*}} SAbs %[[WORD]]
  // CHECK-NEXT: %[[SUM:.*]] = OpIAdd %uint %[[SIZE]] %[[WORD]]
  %size = math.absi %word : i32
  %sum = arith.addi %size, %word : i32
  // CHECK: OpStore %{{.*}} %[[SUM]]
  hlslres.buffer.store %sum, %data[1] : i32, !Data
  return
}
