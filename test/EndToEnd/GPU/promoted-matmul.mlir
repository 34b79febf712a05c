// Each way in which MLIR promotes tiles. The second hands the group's memory to
// the kernel as arguments.
// DEFINE: %{outline} = hlslres-opt --transform-interpreter --convert-linalg-to-loops --canonicalize \
// DEFINE:   --gpu-launch-sink-index-computations --gpu-kernel-outlining
// RUN: sed 's/WHERE}/memory_space = #gpu.address_space<workgroup>}/' %s | %{outline} | %{convert-and-run}
// RUN: sed 's/WHERE}/mapping = [#gpu.memory_space<workgroup>]}/' %s | %{outline} | %{convert-and-run}
// RUN: grep -c 'hlslres.resource ' %t.mlir | grep -x 3
// RUN: sed 's/WHERE}/use_alloca}/' %s | %{outline} | %{convert-and-run}
// JOB: dispatch 1 2 1
// JOB: StructuredBuffer matmul_kernel_arg0 t0 binding=0 : f32 1 2 3  4 5 6  7 8 9  10 11 12
// JOB: StructuredBuffer matmul_kernel_arg1 t1 binding=1 : f32 1 0  10 -1  100 2
// JOB: RWStructuredBuffer matmul_kernel_arg2 u0 binding=2 : f32 1000*8
// JOB: expect matmul_kernel_arg2 : f32 1321 1004  1654 1007  1987 1010  2320 1013

!Op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @matmul(%a: memref<4x3xf32>, %b: memref<3x2xf32>, %c: memref<4x2xf32>) {
    linalg.matmul ins(%a, %b : memref<4x3xf32>, memref<3x2xf32>) outs(%c : memref<4x2xf32>)
    return
  }

  transform.named_sequence @__transform_main(%root: !Op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!Op) -> !Op
    %whole = transform.structured.match ops{["linalg.matmul"]} in %function : (!Op) -> !Op
    %group, %groups = transform.structured.tile_using_forall %whole tile_sizes [2, 2]
        (mapping = [#gpu.block<y>, #gpu.block<x>]) : (!Op) -> (!Op, !Op)
    %promoted = transform.structured.promote %group {operands_to_promote = [0, 1], WHERE} : (!Op) -> !Op
    %thread, %threads = transform.structured.tile_using_forall %promoted tile_sizes [1, 1]
        (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!Op) -> (!Op, !Op)
    %launch = transform.gpu.map_forall_to_blocks %function generate_gpu_launch : (!Op) -> !Op
    transform.gpu.map_nested_forall_to_threads %launch block_dims = [2, 2, 1] : (!Op) -> !Op
    transform.yield
  }
}
