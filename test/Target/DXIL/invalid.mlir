// RUN: hlslres-translate --dxil-to-container --split-input-file --verify-diagnostics %s

// expected-error @below {{a library's container needs shader model 6.3 or later}}
module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.2">} {
  llvm.func @helper() { llvm.return }
}

// -----

// expected-note @below {{the first is here}}
dxil.entry_point compute @main threads [1, 1, 1]
// expected-error @below {{a container holds only one entry point}}
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  llvm.return
}

// -----

// expected-error @below {{no parameter and no result}}
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main(%x: i32) {
  llvm.return
}

// -----

// expected-error @below {{cannot write 'func.func' as DXIL}}
func.func private @left()
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  llvm.return
}

// -----

// expected-error @below {{resource 'B' must have id 0}}
dxil.resource "B" srv RawBuffer id 1 register 0 space 0 range 1
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  llvm.return
}

// -----

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.7", validator = "1.6">} {
  // expected-error @below {{validator version 1.6 does not know shader model 6.7}}
  dxil.entry_point compute @main threads [1, 1, 1]
  llvm.func @main() { llvm.return }
}

// -----

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.5">} {
  // expected-error @below {{a wave size needs shader model 6.6}}
  dxil.entry_point compute @main threads [1, 1, 1] wave_size [32]
  llvm.func @main() { llvm.return }
}

// -----

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.7">} {
  // expected-error @below {{a range of wave sizes needs shader model 6.8}}
  dxil.entry_point compute @main threads [1, 1, 1] wave_size [16, 32, 0]
  llvm.func @main() { llvm.return }
}

// -----

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.8">} {
  // expected-error @below {{only a compute shader has a wave size}}
  dxil.entry_point pixel @main wave_size [32]
  llvm.func @main() { llvm.return }
}

// -----

llvm.func @helper()
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  // expected-error @below {{cannot write 'llvm.call' as DXIL}}
  llvm.call @helper() : () -> ()
  llvm.return
}

// -----

dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  // expected-error @below {{cannot write 'llvm.unreachable' as DXIL}}
  llvm.unreachable
}

// -----

dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %v = llvm.mlir.undef : vector<2xi32>
  // expected-error @below {{DXIL cannot compute with a value of type 'vector<2xi32>'}}
  %sum = llvm.add %v, %v : vector<2xi32>
  llvm.return
}

// -----

dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %i = dxil.group_index : () -> i32
  // expected-error @below {{DXIL has no value of type 'i7'}}
  %odd = llvm.trunc %i : i32 to i7
  llvm.return
}

// -----

dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %i = dxil.group_index : () -> i32
  // expected-error @below {{DXIL cannot compute with a value of type 'i8'}}
  %byte = llvm.trunc %i : i32 to i8
  llvm.return
}
