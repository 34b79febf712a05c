// c += a * b, in tiles: a group computes four rows, and each of its threads a
// block of 2x4 with masked vectors. docs/gpu.md has the commands.
!Op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @matmul(%a: memref<8x6xf32>, %b: memref<6x8xf32>, %c: memref<8x8xf32>) {
    linalg.matmul ins(%a, %b : memref<8x6xf32>, memref<6x8xf32>) outs(%c : memref<8x8xf32>)
    return
  }

  transform.named_sequence @__transform_main(%root: !Op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!Op) -> !Op
    %whole = transform.structured.match ops{["linalg.matmul"]} in %function : (!Op) -> !Op
    %group, %groups = transform.structured.tile_using_forall %whole tile_sizes [4, 8]
        (mapping = [#gpu.block<y>, #gpu.block<x>]) : (!Op) -> (!Op, !Op)
    %thread, %threads = transform.structured.tile_using_forall %group tile_sizes [2, 4]
        (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!Op) -> (!Op, !Op)
    %step, %steps = transform.structured.tile_using_for %thread tile_sizes [0, 0, 4] : (!Op) -> (!Op, !Op)
    transform.structured.vectorize %step vector_sizes [2, 4, 4] : !Op
    %launch = transform.gpu.map_forall_to_blocks %function generate_gpu_launch : (!Op) -> !Op
    transform.gpu.map_nested_forall_to_threads %launch block_dims = [2, 2, 1] : (!Op) -> !Op
    transform.yield
  }
}
