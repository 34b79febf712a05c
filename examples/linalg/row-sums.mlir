// Adds each row of a matrix to an element of a vector.
func.func @row_sums(%rows: memref<3x4xi32>, %sums: memref<3xi32>) {
  linalg.reduce { arith.addi } ins(%rows : memref<3x4xi32>)
                               outs(%sums : memref<3xi32>) dimensions = [1]
  return
}
