// RUN: hlslres-opt %s --hlslres-host-pipeline -o %t.mlir
// RUN: %{mlir-runner} %t.mlir | FileCheck %s
// RUN: env VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation %{mlir-runner} %t.mlir 2>&1 | FileCheck %s --implicit-check-not=Validation
// RUN: not %{mlir-runner} %t.mlir -e too_many_groups 2>&1 | FileCheck %s --check-prefix=GROUPS
// RUN: not %{mlir-runner} %t.mlir -e large_index 2>&1 | FileCheck %s --check-prefix=INDEX
// RUN: not env HLSLRES_VULKAN_DEVICE=abacus %{mlir-runner} %t.mlir 2>&1 | FileCheck %s --check-prefix=DEVICE
// GROUPS: hlslres-vulkan-runtime: error: the device takes 0 to 65535 groups in a row, not 1000000
// INDEX: error: arg3 of 'add' is 8589934592, but an index has 32 bits there
// DEVICE: error: there is no device with Vulkan 1.1 whose name holds 'abacus'; found 'llvmpipe

!Strided = memref<?xi32, strided<[?], offset: ?>>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    // out[x] += in[x] * factor + step + the number of groups
    gpu.func @add(%out: !Strided, %in: memref<?xi32>, %factor: i8, %step: index) kernel
        attributes {known_block_size = array<i32: 1, 1, 1>} {
      %x = gpu.block_id x
      %groups = gpu.grid_dim x
      %old = memref.load %out[%x] : !Strided
      %term = memref.load %in[%x] : memref<?xi32>
      %wide = arith.extsi %factor : i8 to i32
      %product = arith.muli %term, %wide : i32
      %more = arith.addi %step, %groups : index
      %word = arith.index_cast %more : index to i32
      %increase = arith.addi %product, %word : i32
      %new = arith.addi %old, %increase : i32
      memref.store %new, %out[%x] : !Strided
      gpu.return
    }
  }

  memref.global "private" constant @terms : memref<3xi32> = dense<[1, 2, 3]>
  func.func private @printMemrefI32(memref<*xi32>)

  func.func @show(%values: memref<8xi32>) {
    %unranked = memref.cast %values : memref<8xi32> to memref<*xi32>
    call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()
    return
  }

  func.func @launch(%out: !Strided, %groups: index, %step: index) {
    %1 = arith.constant 1 : index
    %factor = arith.constant -2 : i8
    %terms = memref.get_global @terms : memref<3xi32>
    %in = memref.cast %terms : memref<3xi32> to memref<?xi32>
    gpu.launch_func @kernels::@add blocks in (%groups, %1, %1) threads in (%1, %1, %1)
        args(%out : !Strided, %in : memref<?xi32>, %factor : i8, %step : index)
    return
  }

  // Changes the elements 1, 3 and 5.
  func.func @launch_on_odd(%all: memref<8xi32>, %groups: index, %step: index) {
    %odd = memref.subview %all[1] [3] [2] : memref<8xi32> to memref<3xi32, strided<[2], offset: 1>>
    %out = memref.cast %odd : memref<3xi32, strided<[2], offset: 1>> to !Strided
    call @launch(%out, %groups, %step) : (!Strided, index, index) -> ()
    return
  }

  func.func @main() {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %3 = arith.constant 3 : index
    %4 = arith.constant 4 : index
    %back = arith.constant -3 : index
    %many = arith.constant 1000 : index
    %seven = arith.constant 7 : i32

    // A buffer stays on the device over many launches.
    // CHECK: [7, -1993, 7, -3993, 7, -5993, 7, 7]
    %device = gpu.alloc() : memref<8xi32>
    gpu.memset %device, %seven : memref<8xi32>, i32
    scf.for %round = %0 to %many step %1 {
      func.call @launch_on_odd(%device, %3, %back) : (memref<8xi32>, index, index) -> ()
    }
    %host = memref.alloca() : memref<8xi32>
    gpu.memcpy %host, %device : memref<8xi32>, memref<8xi32>
    call @show(%host) : (memref<8xi32>) -> ()

    // The host's own memory is copied in and out. No groups do nothing.
    // CHECK: [7, -1991, 7, -3993, 7, -5995, 7, 7]
    call @launch_on_odd(%host, %3, %1) : (memref<8xi32>, index, index) -> ()
    call @launch_on_odd(%host, %0, %1) : (memref<8xi32>, index, index) -> ()
    call @show(%host) : (memref<8xi32>) -> ()

    // Both sides see shared memory.
    // CHECK: [7, -1989, 7, -3993, 7, -5997, 7, 7]
    %shared = gpu.alloc host_shared () : memref<8xi32>
    gpu.memcpy %device, %host : memref<8xi32>, memref<8xi32>
    gpu.memcpy %shared, %device : memref<8xi32>, memref<8xi32>
    call @launch_on_odd(%shared, %3, %1) : (memref<8xi32>, index, index) -> ()
    call @show(%shared) : (memref<8xi32>) -> ()
    gpu.dealloc %device : memref<8xi32>

    // A view may start where no descriptor can.
    // CHECK: [7, -1987, 7, -3993, 7, -5999, 7, 7]
    %bytes = gpu.alloc() : memref<64xi8>
    %view = memref.view %bytes[%4][] : memref<64xi8> to memref<8xi32>
    gpu.memcpy %view, %shared : memref<8xi32>, memref<8xi32>
    call @launch_on_odd(%view, %3, %1) : (memref<8xi32>, index, index) -> ()
    gpu.memcpy %host, %view : memref<8xi32>, memref<8xi32>
    call @show(%host) : (memref<8xi32>) -> ()
    return
  }

  func.func @too_many_groups() {
    %many = arith.constant 1000000 : index
    %host = memref.alloca() : memref<8xi32>
    call @launch_on_odd(%host, %many, %many) : (memref<8xi32>, index, index) -> ()
    return
  }

  func.func @large_index() {
    %1 = arith.constant 1 : index
    %large = arith.constant 0x200000000 : index
    %host = memref.alloca() : memref<8xi32>
    call @launch_on_odd(%host, %1, %large) : (memref<8xi32>, index, index) -> ()
    return
  }
}
