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

// -----

gpu.module @kernels {
  // expected-error @below {{the kernel 'k' takes an argument that no buffer can hold}}
  gpu.func @k(%tile: memref<?xf32, #gpu.address_space<workgroup>>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k(%out: memref<f32>, %byte: i8) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %zero = arith.constant 0 : index
    // expected-error @below {{an allocation under 'memref.view' must be accessed as one type, or as numbers of one width}}
    %bytes = memref.alloca() : memref<4xi8>
    memref.store %byte, %bytes[%zero] : memref<4xi8>
    %float = memref.view %bytes[%zero][] : memref<4xi8> to memref<f32>
    memref.copy %float, %out : memref<f32> to memref<f32>
    gpu.return
  }
}

// -----

// The float would lie across two words.
gpu.module @kernels {
  gpu.func @k(%out: memref<f32>, %bytes: memref<8xi8>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %shift = arith.constant 2 : index
    // expected-error @below {{'memref.view' has no form in hlslres here}}
    %view = memref.view %bytes[%shift][] : memref<8xi8> to memref<f32>
    memref.copy %view, %out : memref<f32> to memref<f32>
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k(%out: memref<f64>, %bytes: memref<8xi8>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %shift = arith.constant 0 : index
    // expected-error @below {{'memref.view' has no form in hlslres here}}
    %view = memref.view %bytes[%shift][] : memref<8xi8> to memref<f64>
    memref.copy %view, %out : memref<f64> to memref<f64>
    gpu.return
  }
}

// -----

gpu.module @kernels {
  memref.global "private" constant @table : memref<8xi8> = dense<1>
  gpu.func @k(%out: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %shift = arith.constant 0 : index
    %table = memref.get_global @table : memref<8xi8>
    // expected-error @below {{'memref.view' has no form in hlslres here}}
    %view = memref.view %table[%shift][] : memref<8xi8> to memref<f32>
    memref.copy %view, %out : memref<f32> to memref<f32>
    gpu.return
  }
}

// -----

!Bytes = memref<?xi8, #gpu.address_space<workgroup>>
gpu.module @kernels {
  gpu.func @k(%place: index, %byte: i8) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{'gpu.dynamic_shared_memory' needs launches of one constant size}}
    %memory = gpu.dynamic_shared_memory : !Bytes
    memref.store %byte, %memory[%place] : !Bytes
    gpu.return
  }
}

// -----

// A variable for the base alone would be too small.
gpu.module @kernels {
  // expected-error @below {{the kernel 'k' takes an argument that no buffer can hold}}
  gpu.func @k(%base: memref<f32, 3>, %in: memref<4xf32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %tile = memref.reinterpret_cast %base to offset: [0], sizes: [4], strides: [1] : memref<f32, 3> to memref<4xf32, 3>
    memref.copy %in, %tile : memref<4xf32> to memref<4xf32, 3>
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k(%in: memref<?xf32>, %n: index) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{'memref.alloca' needs a static size and layout in a shader}}
    %copy = memref.alloca(%n) : memref<?xf32>
    memref.copy %in, %copy : memref<?xf32> to memref<?xf32>
    gpu.return
  }
}
