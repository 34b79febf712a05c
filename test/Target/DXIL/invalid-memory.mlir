// RUN: hlslres-translate --dxil-to-container --split-input-file --verify-diagnostics %s

llvm.mlir.global internal @g() : !llvm.array<4 x f32>
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %p = llvm.getelementptr %g[4] : (!llvm.ptr) -> !llvm.ptr, f32
  // expected-error @below {{index 4 is outside a variable of 4 elements}}
  %x = llvm.load %p : !llvm.ptr -> f32
  llvm.return
}

// -----

llvm.mlir.global internal @g() : !llvm.array<4 x f32>
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %p = llvm.getelementptr %g[-1] : (!llvm.ptr) -> !llvm.ptr, f32
  // expected-error @below {{index -1 is outside a variable of 4 elements}}
  %x = llvm.load %p : !llvm.ptr -> f32
  llvm.return
}

// -----

llvm.mlir.global internal @g() : !llvm.array<4 x f32>
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %p = llvm.getelementptr %g[6] : (!llvm.ptr) -> !llvm.ptr, i8
  // expected-error @below {{the access begins inside an element}}
  %x = llvm.load %p : !llvm.ptr -> f32
  llvm.return
}

// -----

llvm.mlir.global internal @g() : !llvm.array<4 x f32>
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %i = dxil.group_index : () -> i32
  // expected-error @below {{a variable index must step over whole array elements}}
  %p = llvm.getelementptr %g[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.mlir.global internal @g() : !llvm.array<4 x f32>
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  // expected-error @below {{cannot access 64 bits of a variable whose elements have 32}}
  %x = llvm.load %g : !llvm.ptr -> f64
  llvm.return
}

// -----

dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %p = llvm.mlir.zero : !llvm.ptr
  // expected-error @below {{a DXIL pointer must point into one variable}}
  %x = llvm.load %p : !llvm.ptr -> f32
  llvm.return
}

// -----

llvm.mlir.global internal @g() : !llvm.array<4 x f32>
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %c = llvm.mlir.constant(true) : i1
  // expected-error @below {{DXIL has no value of type '!llvm.ptr'}}
  %p = llvm.select %c, %g, %g : i1, !llvm.ptr
  llvm.return
}

// -----

dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  // expected-error @below {{DXIL has no pointer to a function}}
  %p = llvm.mlir.addressof @main : !llvm.ptr
  llvm.return
}

// -----

dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %i = dxil.group_index : () -> i32
  // expected-error @below {{a DXIL alloca has the constant count 1}}
  %p = llvm.alloca %i x f32 : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.mlir.global internal @g() : !llvm.array<4 x f32>
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  // expected-error @below {{cannot write an atomic 'llvm.load'}}
  %x = llvm.load %g atomic monotonic {alignment = 4} : !llvm.ptr -> f32
  llvm.return
}

// -----

llvm.mlir.global internal @g() : !llvm.array<4 x f32>
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %one = llvm.mlir.constant(1.0 : f32) : f32
  // expected-error @below {{DXIL has no atomic fadd}}
  %x = llvm.atomicrmw fadd %g, %one seq_cst : !llvm.ptr, f32
  llvm.return
}

// -----

llvm.mlir.global internal @g() : !llvm.array<4 x f32>
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %one = llvm.mlir.constant(1.0 : f32) : f32
  // expected-error @below {{cannot write a floating-point 'llvm.atomicrmw'}}
  %x = llvm.atomicrmw xchg %g, %one seq_cst : !llvm.ptr, f32
  llvm.return
}

// -----

// expected-error @below {{a DXIL variable is a scalar or an array of scalars}}
llvm.mlir.global internal @g() : !llvm.array<2 x array<2 x f32>>
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %x = llvm.load %g : !llvm.ptr -> f32
  llvm.return
}

// -----

// expected-error @below {{DXIL has no variable in address space 5}}
llvm.mlir.global internal @g() {addr_space = 5 : i32} : f32
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @g : !llvm.ptr<5>
  %x = llvm.load %g : !llvm.ptr<5> -> f32
  llvm.return
}

// -----

// expected-error @below {{repeats a value more than 1048576 times}}
llvm.mlir.global internal @g(dense<1.0> : tensor<1000000000xf32>) : !llvm.array<1000000000 x f32>
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %x = llvm.load %g : !llvm.ptr -> f32
  llvm.return
}

// -----

// expected-error @below {{cannot write the constant 1 : i32}}
llvm.mlir.global internal @g(1 : i32) : f32
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %x = llvm.load %g : !llvm.ptr -> f32
  llvm.return
}

// -----

// expected-error @below {{DXIL reserves the name 'dx.op.barrier'}}
llvm.mlir.global internal @dx.op.barrier() : f32
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %g = llvm.mlir.addressof @dx.op.barrier : !llvm.ptr
  %x = llvm.load %g : !llvm.ptr -> f32
  llvm.return
}
