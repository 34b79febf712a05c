// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{the type 'f32' cannot be 'signed'}}
!Bad = !hlslres.struct<"Bad" {x: f32 as signed}>

// -----

// expected-error @below {{the type 'i32' cannot be 'signed|unsigned'}}
hlslres.resource @A : !hlslres.structured_buffer<i32> as signed|unsigned

// -----

// expected-error @below {{the type 'i32' cannot be 'signed|bool'}}
hlslres.stage_variable @a "A" 0 : i32 signed as bool

// -----

// expected-error @below {{the format 'r32i' holds another kind of number than the element, unsigned 'i32'}}
!Bad = !hlslres.typed_buffer<i32, writable format r32i>

// -----

!Bytes = !hlslres.typed_buffer<i32, writable format r8ui>
func.func @f(%b: !Bytes, %x: i32) {
  // expected-error @below {{needs a format of one 32- or 64-bit integer, not 'r8ui'}}
  %0 = hlslres.buffer.atomic add %b[0], %x : !Bytes, i32
  return
}

// -----

func.func @f(%v: !hlslres.ref<vector<2xf32>, static>) {
  // expected-error @below {{must keep the space 'static', not change it to 'local'}}
  %0 = hlslres.part %v[0] : !hlslres.ref<vector<2xf32>, static> -> !hlslres.ref<f32>
  return
}

// -----

func.func @f(%a: !hlslres.ref<f32>, %b: !hlslres.ref<i32>) {
  // expected-error @below {{cannot copy 'f32' to 'i32'}}
  hlslres.copy %a to %b : !hlslres.ref<f32> to !hlslres.ref<i32>
  return
}

// -----

func.func @f(%a: !hlslres.raw_buffer, %b: !hlslres.ref<i32>) {
  // expected-error @below {{needs a structured or a constant buffer, not '!hlslres.raw_buffer'}}
  hlslres.buffer.load_into %a[0] to %b : !hlslres.raw_buffer to !hlslres.ref<i32>
  return
}

// -----

// expected-note @below {{the handle is made here}}
func.func @f(%a: !hlslres.structured_buffer<i32>, %b: !hlslres.ref<i32>) {
  // expected-error @below {{needs a 'writable' resource, not '!hlslres.structured_buffer<i32>'}}
  hlslres.buffer.store_from %b to %a[0] : !hlslres.ref<i32> to !hlslres.structured_buffer<i32>
  return
}

// -----

// expected-error @below {{a vertex shader has no 'instances', which is for geometry}}
hlslres.entry_point vertex @main state <instances = 2>
func.func @main() { return }

// -----

// expected-error @below {{@patch is not a function; nothing has that name}}
hlslres.entry_point hull @main state <patch_function = @patch>
func.func @main() { return }

// -----

// expected-note @below {{declared here}}
hlslres.stage_variable @a "A" 0 : f32 rate patch
// expected-error @below {{a pixel shader has no input with the rate 'patch', which @a has}}
hlslres.entry_point pixel @main inputs [@a]
func.func @main() { return }

// -----

// expected-error @below {{only 'unroll' takes a count, but 'loop' has 2}}
#bad = #hlslres.loop_hint<loop, 2>

// -----

func.func @f(%c: i1) {
  // expected-error @below {{must be a #hlslres.loop_hint on a loop, or on a jump}}
  cf.cond_br %c, ^end, ^end {hlslres.loop_hint = #hlslres.loop_hint<loop>}
^end:
  return
}

// -----

func.func @f() {
  // expected-error @below {{must be a #hlslres.branch_hint on a branch}}
  return {hlslres.branch_hint = #hlslres.branch_hint<branch>}
}

// -----

// expected-error @below {{needs an index for each row, the first of them its own: 2 from 0, not [1, 2]}}
hlslres.stage_variable @a "A" 0 : !hlslres.array<2 x f32> indices [1, 2]

// -----

// expected-error @below {{the type 'i32' cannot be 'unorm'}}
hlslres.stage_variable @a "A" 0 : i32 as unorm

// -----

// expected-error @below {{takes one mode for denormal numbers, not 'denorm_preserve|denorm_flush'}}
hlslres.entry_point pixel @main modes denorm_flush|denorm_preserve
func.func @main() { return }

// -----

func.func @f(%x: f32) {
  // expected-error @below {{has a path that leaves its variable}}
  hlslres.debug_value #hlslres.local<name = "uv", type = vector<2xf32>>[2] = %x : f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{has a path that does not end at a scalar}}
  hlslres.debug_value #hlslres.local<name = "uv", type = vector<2xf32>>[] = %x : f32
  return
}

// -----

// expected-error @below {{a local must be made of 1 to 1024 numbers}}
#large = #hlslres.local<name = "table", type = vector<1025xf32>>
