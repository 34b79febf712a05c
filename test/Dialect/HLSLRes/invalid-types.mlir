// Types and attributes that mean nothing are refused.
// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{two members are named "a"}}
!t = !hlslres.struct<"S" {a: i32, a: f32}>

// -----

// expected-error @below {{memory cannot hold 'index'; expected a scalar, vector, matrix, array, struct or handle}}
!t = !hlslres.struct<"S" {a: index}>

// -----

// expected-error @below {{an array needs at least one element, not 0}}
!t = !hlslres.array<0 x f32>

// -----

// expected-error @below {{a matrix has 1 to 4 rows and columns, not 5 and 2}}
!t = !hlslres.matrix<5, 2, f32, row_major>

// -----

// expected-error @below {{a matrix cannot hold 'i8'; expected a scalar of 16, 32 or 64 bits}}
!t = !hlslres.matrix<2, 2, i8, row_major>

// -----

// expected-error @below {{memory cannot hold '!hlslres.ref<f32>'; expected a scalar, vector, matrix, array, struct or handle}}
!t = !hlslres.ref<!hlslres.ref<f32>>

// -----

// expected-error @below {{the element must be a scalar or a vector of at most 16 bytes, not 'vector<3xf64>'}}
!t = !hlslres.typed_buffer<vector<3xf64>>

// -----

// expected-error @below {{this kind of resource cannot be 'unorm', only 'writable|coherent|rasterizer_ordered|signed'}}
!t = !hlslres.typed_buffer<i32, unorm>

// -----

// expected-error @below {{'unorm' and 'snorm' exclude each other}}
!t = !hlslres.typed_buffer<f32, unorm|snorm>

// -----

// expected-error @below {{'counter' needs 'writable'}}
!t = !hlslres.structured_buffer<f32, counter>

// -----

// expected-error @below {{a buffer cannot hold '!hlslres.sampler'; expected a scalar of 16, 32 or 64 bits, or a vector of 2 to 4 of them}}
!t = !hlslres.structured_buffer<!hlslres.array<2 x !hlslres.sampler>>

// -----

// expected-error @below {{this kind of resource cannot be 'counter', only 'writable|coherent|rasterizer_ordered'}}
!t = !hlslres.raw_buffer<writable|counter>

// -----

// expected-error @below {{a constant buffer holds a struct, not 'f32'}}
!t = !hlslres.constant_buffer<f32>

// -----

// expected-error @below {{a cube cannot be 'writable'}}
!t = !hlslres.texture<TextureCube, f32, writable>

// -----

// expected-error @below {{this kind of resource cannot be 'writable', only 'comparison'}}
!t = !hlslres.sampler<writable>

// -----

// expected-error @below {{expected a number from 0 to 4294967295, not 4294967296}}
#b = #hlslres.binding<4294967296>

// -----

// expected-error @below {{the shader model must be 6.x, not 5.1}}
#p = #hlslres.profile<shader_model = "5.1">

// -----

// expected-error @below {{must be a #hlslres.profile on a module}}
module attributes {hlslres.profile = 1} {}
