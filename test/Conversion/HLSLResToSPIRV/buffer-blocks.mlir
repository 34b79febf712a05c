// RUN: split-file %s %t
// RUN: hlslres-compile %t/plain.mlir -spirv -fspv-extension=KHR -Fo %t.spv && spirv-val --target-env vulkan1.0 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=storage_class --implicit-check-not='UniformAndStorage'

// The capabilities are still those of storage buffers.
// CHECK-DAG: OpCapability StorageBufferArrayDynamicIndexing
// CHECK-DAG: OpCapability StorageBuffer16BitAccess
// CHECK: OpDecorate %type_RWStructuredBuffer_half BufferBlock
// CHECK: %Data = OpVariable {{.*}} Uniform

// RUN: hlslres-compile %t/plain.mlir -spirv -fspv-target-env=vulkan1.1 | FileCheck %s --check-prefix=KEPT
// RUN: hlslres-opt %t/chosen.mlir --hlslres-spirv-use-buffer-blocks | FileCheck %s --check-prefix=KEPT
// KEPT: spirv.GlobalVariable @Data {{.*}} StorageBuffer>

//--- plain.mlir
!Data = !hlslres.structured_buffer<f16, writable>
hlslres.resource @Data : !Data range 2
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %groups = hlslres.system_value group_id : vector<3xi32>
  %group = vector.extract %groups[0] : i32 from vector<3xi32>
  %data = hlslres.handle_from_implicit_binding @Data[%group] range 2 : !Data
  %value = hlslres.buffer.load %data[0] : !Data -> f16
  hlslres.buffer.store %value, %data[1] : f16, !Data
  return
}

//--- chosen.mlir
!Pointer = !spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @Data bind(0, 0) : !Pointer
  spirv.func @choose(%which: i1) "None" {
    %data = spirv.mlir.addressof @Data : !Pointer
    %chosen = spirv.Select %which, %data, %data : i1, !Pointer
    spirv.Return
  }
}
