// RUN: hlslres-opt %s --convert-gpu-to-hlslres --split-input-file --verify-diagnostics

gpu.module @kernels {
  // expected-error @below {{the kernel 'k' needs known_block_size}}
  gpu.func @k() kernel { gpu.return }
}

// -----

gpu.module @kernels {
  // expected-error @below {{the kernel 'k' takes an argument that no buffer can hold}}
  gpu.func @k(%nibbles: memref<4xi4>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k(%out: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{'memref.alloc' has no form in hlslres here}}
    %unknownSpace = memref.alloc() : memref<f32, 7>
    memref.copy %unknownSpace, %out : memref<f32, 7> to memref<f32>
    gpu.return
  }
}

// -----

// Each turn's allocation would be the same variable.
gpu.module @kernels {
  gpu.func @k(%out: memref<f32>, %n: index) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    // expected-error @below {{a memref that control flow chooses must come from arguments, or from allocations made before the choice}}
    %last = scf.for %i = %zero to %n step %one iter_args(%old = %out) -> memref<f32> {
      %new = memref.alloc() : memref<f32>
      memref.copy %old, %new : memref<f32> to memref<f32>
      scf.yield %new : memref<f32>
    }
    memref.copy %last, %out : memref<f32> to memref<f32>
    gpu.return
  }
}

// -----

gpu.module @kernels {
  func.func private @clear(memref<f32>)
  gpu.func @k(%out: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{the function 'clear' has no body}}
    func.call @clear(%out) : (memref<f32>) -> ()
    gpu.return
  }
}

// -----

gpu.module @kernels {
  func.func @again(%out: memref<f32>) {
    // expected-error @below {{recursion is not allowed: 'again' calls 'again'}}
    func.call @again(%out) : (memref<f32>) -> ()
    return
  }
  gpu.func @k(%out: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    func.call @again(%out) : (memref<f32>) -> ()
    gpu.return
  }
}
