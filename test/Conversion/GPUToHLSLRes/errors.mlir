// RUN: hlslres-opt %s --convert-gpu-to-hlslres --split-input-file --verify-diagnostics

gpu.module @kernels {
  // expected-error @below {{the kernel 'k' needs known_block_size}}
  gpu.func @k() kernel { gpu.return }
}

// -----

gpu.module @kernels {
  // expected-error @below {{the kernel 'k' takes an argument that no buffer can hold}}
  gpu.func @k(%bytes: memref<4xi8>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k(%sum: memref<f32>, %x: f32) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{'memref.atomic_rmw' has no form in hlslres here}}
    %old = memref.atomic_rmw addf %x, %sum[] : (f32, memref<f32>) -> f32
    gpu.return
  }
}
