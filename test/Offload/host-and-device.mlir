// RUN: split-file %s %t
// RUN: hlslres-opt %t/mixed.mlir --hlslres-runner-pipeline | %{mlir-runner} | FileCheck %s
// RUN: not hlslres-opt %t/left.mlir --hlslres-runner-pipeline 2>&1 | FileCheck %s --check-prefix=LEFT

// The logarithms of 1, 1 and 2, doubled twice in a loop, weigh 1 : 1 : 16.
// CHECK: [0.05555{{[0-9]*}}, 0.05555{{[0-9]*}}, 0.88888{{[0-9]*}}]
// The host takes the error function of the last.
// CHECK: 0.79127
// LEFT: left.mlir:2:8: error: 'hlslres.wave.read_first_lane' runs on neither the device nor the host

//--- mixed.mlir
func.func private @printMemrefF32(tensor<*xf32> {bufferization.access = "read"})

func.func @main() {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %start = arith.constant dense<[0.0, 0.0, 0.69314718]> : tensor<3xf32>
  %scores = scf.for %round = %0 to %2 step %1 iter_args(%old = %start) -> tensor<3xf32> {
    %empty = tensor.empty() : tensor<3xf32>
    %new = linalg.add ins(%old, %old : tensor<3xf32>, tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
    scf.yield %new : tensor<3xf32>
  }
  %empty = tensor.empty() : tensor<3xf32>
  %weights = linalg.softmax dimension(0) ins(%scores : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %unranked = tensor.cast %weights : tensor<3xf32> to tensor<*xf32>
  call @printMemrefF32(%unranked) : (tensor<*xf32>) -> ()
  %last = tensor.extract %weights[%2] : tensor<3xf32>
  %error = math.erf %last : f32
  vector.print %error : f32
  return
}

//--- left.mlir
func.func @main(%x: i32) -> i32 {
  %0 = hlslres.wave.read_first_lane %x : i32
  return %0 : i32
}
