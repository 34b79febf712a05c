// RUN: %{python} %{source}/examples/network/compare.py %{build} %s | FileCheck %s
// CHECK: agree on all 60 numbers

#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

func.func private @printMemrefF32(tensor<*xf32> {bufferization.access = "read"})

func.func private @show(%values: tensor<?xf32>) {
  %unranked = tensor.cast %values : tensor<?xf32> to tensor<*xf32>
  call @printMemrefF32(%unranked) : (tensor<*xf32>) -> ()
  return
}

// Small whole numbers, in a size that no kernel knows.
func.func private @make(%rows: index, %columns: index) -> tensor<?x?xf32> {
  %empty = tensor.empty(%rows, %columns) : tensor<?x?xf32>
  %made = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel", "parallel"]}
      outs(%empty : tensor<?x?xf32>) {
  ^bb0(%unused: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %n = affine.apply affine_map<(i, j) -> ((i * 3 + j * 5) mod 11 - 4)>(%i, %j)
    %word = arith.index_cast %n : index to i32
    %real = arith.sitofp %word : i32 to f32
    linalg.yield %real : f32
  } -> tensor<?x?xf32>
  return %made : tensor<?x?xf32>
}

func.func private @product(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %half = arith.constant 0.5 : f32
  %rows = tensor.dim %a, %0 : tensor<?x?xf32>
  %columns = tensor.dim %b, %1 : tensor<?x?xf32>
  %empty = tensor.empty(%rows, %columns) : tensor<?x?xf32>
  %start = linalg.fill ins(%half : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %c = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%start : tensor<?x?xf32>) -> tensor<?x?xf32>
  %flat = tensor.collapse_shape %c [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  call @show(%flat) : (tensor<?xf32>) -> ()
  return
}

// A group for each row. Some rows are shorter than the group.
func.func private @row_sums(%any: tensor<?x?xf32>) {
  %rows = tensor.cast %any : tensor<?x?xf32> to tensor<3x?xf32>
  %start = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %sums = linalg.reduce { arith.addf } ins(%rows : tensor<3x?xf32>) outs(%start : tensor<3xf32>) dimensions = [1]
  %shown = tensor.cast %sums : tensor<3xf32> to tensor<?xf32>
  call @show(%shown) : (tensor<?xf32>) -> ()
  return
}

// Two results that depend on the order of the terms, one of them in bytes.
func.func private @first_largest(%any: tensor<?x?xf32>) {
  %rows = tensor.cast %any : tensor<?x?xf32> to tensor<5x7xf32>
  %lowest = arith.constant dense<-100.0> : tensor<5xf32>
  %nowhere = arith.constant dense<-1> : tensor<5xi8>
  %largest, %places = linalg.generic {indexing_maps = [#each, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%rows : tensor<5x7xf32>) outs(%lowest, %nowhere : tensor<5xf32>, tensor<5xi8>) {
  ^bb0(%value: f32, %best: f32, %place: i8):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i8
    %wins = arith.cmpf ogt, %value, %best : f32
    %new_best = arith.select %wins, %value, %best : f32
    %new_place = arith.select %wins, %here, %place : i8
    linalg.yield %new_best, %new_place : f32, i8
  } -> (tensor<5xf32>, tensor<5xi8>)
  %reals = arith.sitofp %places : tensor<5xi8> to tensor<5xf32>
  %some = tensor.empty() : tensor<10xf32>
  %half = tensor.insert_slice %largest into %some[0] [5] [2] : tensor<5xf32> into tensor<10xf32>
  %both = tensor.insert_slice %reals into %half[1] [5] [2] : tensor<5xf32> into tensor<10xf32>
  %shown = tensor.cast %both : tensor<10xf32> to tensor<?xf32>
  call @show(%shown) : (tensor<?xf32>) -> ()
  return
}

// A kernel reads a table at places that the host has computed as `index`.
func.func private @look_up(%any: tensor<?x?xf32>) {
  %1 = arith.constant 1 : index
  %places = arith.constant dense<[6, 0, 3, 3]> : tensor<4xindex>
  %words = arith.index_cast %places : tensor<4xindex> to tensor<4xi32>
  %empty = tensor.empty() : tensor<4xf32>
  %found = linalg.map ins(%words : tensor<4xi32>) outs(%empty : tensor<4xf32>) (%word: i32, %unused: f32) {
    %place = arith.index_cast %word : i32 to index
    %value = tensor.extract %any[%1, %place] : tensor<?x?xf32>
    linalg.yield %value : f32
  }
  %shown = tensor.cast %found : tensor<4xf32> to tensor<?xf32>
  call @show(%shown) : (tensor<?xf32>) -> ()
  return
}

func.func @main() {
  %0 = arith.constant 0 : index
  %3 = arith.constant 3 : index
  %5 = arith.constant 5 : index
  %7 = arith.constant 7 : index
  %long = arith.constant 800000 : index
  %a = call @make(%5, %7) : (index, index) -> tensor<?x?xf32>
  %b = call @make(%7, %5) : (index, index) -> tensor<?x?xf32>
  call @product(%a, %b) : (tensor<?x?xf32>, tensor<?x?xf32>) -> ()
  %no_columns = call @make(%3, %0) : (index, index) -> tensor<?x?xf32>
  %no_rows = call @make(%0, %3) : (index, index) -> tensor<?x?xf32>
  call @product(%no_columns, %no_rows) : (tensor<?x?xf32>, tensor<?x?xf32>) -> ()
  // More groups than fit in a row.
  %wide = call @make(%3, %long) : (index, index) -> tensor<?x?xf32>
  %narrow = call @make(%3, %5) : (index, index) -> tensor<?x?xf32>
  call @row_sums(%wide) : (tensor<?x?xf32>) -> ()
  call @row_sums(%narrow) : (tensor<?x?xf32>) -> ()
  call @row_sums(%no_columns) : (tensor<?x?xf32>) -> ()
  call @row_sums(%narrow) : (tensor<?x?xf32>) -> ()
  call @first_largest(%a) : (tensor<?x?xf32>) -> ()
  call @look_up(%a) : (tensor<?x?xf32>) -> ()
  return
}
