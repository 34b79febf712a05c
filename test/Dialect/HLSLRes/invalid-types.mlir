// Types and attributes that mean nothing are refused.
// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{two members are named "a"}}
!t = !hlslres.struct<"S" {a: i32, a: f32}>

// -----

// expected-error @below {{memory cannot hold 'index'}}
!t = !hlslres.struct<"S" {a: index}>

// -----

// expected-error @below {{at least one element}}
!t = !hlslres.array<0 x f32>

// -----

// expected-error @below {{1 to 4 rows and columns}}
!t = !hlslres.matrix<5, 2, f32, row_major>

// -----

// expected-error @below {{a matrix cannot hold 'i8'}}
!t = !hlslres.matrix<2, 2, i8, row_major>

// -----

// expected-error @below {{memory cannot hold}}
!t = !hlslres.ref<!hlslres.ref<f32>>

// -----

// expected-error @below {{at most 16 bytes}}
!t = !hlslres.typed_buffer<vector<3xf64>>

// -----

// expected-error @below {{cannot be 'unorm'}}
!t = !hlslres.typed_buffer<i32, unorm>

// -----

// expected-error @below {{exclude each other}}
!t = !hlslres.typed_buffer<f32, unorm|snorm>

// -----

// expected-error @below {{'counter' needs 'writable'}}
!t = !hlslres.structured_buffer<f32, counter>

// -----

// expected-error @below {{a buffer cannot hold '!hlslres.sampler'}}
!t = !hlslres.structured_buffer<!hlslres.array<2 x !hlslres.sampler>>

// -----

// expected-error @below {{cannot be 'counter'}}
!t = !hlslres.raw_buffer<writable|counter>

// -----

// expected-error @below {{holds a struct}}
!t = !hlslres.constant_buffer<f32>

// -----

// expected-error @below {{a cube cannot be 'writable'}}
!t = !hlslres.texture<TextureCube, f32, writable>

// -----

// expected-error @below {{cannot be 'writable'}}
!t = !hlslres.sampler<writable>

// -----

// expected-error @below {{a number from 0 to 4294967295}}
#b = #hlslres.binding<4294967296>

// -----

// expected-error @below {{the shader model must be 6.x}}
#p = #hlslres.profile<shader_model = "5.1">

// -----

// expected-error @below {{must be a #hlslres.profile on a module}}
module attributes {hlslres.profile = 1} {}
