// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{expected 1 to 64 rows and columns, but found 8 by 128}}
func.func private @too_wide(!hlslres.wave_matrix<8, 128, f16, left>)

// -----

// expected-error @below {{expected i8, i32, f16, f32 or f64, but found 'i16'}}
func.func private @element(!hlslres.wave_matrix<8, 8, i16, left>)

// -----

!Local = !hlslres.ref<!hlslres.array<64 x f16>>
func.func @local_root(%root: !Local, %i: i32) {
  // expected-error @below {{expects a structured buffer or a groupshared array of 'f16', but found '!hlslres.ref}}
  %0 = hlslres.wave_matrix.load %root[%i] stride 8 : !Local, !hlslres.wave_matrix<8, 8, f16, left>
  return
}

// -----

!Tile = !hlslres.wave_matrix<8, 8, f32, accumulator>
// expected-note @below {{the handle is made here}}
func.func @read_only(%root: !hlslres.structured_buffer<f32>, %tile: !Tile, %i: i32) {
  // expected-error @below {{writable}}
  hlslres.wave_matrix.store %tile, %root[%i] stride 8 : !hlslres.structured_buffer<f32>, !Tile
  return
}

// -----

!Left = !hlslres.wave_matrix<8, 4, f16, left>
!Right = !hlslres.wave_matrix<8, 8, f16, right>
!Sum = !hlslres.wave_matrix<8, 8, f32, accumulator>
func.func @depths_differ(%a: !Left, %b: !Right, %c: !Sum) {
  // expected-error @below {{expects '!hlslres.wave_matrix<4, 8, f16, right>', but found '!hlslres.wave_matrix<8, 8, f16, right>'}}
  %0 = hlslres.wave_matrix.multiply %a, %b, %c : !Left, !Right, !Sum
  return
}

// -----

!Left = !hlslres.wave_matrix<8, 8, i8, left>
!Right = !hlslres.wave_matrix<8, 8, f16, right>
!Sum = !hlslres.wave_matrix<8, 8, f32, accumulator>
func.func @mixed_kinds(%a: !Left, %b: !Right, %c: !Sum) {
  // expected-error @below {{expects only floats or only integers, but found 'i8' and 'f32'}}
  %0 = hlslres.wave_matrix.multiply %a, %b, %c : !Left, !Right, !Sum
  return
}

// -----

!Sum = !hlslres.wave_matrix<8, 8, i32, accumulator>
func.func @fmax_of_integers(%c: !Sum) {
  // expected-error @below {{expects floats for 'fmax', but found 'i32'}}
  %0 = hlslres.wave_matrix.elementwise fmax %c, %c : !Sum
  return
}

// -----

!Left = !hlslres.wave_matrix<8, 8, f16, left>
func.func @other_use(%a: !Left) {
  // expected-error @below {{expects two matrices of floats that differ only in their width}}
  %0 = hlslres.wave_matrix.convert %a : !Left -> !hlslres.wave_matrix<8, 8, f32, right>
  return
}
