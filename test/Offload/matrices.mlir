// Matrices pass through a function, a `while` loop and a choice of buffers, in a
// whole program. It needs no hardware if the extension is not allowed.
// RUN: hlslres-opt %s --hlslres-host-pipeline=flags=-fspv-extension=SPV_KHR_16bit_storage | %{mlir-runner} | FileCheck %s
// RUN: hlslres-opt %s --hlslres-host-pipeline -o %t.mlir && grep -q CooperativeMatrixKHR %t.mlir
// RUN: %if newer-lavapipe %{ %{on-newer-lavapipe} %{mlir-runner} %t.mlir | FileCheck %s %}

// Three rounds of eight products of 2 and 2, and of 3 and 3.
// CHECK-COUNT-8: [96, 96, 96, 96, 96, 96, 96, 96]
// CHECK-COUNT-8: [216, 216, 216, 216, 216, 216, 216, 216]

!In = memref<8x8xf16>
!Out = memref<16x8xf32>
!Left = !gpu.mma_matrix<8x8xf16, "AOp">
!Right = !gpu.mma_matrix<8x8xf16, "BOp">
!Sum = !gpu.mma_matrix<8x8xf32, "COp">
module attributes {gpu.container_module} {
  gpu.module @kernels {
    func.func @add_product(%a: !Left, %b: !Right, %sum: !Sum) -> !Sum {
      %next = gpu.subgroup_mma_compute %a, %b, %sum : !Left, !Right -> !Sum
      return %next : !Sum
    }

    gpu.func @squares(%twos: !In, %threes: !In, %out: !Out, %rounds: index) kernel {
      %0 = arith.constant 0 : index
      %1 = arith.constant 1 : index
      %8 = arith.constant 8 : index
      %zero = arith.constant 0.0 : f32
      %subgroup = gpu.subgroup_id : index
      %is_first = arith.cmpi eq, %subgroup, %0 : index
      %in = arith.select %is_first, %twos, %threes : !In
      %a = gpu.subgroup_mma_load_matrix %in[%0, %0] {leadDimension = 8 : index} : !In -> !Left
      %b = gpu.subgroup_mma_load_matrix %in[%0, %0] {leadDimension = 8 : index} : !In -> !Right
      %start = gpu.subgroup_mma_constant_matrix %zero : !Sum
      %end:2 = scf.while (%round = %0, %sum = %start) : (index, !Sum) -> (index, !Sum) {
        %goes_on = arith.cmpi ult, %round, %rounds : index
        scf.condition(%goes_on) %round, %sum : index, !Sum
      } do {
      ^bb0(%round: index, %sum: !Sum):
        %next = func.call @add_product(%a, %b, %sum) : (!Left, !Right, !Sum) -> !Sum
        %later = arith.addi %round, %1 : index
        scf.yield %later, %next : index, !Sum
      }
      %row = arith.select %is_first, %0, %8 : index
      gpu.subgroup_mma_store_matrix %end#1, %out[%row, %0] {leadDimension = 8 : index} : !Sum, !Out
      gpu.return
    }
  }

  memref.global "private" constant @twos : !In = dense<2.0>
  memref.global "private" constant @threes : !In = dense<3.0>
  func.func private @printMemrefF32(memref<*xf32>)

  func.func @main() {
    %1 = arith.constant 1 : index
    %3 = arith.constant 3 : index
    %32 = arith.constant 32 : index
    %twos = memref.get_global @twos : !In
    %threes = memref.get_global @threes : !In
    %out = memref.alloca() : !Out
    gpu.launch_func @kernels::@squares blocks in (%1, %1, %1) threads in (%32, %1, %1)
        args(%twos : !In, %threes : !In, %out : !Out, %3 : index)
    %unranked = memref.cast %out : !Out to memref<*xf32>
    call @printMemrefF32(%unranked) : (memref<*xf32>) -> ()
    return
  }
}
