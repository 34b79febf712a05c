// A kernel as it is written for MLIR's own way to SPIR-V, with functions that take memrefs.
// RUN: cat %s | %{convert-and-run}
// The compiler takes it as it is, too.
// RUN: hlslres-compile %s -Fo %t.direct && hlslres-compile %t.mlir -Fo %t.dxil && cmp %t.direct %t.dxil
// JOB: dispatch 2 1 1
// JOB: StructuredBuffer k_arg0 t0 binding=0 : i32 1 2 3 4 5 6
// JOB: RWStructuredBuffer k_arg1 u0 binding=1 : i32 0*6
// JOB: expect k_arg1 : i32 6 6 6 15 15 15

!Buffer = memref<6xi32, #spirv.storage_class<StorageBuffer>>
module attributes {
  gpu.container_module,
  dlti.dl_spec = #dlti.dl_spec<index = 64>,
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>
} {
  gpu.module @kernels {
    func.func @position() -> index {
      %group = gpu.block_id x
      %size = gpu.block_dim x
      %thread = gpu.thread_id x
      %first = arith.muli %group, %size : index
      %position = arith.addi %first, %thread : index
      return %position : index
    }
    func.func @sum(%from: !Buffer, %to: !Buffer) {
      %position = func.call @position() : () -> index
      %value = memref.load %from[%position] : !Buffer
      %sum = gpu.all_reduce add %value uniform {} : (i32) -> i32
      memref.store %sum, %to[%position] : !Buffer
      return
    }
    gpu.func @k(%in: !Buffer, %out: !Buffer) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [3, 1, 1]>} {
      func.call @sum(%in, %out) : (!Buffer, !Buffer) -> ()
      gpu.return
    }
  }
}
