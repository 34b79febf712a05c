// RUN: hlslres-opt --split-input-file --verify-diagnostics %s

// expected-error @below {{has a kind that does not fit its class}}
dxil.resource "Frame" srv CBuffer id 0 register 0 space 0 range 1

// -----

// expected-error @below {{needs an element of 1 to 4 components}}
dxil.resource "Image" srv Texture2D id 0 register 0 space 0 range 1

// -----

// expected-error @below {{must name a function with a body}}
dxil.entry_point pixel @main
llvm.func @main()

// -----

// expected-error @below {{has three thread counts exactly for a compute stage}}
dxil.entry_point compute @main

// -----

// expected-error @below {{needs one or three wave sizes}}
dxil.entry_point compute @main threads [1, 1, 1] wave_size [4, 8]

// -----

// expected-error @below {{an element has 1 to 32 rows and 1 to 4 columns}}
#wide = #dxil.element<name = "A", index = 0, kind = arbitrary, component_type = f32, interpolation = linear, rows = 1, columns = 5, start_row = 0, start_column = 0, used = 0>

// -----

// expected-error @below {{the element lies outside the 32 registers}}
#late = #dxil.element<name = "A", index = 0, kind = arbitrary, component_type = f32, interpolation = linear, rows = 2, columns = 1, start_row = 31, start_column = 0, used = 0>

// -----

// expected-error @below {{a mask names a column that the element lacks}}
#used = #dxil.element<name = "A", index = 0, kind = arbitrary, component_type = f32, interpolation = linear, rows = 1, columns = 2, start_row = 0, start_column = 0, used = 4>

// -----

llvm.func @overload(%x: f64) {
  // expected-error @below {{has no overload for 'f64', only for f16 f32}}
  %0 = dxil.sqrt %x : f64
  llvm.return
}

// -----

llvm.func @not_a_handle(%h: !llvm.ptr, %step: i8) {
  // expected-error @below {{operand #0 must be dx.types.Handle}}
  %0 = dxil.buffer_update_counter %h, %step : (!llvm.ptr, i8) -> i32
  llvm.return
}
