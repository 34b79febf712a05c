// The constraints of buffer accesses.
// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

!S = !hlslres.struct<"S" {a: vector<2xi32>}>
!B = !hlslres.structured_buffer<!S, writable>
func.func @f(%b: !B, %i: i32) {
  // expected-error @below {{by a constant, not by a value}}
  %0 = hlslres.buffer.load %b[%i, %i] : !B -> vector<2xi32>
  return
}

// -----

!S = !hlslres.struct<"S" {a: vector<2xi32>}>
!B = !hlslres.structured_buffer<!S, writable>
func.func @f(%b: !B, %i: i32) {
  // expected-error @below {{step 2 is out of range for 'vector<2xi32>', whose last part is 1}}
  %0 = hlslres.buffer.load %b[%i, 0, 2] : !B -> i32
  return
}

// -----

!S = !hlslres.struct<"S" {a: vector<2xi32>}>
!B = !hlslres.structured_buffer<!S, writable>
func.func @f(%b: !B, %i: i32) {
  // expected-error @below {{cannot step into 'i32', which has no parts}}
  %0 = hlslres.buffer.load %b[%i, 0, 1, 0] : !B -> i32
  return
}

// -----

!S = !hlslres.struct<"S" {a: vector<2xi32>}>
!B = !hlslres.structured_buffer<!S, writable>
func.func @f(%b: !B, %i: i32) {
  // expected-error @below {{path ends at 'vector<2xi32>', not at 'i32'}}
  %0 = hlslres.buffer.load %b[%i, 0] : !B -> i32
  return
}

// -----

!S = !hlslres.struct<"S" {a: vector<2xi32>}>
!B = !hlslres.structured_buffer<!S, writable>
func.func @f(%b: !B, %i: i32) {
  // expected-error @below {{needs an index into the buffer, but its path is empty}}
  %0 = hlslres.buffer.load %b[] : !B -> i32
  return
}

// -----

!S = !hlslres.struct<"S" {a: vector<2xi32>}>
!B = !hlslres.structured_buffer<!S, writable>
func.func @f(%b: !B, %i: i32) {
  // expected-error @below {{takes 'compare' exactly for 'compare_exchange', but this 'add' has one}}
  %0 = hlslres.buffer.atomic add %b[0, 0, 0], %i compare %i : !B, i32
  return
}

// -----

!S = !hlslres.struct<"S" {a: vector<2xi32>}>
!B = !hlslres.structured_buffer<!S, writable>
func.func @f(%b: !B, %i: i32) {
  // expected-error @below {{needs a buffer with 'counter', not '!hlslres.structured_buffer<!hlslres.struct<"S"}}
  %0 = hlslres.buffer.update_counter increment %b : !B
  return
}

// -----

func.func @f(%b: !hlslres.raw_buffer) {
  // expected-error @below {{takes one step into a typed or raw buffer, not 2}}
  %0 = hlslres.buffer.load %b[0, 1] : !hlslres.raw_buffer -> i32
  return
}

// -----

func.func @f(%b: !hlslres.raw_buffer) {
  // expected-error @below {{a buffer cannot hold 'i8'; expected a scalar of 16, 32 or 64 bits, or a vector of 2 to 4 of them}}
  %0 = hlslres.buffer.load %b[0] : !hlslres.raw_buffer -> i8
  return
}

// -----

// expected-note @below {{the handle is made here}}
func.func @f(%b: !hlslres.raw_buffer, %i: i32) {
  // expected-error @below {{needs a 'writable' resource, not '!hlslres.raw_buffer'}}
  hlslres.buffer.store %i, %b[0] : i32, !hlslres.raw_buffer
  return
}

// -----

!C = !hlslres.constant_buffer<!hlslres.struct<"S" {a: i32}>>
func.func @f(%b: !C) {
  // expected-error @below {{needs a typed, structured or raw buffer, not '!hlslres.constant_buffer<!hlslres.struct<"S"}}
  %0 = hlslres.buffer.size %b : !C
  return
}
