// The constraints of entry points, stage variables and wave operations.
// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{needs a function with a body, no parameter and no result, but @main is '(i32) -> ()'}}
hlslres.entry_point pixel @main
// expected-note @below {{declared here}}
func.func @main(%i: i32) { return }

// -----

// expected-error @below {{needs 'threads' with three positive numbers, but has [1, 0, 1]}}
hlslres.entry_point compute @main threads [1, 0, 1]
func.func @main() { return }

// -----

hlslres.stage_variable @v "A" 0 : f32
// expected-error @below {{lists @v twice}}
hlslres.entry_point pixel @main inputs [@v] outputs [@v]
func.func @main() { return }

// -----

// expected-error @below {{'wave_size' has one or three numbers, not 2}}
hlslres.entry_point compute @main threads [1, 1, 1] wave_size [4, 8]
func.func @main() { return }

// -----

// expected-error @below {{must be a scalar, a vector of 2 to 4 or an array of those, not 'vector<5xf32>'}}
hlslres.stage_variable @v "A" 0 : vector<5xf32>

// -----

// expected-error @below {{the semantic 'SV_Nothing' is not supported}}
hlslres.stage_variable @v "SV_Nothing" 0 : f32

// -----

// expected-note @below {{declared here}}
hlslres.stage_variable @v "A" 0 : f32
func.func @f(%i: i32) {
  // expected-error @below {{takes a row exactly for an array, but has one for 'f32'}}
  %0 = hlslres.input.load @v[%i] : f32
  return
}

// -----

func.func @f() {
  // expected-error @below {{must return 'vector<3xi32>', not 'i32'}}
  %0 = hlslres.system_value group_id : i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{the default must be an integer or a float, not dense<1> : vector<2xi32>}}
  %0 = hlslres.spec_constant id 0 default dense<1> : vector<2xi32>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{'fmin' takes floats, not 'i32'}}
  %0 = hlslres.wave.reduce fmin %i : i32
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{only 'sum' and 'product' have a 'prefix' form, not 'umin'}}
  %0 = hlslres.wave.reduce prefix umin %i : i32
  return
}

// -----

// expected-error @+1 {{but @main has no body}}
hlslres.entry_point pixel @main
// expected-note @+1 {{declared here}}
func.func private @main()

// -----

// expected-error @+1 {{needs 'threads' with three positive numbers, but has none}}
hlslres.entry_point compute @main
func.func @main() { return }

// -----

// expected-note @+1 {{declared here}}
hlslres.stage_variable @a "A" 0 : f32 stream 1
// expected-error @+1 {{a vertex shader has no output with the stream 1, which @a has}}
hlslres.entry_point vertex @main outputs [@a]
func.func @main() { return }

// -----

// expected-note @+1 {{declared here}}
hlslres.stage_variable @a "A" 0 : f32
func.func @f() {
  // expected-error @+1 {{the value must be 'f32', not 'i32'}}
  %0 = hlslres.input.load @a : i32
  return
}
