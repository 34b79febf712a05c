// The constraints of entry points, stage variables and wave operations.
// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{no parameter and no result}}
hlslres.entry_point pixel @main
// expected-note @below {{declared here}}
func.func @main(%i: i32) { return }

// -----

// expected-error @below {{three positive numbers}}
hlslres.entry_point compute @main threads [1, 0, 1]
func.func @main() { return }

// -----

hlslres.stage_variable @v "A" 0 : f32
// expected-error @below {{lists @v twice}}
hlslres.entry_point pixel @main inputs [@v] outputs [@v]
func.func @main() { return }

// -----

// expected-error @below {{one or three numbers}}
hlslres.entry_point compute @main threads [1, 1, 1] wave_size [4, 8]
func.func @main() { return }

// -----

// expected-error @below {{must be a scalar, a vector of 2 to 4}}
hlslres.stage_variable @v "A" 0 : vector<5xf32>

// -----

// expected-error @below {{the semantic 'SV_Nothing' is not supported}}
hlslres.stage_variable @v "SV_Nothing" 0 : f32

// -----

// expected-note @below {{declared here}}
hlslres.stage_variable @v "A" 0 : f32
func.func @f(%i: i32) {
  // expected-error @below {{takes a row exactly for an array}}
  %0 = hlslres.input.load @v[%i] : f32
  return
}

// -----

func.func @f() {
  // expected-error @below {{must return 'vector<3xi32>'}}
  %0 = hlslres.system_value group_id : i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{an integer or a float}}
  %0 = hlslres.spec_constant id 0 default dense<1> : vector<2xi32>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{'fmin' does not take 'i32'}}
  %0 = hlslres.wave.reduce fmin %i : i32
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{have a 'prefix' form}}
  %0 = hlslres.wave.reduce prefix umin %i : i32
  return
}
