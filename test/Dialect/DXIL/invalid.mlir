// RUN: hlslres-opt --split-input-file --verify-diagnostics %s

// expected-error @below {{has the kind 'CBuffer', which does not fit its class 'srv'}}
dxil.resource "Frame" srv CBuffer id 0 register 0 space 0 range 1

// -----

// expected-error @below {{needs an element of 1 to 4 components, not 0 of 'invalid'}}
dxil.resource "Image" srv Texture2D id 0 register 0 space 0 range 1

// -----

// expected-error @below {{must name a function with a body, but @main has none}}
dxil.entry_point pixel @main
llvm.func @main()

// -----

// expected-error @below {{has three thread counts exactly for a stage with groups, but this compute stage has 0}}
dxil.entry_point compute @main

// -----

// expected-error @below {{needs one or three wave sizes, not 2}}
dxil.entry_point compute @main threads [1, 1, 1] wave_size [4, 8]

// -----

// expected-error @below {{an element has 1 to 32 rows and 1 to 4 columns, not 1 and 5}}
#wide = #dxil.element<name = "A", index = 0, kind = arbitrary, component_type = f32, interpolation = linear, rows = 1, columns = 5, start_row = 0, start_column = 0, used = 0>

// -----

// expected-error @below {{the element lies outside the 32 registers of 4 columns: it takes 2 x 1 from row 31, column 0}}
#late = #dxil.element<name = "A", index = 0, kind = arbitrary, component_type = f32, interpolation = linear, rows = 2, columns = 1, start_row = 31, start_column = 0, used = 0>

// -----

// expected-error @below {{a mask names a column that the element lacks: it has 2, and the masks need 3}}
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
